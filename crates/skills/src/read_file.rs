use atlan_core::{journal::event::Attachment, skill::arguments::File};

use crate::{documents, listing, prelude::*};

pub struct ReadFile;

#[derive(Deserialize, JsonSchema)]
pub struct Args {
    /// The name of the attached file
    attachment: File,
    page: Option<Page>,
}

#[async_trait]
impl Skill for ReadFile {
    const SPEC: Spec = Spec::new("read_file", SkillEffect::OwnRead, "Read an attached text or PDF file")
        .private("files")
        .needs_digest()
        .examples(&[
            ("what does lease.pdf say about pets", r#"{"attachment": "lease.pdf"}"#),
            ("读一下合同.txt", r#"{"attachment": "合同.txt"}"#),
        ]);
    type Args = Args;
    type Action = (Attachment, Option<Page>);

    async fn resolve(&self, args: Args, cx: &Context<'_>) -> SkillResult<(Self::Action, String)> {
        let name = args.attachment.rsplit(['/', '\\']).next().unwrap_or_default();
        let Some(file) = listing::best_named(cx.attachments.to_vec(), name, |file| vec![file.name.clone()]).pop()
        else {
            return Err(tr!(
                cx.lang,
                "No file named \"{name}\" is attached; attach it first.",
                "没有名为“{name}”的附件，请先添加。"
            )
            .into());
        };
        let summary = tr!(cx.lang, "Read {name}", "读取 {name}", name = file.name);
        Ok(((file, args.page), summary))
    }

    async fn run(&self, (file, page): Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let name = &file.name;
        let bytes = tokio::fs::read(cx.attachments_dir.join(&file.file)).await;
        let bytes = bytes.map_err(|error| {
            tr!(
                cx.lang,
                "{name} cannot be opened ({error}); attach it again.",
                "无法打开 {name}（{error}），请重新添加。"
            )
        })?;
        let text = match encoding_rs::UTF_8.decode(&bytes) {
            _ if bytes.starts_with(documents::PDF_SIGNATURE) => documents::pdf_text(bytes.clone(), cx).await?,
            (text, _, false) if !text.contains('\0') => text.into_owned(),
            _ => {
                return Err(tr!(
                    cx.lang,
                    "{name} is neither a PDF nor UTF-8 text; save it as one of those.",
                    "{name} 不是 PDF，也不是 UTF-8 文本，请另存为其中一种。"
                )
                .into());
            }
        };
        documents::page_of(&text, page, json!({ "name": name }), cx)
    }
}
