import type { Message } from "./template";

/** Failures of requests, calls, undoing and settings. */
export const TASKS: Message[] = [
  ["{refusal} The next undo takes back the action before it.", "{refusal:cause}再次撤销将撤回它之前的那项操作。"],
  ["The arguments are longer than {} KB. Send less text.", "参数超过 {0} KB，请减少文字。"],
  [
    "The arguments are nested more than {MAX_DEPTH} levels deep. Send flatter ones.",
    "参数嵌套超过 {MAX_DEPTH} 层，请简化结构。",
  ],
  ["The arguments are not a JSON object. Call again with valid JSON.", "参数不是 JSON 对象，请改用有效的 JSON 重试。"],
  [
    'The argument "{}" must be {expected}. Call again with it corrected.',
    "参数“{0:argument}”必须是 {expected}，请更正后重试。",
  ],
  ["The arguments do not fit: {error}. Call again with them corrected.", "参数不符合要求（{error}），请更正后重试。"],
  ['The argument "{0}" is missing or too vague; call again with it.', "“{0:argument}”缺失或不够明确，请补充后重试。"],
  ['There is no skill named "{}". Use one of those offered.', "没有名为“{0}”的技能，请使用现有的技能。"],
  [
    'There is no skill named "{name}"; `atlan skills` lists them.',
    "没有名为“{name}”的技能，可在“设置 → 权限”中查看全部技能。",
    'There is no skill named "{name}"; Settings → Permissions lists them.',
  ],
  ["The skill broke down on this input; try other input.", "技能处理这项输入时出错，请换个输入再试。"],
  ["Nothing tells whether it was done; check before trying again.", "无法确定操作是否已完成，请先确认再重试。"],
  ["Atlan is closing; open it, and ask again.", "Atlan 正在关闭，请重新打开后再试。"],
  ["That task no longer exists; start a new one.", "该任务已不存在，请重新发起。"],
  [
    "Another Atlan is working on this task; wait for it, or stop it there.",
    "另一个 Atlan 正在处理此任务，请等它完成，或在那边停止。",
  ],
  ["That step is no longer waiting for you; look at the conversation again.", "这一步已不需要你处理，请重新查看对话。"],
  [
    'The request is empty; say what you want, such as "What is 18% of 240?".',
    "请求是空的。请说说你想做什么，例如“240 的 18% 是多少？”",
  ],
  [
    "The request is longer than 100,000 characters; attach the text as a file instead.",
    "请求超过 10 万个字符，请把文字作为文件附上。",
  ],
  ["Only web links open from here; copy the link instead.", "这里只能打开网页链接，其他链接请复制后使用。"],
  ["This is no JPEG, PNG or WebP picture that can be shown.", "这不是可以显示的 JPEG、PNG 或 WebP 图片。"],
  [
    "A request takes at most {MAX_ATTACHMENTS} attachments; send the rest with another.",
    "每次最多添加 {MAX_ATTACHMENTS} 个附件，其余的请另行发送。",
  ],
  [
    "{name} is larger than the limit of 20 MB; attach a smaller file.",
    "{name} 超过 20 MB 的上限，请换一个小些的文件。",
  ],
  [
    "Pictures are not fetched while read_page is not permitted; change that in the permissions.",
    "未允许“阅读网页”时不会加载图片，可在“设置 → 权限”中更改。",
  ],
  [
    "The picture is out of reach, on a private address or past 5 MB; open its link instead.",
    "图片无法访问、位于内网或超过 5 MB，请直接打开它的链接。",
  ],
  ["There is nothing to undo.", "没有可撤销的操作。"],
  ["Undoing took too long; check the item, and try again.", "撤销超时，请先查看该项再重试。"],
  ['"{0}" has changed since, so it was left as it is.', "“{0}”后来有过改动，因此保持原样。"],
  ['The setting {key} takes {}, not "{text}".', "“{key:setting}”应为{0:cause}，不能是“{text}”。"],
  [
    'There is no setting named "{key}"; `atlan config list` shows them all.',
    "没有名为“{key}”的设置，请在“设置 → 高级”中查找。",
    'There is no setting named "{key}"; look in Settings → Advanced.',
  ],
  [
    "The content check at {host} gave no verdict, so the reply is held back; check that service and its key, then resume.",
    "{host} 的内容审核没有给出结果，回复暂不显示。请检查该服务及其密钥，然后继续。",
  ],
  [
    "The operator's settings need an HTTPS URL; put one in operator.settings_url.",
    "托管设置需要 HTTPS 地址，请在“设置 → 高级”中填写。",
    "Managed settings need an HTTPS address; enter one in Settings → Advanced.",
  ],
  [
    "The operator's settings were not taken ({}); the last good ones stay.",
    "托管设置未被采用（{0:cause}），仍沿用上一份有效的设置。",
  ],
  [
    "No network client could be made ({error}); check the proxy settings.",
    "无法初始化网络连接（{error}），请检查代理设置。",
  ],
];
