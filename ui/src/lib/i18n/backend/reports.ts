import type { Message } from "./template";

/** The outcomes of imports and of the health check. */
export const REPORTS: Message[] = [
  ["Events imported: {events}. Contacts imported: {contacts}.", "已导入 {events} 个日程、{contacts} 位联系人。"],
  ["The backup is merged. New records: {added}.", "备份已合并，新增 {added} 条记录。"],
  ["The model {model} is installed.", "模型 {model} 已安装。"],
  [
    "The pack {} is imported. It may use: {skills}.{scripts}",
    "技能包 {0} 已导入。可使用：{skills:skills}。{scripts:sentences}",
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
