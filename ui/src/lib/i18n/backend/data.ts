import type { Message } from "./template";

/** Failures of the database, backups, imported files and the library. */
export const DATA: Message[] = [
  [
    "The database was written by a newer Atlan; update Atlan to open it.",
    "数据库由更新版本的 Atlan 写入，请更新 Atlan 后再打开。",
  ],
  [
    "The database could not be brought up to date ({0}); it is unchanged, so restore it or use another data folder.",
    "数据库升级失败（{0}），内容未被改动。请从备份恢复，或改用其他数据文件夹。",
  ],
  [
    "A stored record cannot be read ({0}); update Atlan, or delete the conversation.",
    "有一条记录无法读取（{0}），请更新 Atlan，或删除该对话。",
  ],
  [
    "The database is locked by another program; close that program, and try again.",
    "数据库正被其他程序占用，请关闭该程序后重试。",
  ],
  [
    "The database is damaged, and was left as it is; `atlan recover` rebuilds it from what can be read and from its snapshot.",
    "数据库已损坏，Atlan 没有改动它。请打开“设置 → 运行检查”进行恢复。",
    "The database is damaged, and was left as it is; open Settings → Health check to recover it.",
  ],
  [
    "The database is damaged ({damage}); `atlan recover` rebuilds it from what can be read and from its snapshot.",
    "数据库已损坏（{damage}），请在“设置 → 数据与备份”中恢复。",
    "The database is damaged ({damage}); recover it in Settings → Data and backup.",
  ],
  [
    "This database took the place of one whose snapshot is still kept; `atlan recover` brings that data back, and `atlan recover --discard` deletes it.",
    "之前的数据库还留有快照，可在“设置 → 数据与备份”中找回或删除。",
    "This database took the place of one whose snapshot is still kept; bring that data back or delete it in Settings → Data and backup.",
  ],
  [
    "The database is damaged; recover it, and export again. Missing from this backup:",
    "数据库已损坏，请打开“设置 → 运行检查”进行恢复，再重新备份。无法备份的内容：",
    "The database is damaged; open Settings → Health check to recover it, and make the backup again. These could not be read:",
  ],
  ["- {name}: {}", "- {name:known}：{0:cause}"],
  [
    "Another Atlan has this data folder open; close it, and recover again.",
    "另一个 Atlan 正在使用此数据文件夹，请关闭它后再恢复。",
  ],
  [
    "The database is whole, and no earlier one is kept; there is nothing to recover.",
    "数据库完好，也没有保留以前的数据，无需恢复。",
  ],
  [
    "The disk is full, so this was not stored; free some space, and try again.",
    "存储空间已满，内容未能保存。请清理空间后重试。",
  ],
  [
    "The database failed ({error}); check that the data folder is writable and the disk is not full.",
    "数据库出错（{error}），请确认数据文件夹可写且存储空间未满。",
  ],
  [
    "The data folder cannot be used ({0}); check that it is writable and the disk is not full.",
    "无法使用数据文件夹（{0}），请确认它可写且存储空间未满。",
  ],
  [
    "No home folder was found; name a data folder in ATLAN_DATA_DIR.",
    "找不到用于存放数据的主文件夹，请用有主文件夹的账户运行 Atlan。",
    "No home folder was found for Atlan's data; run Atlan from an account that has one.",
  ],
  [
    "The backup is damaged or incomplete ({cause}), so nothing was imported; export it again.",
    "备份已损坏或不完整（{cause:cause}），未导入任何内容。请重新创建备份。",
  ],
  [
    "The backup is of version {version}, from a newer Atlan, so nothing was imported; update Atlan first.",
    "此备份（版本 {version}）来自更新的 Atlan，未导入任何内容。请先更新 Atlan。",
  ],
  [
    "The backup is larger than the limit of 2 GB; delete conversations with attachments, and export again.",
    "备份超过 2 GB 的上限，请删除带附件的对话后重新备份。",
  ],
  [
    "{} cannot be written ({error}); check the path and the free space.",
    "无法写入 {0}（{error}），请检查路径和剩余空间。",
  ],
  ["{} cannot be read ({error}); check the path.", "无法读取 {0}（{error}），请检查路径。"],
  ["The upload has no valid token; start it again.", "这次上传已失效，请重新开始。"],
  [
    "{} holds no calendar and no contact, and is no backup, skill pack or model; export it again.",
    "{0} 中没有日历或联系人，也不是备份、技能包或模型，请重新导出。",
  ],
  ["{} Other events imported: {count}.", "{0:cause}其余 {count} 个日程已导入。"],
  [
    '{}: the start, end or repeat rule of "{}"{more} cannot be read, or it repeats more than 100,000 times; correct or remove that event.',
    "{0}：“{1}”{more:titles}的起止时间或重复规则无法读取，或重复超过 10 万次。请更正或删除该日程。",
  ],
  ["{}: {cause}.", "{0}：{cause:known}。"],
  [
    "All data is erased, but the key for {name} is still there; remove it from the key store or the environment.",
    "数据已全部删除，但 {name} 的密钥仍在，请到系统的密钥库中移除；若它来自环境变量，请在那里移除。",
  ],
  ['There is no conversation named "{conversation}".', "没有名为“{conversation}”的对话。"],
  ["That item no longer exists; look at the list again.", "该项已不存在，请重新查看列表。"],
  [
    '"{when}" is not a time of day; try one like "tomorrow at 3 pm".',
    "无法把“{when}”识别为具体时间，请试试“明天下午 3 点”这样的写法。",
  ],
  ['"{when}" is in the past; name a later time.', "“{when}”已经过去，请换一个更晚的时间。"],
];
