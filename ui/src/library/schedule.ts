// What the pickers hold, and the words in which the skills take it. They read English in any language.
import type { ItemView } from "../lib/generated";
import { object, string } from "../lib/shape";

export interface Schedule {
  /** Empty until one is picked, which means the next day on which the time is still to come. */
  date: string;
  time: string;
  /** `kept` is a series that the control cannot express. */
  repeat: "never" | "day" | "weekdays" | "week" | "month" | "year" | "kept";
  /** As digits, from 1 for Monday. Empty for the weekday of the date. */
  days: string;
}

const DAY_NAMES = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const WORKING_DAYS = "12345";

const local = (date: Date) => new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
const weekdayOf = (date: string) => String(new Date(`${date}T00:00Z`).getUTCDay() || 7);

export function dateOf({ date, time }: Schedule): string {
  if (date) return date;
  const day = new Date();
  if (time <= local(day).slice(11)) day.setDate(day.getDate() + 1);
  return local(day).slice(0, 10);
}

export const daysOf = (schedule: Schedule): string => schedule.days || weekdayOf(dateOf(schedule));

export function freshSchedule(repeat: Schedule["repeat"]): Schedule {
  return { date: "", time: `${local(new Date(Date.now() + 3_600_000)).slice(11, 13)}:00`, repeat, days: "" };
}

const anchored = object({ anchor: string });

/** The first time of a series that keeps a time of day. A move of one day or a snooze does not change it. */
export const anchorOf = ({ series }: ItemView): string | undefined =>
  series?.period !== "minute" && series?.period !== "hour" && anchored(series) ? series.anchor : undefined;

export function scheduleOf(item: ItemView): Schedule {
  const { due, series, done } = item;
  if (!due) return freshSchedule("never");
  const once: Schedule = { date: done ? "" : due.slice(0, 10), time: due.slice(11, 16), repeat: "never", days: "" };
  if (!series || done) return once;
  const { period, every, weekdays } = series;
  const time = anchorOf(item)?.slice(11, 16) ?? once.time;
  if (every === 1 && period === "week") {
    const days = [...weekdays].sort().join("") || weekdayOf(once.date);
    return { ...once, time, repeat: days === WORKING_DAYS ? "weekdays" : "week", days };
  }
  const isPlain = every === 1 && weekdays.length === 0 && period !== "minute" && period !== "hour";
  return { ...once, time, repeat: isPlain ? period : "kept" };
}

/** A series that is under way and goes by the day or the week has no date to pick. */
export const hasDate = (old: Schedule | undefined, { repeat }: Schedule): boolean =>
  !old || old.repeat === "never" || ["never", "month", "year"].includes(repeat);

function repeatWords(schedule: Schedule): string {
  const { repeat } = schedule;
  if (repeat === "never" || repeat === "kept") return repeat;
  if (repeat !== "week" && repeat !== "weekdays") return `every ${repeat}`;
  const days = repeat === "week" ? daysOf(schedule) : WORKING_DAYS;
  return `every ${[...days].map((day) => DAY_NAMES[Number(day) - 1]).join(" and ")}`;
}

const startOf = (schedule: Schedule) => `${dateOf(schedule)}T${schedule.time}`;

export const whenOf = (schedule: Schedule): string =>
  schedule.repeat === "never" ? startOf(schedule) : `${startOf(schedule)} ${repeatWords(schedule)}`;

/** Only what differs, since `new_repeat` starts a series afresh, without its skipped days and its end. */
export function rescheduling(old: Schedule, picked: Schedule): Record<string, string> {
  const isDated = hasDate(old, picked);
  const isRedated = isDated && picked.date !== old.date;
  if (repeatWords(picked) !== repeatWords(old) || (isRedated && old.repeat !== "never"))
    return { new_when: startOf(isDated ? picked : { ...picked, date: "" }), new_repeat: repeatWords(picked) };
  if (!isRedated && picked.time === old.time) return {};
  if (picked.repeat === "never") return { new_when: startOf(picked) };
  return { new_when: `T${picked.time}` };
}
