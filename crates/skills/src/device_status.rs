use crate::prelude::*;

pub struct DeviceStatus;

#[async_trait]
impl Skill for DeviceStatus {
    const SPEC: Spec = Spec::new("device_status", SkillEffect::None, "Check the battery, storage, network and heat")
        .trusted()
        .examples(&[("is the phone running low", "{}"), ("手机还有电吗", "{}")]);
    type Args = NoArgs;
    type Action = ();

    async fn resolve(&self, _: NoArgs, cx: &Context<'_>) -> SkillResult<((), String)> {
        Ok(((), tr!(cx.lang, "Check the device", "查看设备状态")))
    }

    async fn run(&self, (): (), cx: &Context<'_>) -> SkillResult<Output> {
        let (status, lang) = (cx.device.status().await?, cx.lang);
        let charging =
            if status.charging == Some(true) { tr!(lang, ", charging", "，正在充电") } else { String::new() };
        let parts = [
            Some(status.battery_percent.map_or_else(
                || tr!(lang, "No battery is reported.", "未检测到电池。"),
                |percent| tr!(lang, "Battery {percent}%{charging}.", "电量 {percent}%{charging}。"),
            )),
            status.storage_free_bytes.map(|free| {
                tr!(lang, "{free:.1} GB of storage free.", "可用存储 {free:.1} GB。", free = free as f64 / 1e9)
            }),
            status.online.map(|online| {
                if online { tr!(lang, "Online.", "已联网。") } else { tr!(lang, "Offline.", "未联网。") }
            }),
            status.hot.filter(|hot| *hot).map(|_| tr!(lang, "The device is hot.", "设备过热。")),
        ];
        let mut data = json!(status);
        data["measure"] = json!(status.battery_percent);
        Ok(Output::new(parts.into_iter().flatten().collect::<Vec<_>>().join(" "), data))
    }
}
