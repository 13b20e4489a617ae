import type { Message } from "./template";

/** Failures of subscribed calendars. */
export const CALENDARS: Message[] = [
  ["Subscribe in the system's calendar app; Atlan reads that.", "请在系统的日历应用中订阅，Atlan 会从那里读取。"],
  [
    "That is not a calendar's address; give one that starts with webcal:// or https://.",
    "这不是日历地址，请填写以 webcal:// 或 https:// 开头的地址。",
  ],
  [
    'There is a calendar named "{name}" already; remove it first, or choose another name.',
    "已有名为“{name}”的日历，请先将其移除，或换一个名字。",
  ],
  [
    'There is no calendar named "{name}"; `atlan calendar list` shows them all.',
    "没有名为“{name}”的日历，可在“设置 → 订阅日历”中查看全部。",
    'There is no calendar named "{name}"; Settings → Subscribed calendars shows them all.',
  ],
  [
    "{host} cannot be reached; check the connection and the calendar's address.",
    "无法连接 {host}，请检查网络和日历地址。",
  ],
  [
    "{host} answered with status {status}; check that the calendar is still shared at that address.",
    "{host} 返回了状态码 {status}，请确认日历仍通过该地址共享。",
  ],
  [
    "The calendar at {host} is larger than the limit of 50 MB; share a smaller one.",
    "{host} 上的日历超过 50 MB 的上限，请共享一个小些的日历。",
  ],
  [
    "That event is in a subscribed calendar, which Atlan only reads; change it where the calendar is kept.",
    "该日程属于订阅日历，Atlan 只能读取。请到日历的来源处修改。",
  ],
];
