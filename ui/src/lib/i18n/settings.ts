import type { Lang } from "../generated";

/** A setting that is not listed goes by its key. */
export const SETTING_WORDS: Record<string, Record<Lang, [label: string, help?: string]>> = {
  "ui.language": { en: ["Language"], zh: ["语言"] },
  "ui.theme": { en: ["Theme"], zh: ["主题"] },
  "ui.text_size": { en: ["Text size"], zh: ["文字大小"] },
  "run.max_rounds": { en: ["Rounds of calls in a task"], zh: ["每项任务的调用轮数"] },
  "run.bad_call_retries": { en: ["Retries after an unusable call"], zh: ["调用无效时的重试次数"] },
  "run.skill_timeout": { en: ["Seconds for one skill"], zh: ["单个技能的时限（秒）"] },
  "run.approval_lifetime": { en: ["Seconds before an approval is asked again"], zh: ["批准的有效期（秒）"] },
  "run.resume_within": {
    en: ["Resume by itself within (seconds)", "An older interrupted task waits for you."],
    zh: ["自动继续的时限（秒）", "中断更久的任务会等你决定。"],
  },
  "context.turns": { en: ["Turns kept whole"], zh: ["完整保留的对话轮数"] },
  "context.results": { en: ["Results kept whole"], zh: ["完整保留的结果数"] },
  "context.summary_words": { en: ["Words in the summary of older turns"], zh: ["早期对话摘要的字数"] },
  "context.list_rows": { en: ["Rows of a list"], zh: ["列表行数"] },
  "context.page_tokens": { en: ["Tokens in a page of long text"], zh: ["长文本每页的词元数"] },
  "memory.automatic": {
    en: ["Remember lasting facts", "Such as your home or an allergy. Each is shown and can be undone."],
    zh: ["记住长期信息", "例如住址或过敏。每条都会显示，也可以撤销。"],
  },
  "history.days": { en: ["Days of history to keep", "0 keeps everything."], zh: ["历史保留天数", "0 表示全部保留。"] },
  "history.undo_days": { en: ["Days to undo an action"], zh: ["操作可撤销的天数"] },
  "routing.mode": {
    en: [
      "Where requests go",
      "Automatic keeps simple requests on this device and sends harder ones to the remote model.",
    ],
    zh: ["请求发往何处", "“自动”会在本机处理简单请求，较难的交给远程模型。"],
  },
  "routing.instant": {
    en: ["Instant answers", "The built-in parser does most errands with no model."],
    zh: ["即时回答", "内置解析器无需模型就能办好大多数日常事务。"],
  },
  "model.temperature": { en: ["Temperature"], zh: ["温度"] },
  "models.mirror": {
    en: ["Download mirror", "If Hugging Face cannot be reached"],
    zh: ["下载镜像", "无法访问 Hugging Face 时使用"],
  },
  "local.engine": { en: ["Engine"], zh: ["引擎"] },
  "local.trust": {
    en: [
      "Let the on-device model choose changes",
      "Where it may not act by itself, you confirm each change that it chooses.",
    ],
    zh: ["允许本机模型自行决定更改", "未获允许时，它决定的每项更改都需要你确认。"],
  },
  "local.context_tokens": { en: ["Context in tokens"], zh: ["上下文词元数"] },
  "local.max_threads": { en: ["Most threads"], zh: ["最多线程数"] },
  "local.unload_after": { en: ["Unload when idle for (seconds)"], zh: ["闲置多久后卸载（秒）"] },
  "local.work_period": { en: ["Seconds of work before a rest"], zh: ["连续工作多久后休息（秒）"] },
  "local.rest_period": { en: ["Seconds of rest"], zh: ["休息时长（秒）"] },
  "remote.context_tokens": { en: ["Context in tokens"], zh: ["上下文词元数"] },
  "remote.step_by_step": { en: ["One step at a time", "For a small model."], zh: ["逐步发送", "适合小模型。"] },
  "remote.images": { en: ["This model takes pictures"], zh: ["此模型支持图片"] },
  "remote.retries": { en: ["Retries"], zh: ["重试次数"] },
  "remote.first_byte_timeout": { en: ["Seconds to the first byte"], zh: ["等待首字节的时限（秒）"] },
  "remote.lan_timeout": { en: ["Seconds to the first byte on a local network"], zh: ["局域网等待首字节的时限（秒）"] },
  "remote.answer_timeout": { en: ["Seconds for a whole reply"], zh: ["完整回复的时限（秒）"] },
  "remote.idle_timeout": { en: ["Seconds of silence in a reply"], zh: ["回复中断的时限（秒）"] },
  "remote.daily_tokens": { en: ["Remote tokens a day", "0 means no limit."], zh: ["每日远程词元上限", "0 表示不限。"] },
  "location.place": {
    en: ["Your place", "Used when a request names no place and the device gives no location."],
    zh: ["所在地", "请求未指明地点且设备无法定位时使用。"],
  },
  "voice.recogniser": {
    en: ["Speech recogniser", "If the system's fails, Atlan changes this to Whisper."],
    zh: ["语音识别", "系统的语音识别出错时，Atlan 会改用 Whisper。"],
  },
  "voice.model": {
    en: ["Speech model", "Used in place of the system's recogniser. A larger one hears better and is slower."],
    zh: ["语音模型", "不使用系统的语音识别时使用。模型越大越准确，也越慢。"],
  },
  "alarms.clock_app": {
    en: ["Alarms and timers in the clock app", "Atlan cannot list, change or undo the ones that it sets there."],
    zh: ["用时钟应用设置闹钟和计时器", "设置到时钟应用后，Atlan 无法查看、修改或撤销。"],
  },
  "weather.base_url": { en: ["Weather"], zh: ["天气"] },
  "weather.geocoding_url": { en: ["Place names"], zh: ["地名查询"] },
  "exchange.base_url": { en: ["Exchange rates"], zh: ["汇率"] },
  "map.base_url": { en: ["Maps"], zh: ["地图"] },
  "news.feeds_en": { en: ["English feeds", "One address on each line."], zh: ["英文新闻源", "每行一个地址。"] },
  "news.feeds_zh": { en: ["Chinese feeds", "One address on each line."], zh: ["中文新闻源", "每行一个地址。"] },
  "search.service": { en: ["Web search"], zh: ["网页搜索"] },
  "search.base_url": {
    en: ["Search address", "SearXNG needs one; the others have their own."],
    zh: ["搜索服务地址", "SearXNG 必须填写，其他服务可留空。"],
  },
  "web.allow_private_hosts": {
    en: ["Private hosts that may be read", "One on each line."],
    zh: ["允许读取的内网主机", "每行一个。"],
  },
  "logs.base_url": { en: ["Server address"], zh: ["服务器地址"] },
  "logs.indices": {
    en: ["Indices that may be read", "One on each line. A name may end in *."],
    zh: ["允许读取的索引", "每行一个，名称可以 * 结尾。"],
  },
  "logs.time_field": { en: ["Time field"], zh: ["时间字段"] },
  "replies.redact": { en: ["Hide secrets in replies"], zh: ["隐藏回复中的密钥等机密"] },
  "replies.moderation_url": {
    en: ["Moderation address", "An OpenAI-compatible endpoint. Replies are sent to it."],
    zh: ["内容审核地址", "兼容 OpenAI 的接口，回复会发送给它。"],
  },
  "operator.settings_url": {
    en: ["Address of managed settings", "They can narrow permissions, never widen them."],
    zh: ["托管设置的地址", "只能收紧权限，不能放宽。"],
  },
  "operator.public_key": { en: ["Public key that signs them"], zh: ["托管设置的签名公钥"] },
  "operator.otlp_url": {
    en: ["OTLP address", "Redacted traces and errors are sent to it."],
    zh: ["OTLP 地址", "脱敏后的追踪和错误会发送到这里。"],
  },
};
