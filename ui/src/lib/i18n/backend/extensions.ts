import type { Message } from "./template";

/** Failures of skill packs and MCP servers. */
export const EXTENSIONS: Message[] = [
  [
    'There is no pack named "{name}"; `atlan pack list` shows them all.',
    "没有名为“{name}”的技能包，可在“设置 → 技能包”中查看全部。",
    'There is no pack named "{name}"; Settings → Skill packs shows them all.',
  ],
  ["{} comes with Atlan and cannot be removed; switch it off instead.", "{0} 是 Atlan 自带的，无法移除，但可以关闭。"],
  [
    "The pack cannot be read ({error}); check the path, or pack it again.",
    "无法读取技能包（{error}），请检查路径，或重新打包。",
  ],
  [
    'The pack\'s path "{path}" leaves its folder; remove that entry, and import it again.',
    "技能包中的路径“{path}”指向其文件夹之外，请删除该项后重新导入。",
  ],
  [
    "The pack is larger than the limit of 5 MB; leave out its largest files.",
    "技能包超过 5 MB 的上限，请去掉其中最大的文件。",
  ],
  [
    "The pack has more than the limit of {MAX_FILES} files; leave some out.",
    "技能包的文件数超过 {MAX_FILES} 个的上限，请去掉一些。",
  ],
  ["This holds several packs; import their folders one at a time.", "其中含有多个技能包，请逐个导入。"],
  [
    "SKILL.md has no front matter; start it with its name and description between two lines of ---.",
    "SKILL.md 缺少头部信息，请在开头的两行 --- 之间写上 name 和 description。",
  ],
  [
    "The front matter of SKILL.md is not valid YAML ({cause}); put a text that holds a colon or brackets in quotes.",
    "SKILL.md 的头部信息不是有效的 YAML（{cause}），含冒号或括号的文字请加上引号。",
  ],
  [
    'SKILL.md lacks the field "{field}"; add it to the front matter.',
    "SKILL.md 缺少“{field}”字段，请在头部信息中补上。",
  ],
  [
    'The pack\'s name must be up to {MAX_NAME} lower-case letters, digits and single hyphens; correct the field "name".',
    "技能包名称最多 {MAX_NAME} 个字符，只能用小写字母、数字和不连续的连字符，请修改“name”字段。",
  ],
  [
    "The pack has no SKILL.md at its top, or it is not UTF-8 text; add one.",
    "技能包顶层没有 SKILL.md，或它不是 UTF-8 文本，请补上。",
  ],
  ["A phone cannot start programs; give the server's URL instead.", "手机无法启动程序，请改填服务器地址。"],
  [
    '"{text}" is not a server\'s URL; give one like https://example.org/mcp, or put a command after --.',
    "“{text}”不是有效的服务器地址，请参照 https://example.org/mcp 填写。",
    '"{text}" is not a server\'s URL; give one like https://example.org/mcp.',
  ],
  [
    "A server's name takes up to 24 letters, digits and hyphens; choose another.",
    "服务器名称最多 24 个字符，只能用英文字母、数字和连字符，请换一个。",
  ],
  ["The server's command is empty; add it again.", "服务器的启动命令为空，请重新添加。"],
  [
    'There is no MCP server named "{name}"; `atlan mcp list` shows them all.',
    "没有名为“{name}”的 MCP 服务器，可在“设置 → MCP 服务器”中查看全部。",
    'There is no MCP server named "{name}"; Settings → MCP servers shows them all.',
  ],
  [
    "There is an MCP server named {name} already; remove it first, or choose another name.",
    "已有名为 {name} 的 MCP 服务器，请先将其移除，或换一个名字。",
  ],
  [
    "The MCP server {name} ended at its start ({said}); check its command.",
    "MCP 服务器 {name} 刚启动就退出了（{said}），请检查其命令。",
  ],
  [
    "The MCP server {name} did not start ({error}); check that {program} is installed.",
    "MCP 服务器 {name} 未能启动（{error}），请确认已安装 {program}。",
  ],
  [
    "The MCP server {name} refused the token; sign in with `atlan mcp sign-in {name}`, or set the right one with `atlan key set mcp:{name}`.",
    "MCP 服务器 {name} 拒绝了访问令牌，请在“设置 → MCP 服务器”中重新登录，或用正确的令牌重新添加。",
    "The MCP server {name} refused the token; in Settings → MCP servers, sign in again, or add it again with the right one.",
  ],
  [
    "The MCP server {name} cannot be reached, or does not speak MCP; check its address and that it is running.",
    "无法连接 MCP 服务器 {name}，或它不支持 MCP。请检查地址并确认它正在运行。",
  ],
  [
    "The MCP server {} did not list its tools ({cause}); check that it is running.",
    "MCP 服务器 {0} 没有列出工具（{cause:cause}），请确认它正在运行。",
  ],
  [
    "The MCP server {} has more than the limit of {MAX_TOOLS} tools; have it offer fewer.",
    "MCP 服务器 {0} 的工具超过 {MAX_TOOLS} 个的上限，请减少它提供的工具。",
  ],
  [
    "The MCP server {} has a list of tools past the limit of 5 MB; have it offer fewer.",
    "MCP 服务器 {0} 的工具列表超过 5 MB 的上限，请减少它提供的工具。",
  ],
  [
    "The MCP server {name} has changed its tools again; look at them once more.",
    "MCP 服务器 {name} 又更改了工具，请重新查看。",
  ],
  ["The MCP server {} did not answer; check that it is running.", "MCP 服务器 {0} 没有响应，请确认它正在运行。"],
  [
    "The MCP server {name} offers no sign-in; set a token with `atlan key set mcp:{name}`.",
    "MCP 服务器 {name} 不支持登录，请在“设置 → MCP 服务器”中用访问令牌重新添加。",
    "The MCP server {name} offers no sign-in; add it again with a token in Settings → MCP servers.",
  ],
  [
    "Signing in to the MCP server {server} failed ({cause}); try again, or set a token with `atlan key set mcp:{server}`.",
    "登录 MCP 服务器 {server} 失败（{cause:cause}）。请重试，或在“设置 → MCP 服务器”中用访问令牌添加。",
    "Signing in to the MCP server {server} failed ({cause}); try again, or add it with a token in Settings → MCP servers.",
  ],
];
