use std::sync::Arc;

use async_trait::async_trait;
use atlan_core::{
    device::DeviceError,
    skill::{Context, Output, Skill, SkillEffect, SkillResult, Spec},
    text::lang::Lang,
    tr,
};
use atlan_phone::Plugin;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

pub struct SayAloud(pub Arc<dyn Plugin>);

#[derive(Deserialize, JsonSchema)]
pub struct Args {
    /// What to say
    text: String,
}

#[async_trait]
impl Skill for SayAloud {
    const SPEC: Spec = Spec::new("say_aloud", SkillEffect::Write, "Say something through the loudspeaker").trusted();
    type Args = Args;
    type Action = String;

    async fn resolve(&self, Args { text }: Args, cx: &Context<'_>) -> SkillResult<(String, String)> {
        let summary = tr!(cx.lang, "Say aloud: {text}", "朗读：{text}");
        Ok((text, summary))
    }

    async fn run(&self, text: String, cx: &Context<'_>) -> SkillResult<Output> {
        let args = json!({ "text": text, "language": Lang::of(&text) });
        self.0.call("speak", args).await.map_err(DeviceError::from)?;
        Ok(Output::new(tr!(cx.lang, "It was said.", "已朗读。"), json!({ "text": text })))
    }
}
