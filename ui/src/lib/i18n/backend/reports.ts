import type { Message } from "./template";

/** The outcomes of imports, of a recovery and of the health check, one line each. */
export const REPORTS: Message[] = [
  // These end in a file's own words. They come first, in both languages, so that no looser template rewords those.
  [
    "A model reads this of the pack {name}: {}",
    "模型会读到技能包 {name} 的这段说明：{0}",
    "A model reads this of the pack {name}: {0}",
  ],
  [
    "These settings stay as they were here; set any that you want yourself: {settings}",
    "以下设置未导入，仍保持本机原样，如有需要请自行设置：{settings}",
    "These settings stay as they were here; set any that you want yourself: {settings}",
  ],
  [
    "This device has no use for these folders, so they were left out: {}",
    "此设备用不到以下文件夹，已略过：{0}",
    "This device has no use for these folders, so they were left out: {0}",
  ],
  ["Events imported: {events}. Contacts imported: {contacts}.", "已导入 {events} 个日程、{contacts} 位联系人。"],
  ["The backup is merged. New records: {added}.", "备份已合并，新增 {added} 条记录。"],
  ["The model {model} is installed.", "模型 {model} 已安装。"],
  [
    "The pack {} is imported. It may use: {skills}.{scripts}",
    "技能包 {0} 已导入。可使用：{skills:skills}。{scripts:sentences}",
  ],
  ["Records recovered: {records}.", "已恢复 {records} 条记录。"],
  ["Of the damaged database, these could not be read:", "损坏的数据库中，以下内容无法读取："],
  ["The snapshot of {at} has filled in what it held.", "已用 {at} 的快照补回其中保存的内容。"],
  [
    "There was no snapshot to fill them in; import a backup if you have one.",
    "没有可用于补回的快照；如果有备份，请导入。",
  ],
  ["The database in {folder} is whole, and {:.1} GB are free.", "{folder} 中的数据库完好，剩余空间 {0} GB。"],
  ["Only {} MB are free in {folder}; free some space.", "{folder} 只剩 {0} MB 空间，请清理。"],
  [
    "None is installed. Most errands need none; chat and drafting need one offline, or with private data.",
    "未安装本机模型。大多数日常事务无需模型；离线或涉及隐私数据时，聊天和起草才需要它。",
  ],
  ["None is set up.", "尚未设置。"],
  ["The system stands in the way of {}; see its settings.", "以下技能受系统限制：{0:skills}。请查看系统设置。"],
  ["{} skills can be used.{rest}", "有 {0} 项技能可用。{rest:cause}"],
  ["Version {version} is in force.", "当前生效的是版本 {version}。"],
  ["{} offers {} tools.", "{0} 提供 {1} 个工具。"],
  ["{} is up to date.", "{0} 已是最新。"],
  ["{} loads.", "{0} 可以正常加载。"],
  ["{} answers.", "{0} 响应正常。"],
];
