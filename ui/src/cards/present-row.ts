// A result's row, brought up to date with its item.
import { dayAndClock, dotted } from "../lib/format";
import type { ItemView } from "../lib/generated";
import { t } from "../lib/i18n/language.svelte";
import { messageText } from "../lib/i18n/messages";
import { clockKindOf, isCounting, listName, titleOf } from "../library/kinds";
import { anchorOf } from "../library/schedule";
import { alertRow, movedNote, timerNote } from "./alerts";
import type { Alert } from "./data";
import type { Row } from "./rows";

/** Only the result tells of a series' end and its skipped days, and they hold for as long as the series is the same. */
function isSameSeries({ message, at }: Alert, item: ItemView): boolean {
  if (!item.series || !item.message || !message) return false;
  return JSON.stringify(message).includes(JSON.stringify(item.message)) && at?.slice(11) === item.due?.slice(11);
}

function alertNote(then: Alert, item: ItemView): Row["note"] {
  const { due, repeat, message } = item;
  if (isCounting(item)) return timerNote(item);
  if (item.done && clockKindOf(item) === "timer")
    return then.stopped || (item.due_ms ?? Infinity) > Date.now() ? t("cards-stopped") : t("cards-finished");
  if (item.done) return dotted(t("library-done"), due && dayAndClock(due));
  if (!due) return repeat && messageText(message, repeat);
  const anchor = anchorOf(item);
  // A list for a later day names the series' time on that day.
  if (isSameSeries(then, item)) return alertRow({ ...then, anchor, at: then.at && then.at > due ? then.at : due }).note;
  return alertRow({ text: item.text, kind: item.topic, at: due, repeat, message, anchor } as Alert).note;
}

export function presentRow(row: Row, item: ItemView | null | undefined): Row {
  if (item === undefined) return row;
  if (item === null) return { ...row, note: t("cards-deleted"), removed: true };
  const present = { ...row, title: titleOf(item) };
  if (row.alert) {
    const note = [alertNote(row.alert, item), movedNote(item)].filter(Boolean).join("\n");
    return { ...present, note, timer: isCounting(item) ? item : undefined };
  }
  if (item.kind !== "todo") return present;
  return { ...present, icon: item.done ? "done" : "todo", note: listName(item.topic) };
}
