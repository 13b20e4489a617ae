// How a reminder, an alarm, a timer or a routine is worded.
import { clock, day, dayAndClock, dotted, duration } from "../lib/format";
import type { ItemView } from "../lib/generated";
import { t } from "../lib/i18n/language.svelte";
import { dataText } from "../lib/i18n/messages";
import type { IconName } from "../widgets/icons";
import type { Alert } from "./data";
import type { Row } from "./rows";

const clockKind = ({ kind }: Alert) => (kind === "alarm" || kind === "timer" ? kind : undefined);

function iconOf(alert: Alert): IconName {
  if (alert.kind === "routine") return "repeat";
  return alert.place ? "place" : (clockKind(alert) ?? "bell");
}

/** Names the series' own time of day where the time shown is another, which would otherwise pass for it. */
export const withUsualTime = (repeat: string, at: string | null | undefined, anchor: string | undefined): string =>
  at && anchor && clock(at) !== clock(anchor) ? t("cards-usual-time", { repeat, time: clock(anchor) }) : repeat;

export function repeatOf({ repeat, message, at, anchor }: Alert): string | undefined {
  if (!repeat) return undefined;
  return withUsualTime(typeof repeat === "string" ? dataText(message, repeat) : t("cards-repeats"), at, anchor);
}

/** The later days of a series that have a time of their own. */
export const movedNote = ({ moved }: ItemView): string | undefined =>
  moved && t("cards-moved", { times: moved.map((time) => dayAndClock(time)).join(t("cards-day-separator")) });

const DAY_MS = 86_400_000;

/** What stands beside a countdown. */
export function timerNote({ due, due_ms }: ItemView): string {
  if (!due) return t("cards-paused");
  return t("cards-ends", { time: (due_ms ?? 0) - Date.now() < DAY_MS ? clock(due) : dayAndClock(due) });
}

function noteOf(alert: Alert): string {
  const { at, kind, place, seconds_left: left, paused, stopped } = alert;
  const repeat = repeatOf(alert);
  const next = at && t("library-next", { time: dayAndClock(at) });
  // Stopping silences one ring; a series goes on.
  if (stopped) return dotted(t("cards-stopped"), repeat, repeat && next);
  if (kind === "routine") return dotted(repeat, next);
  return dotted(
    paused && t("cards-paused"),
    typeof left === "number" && t("cards-left", { time: duration(left) }),
    place && t("cards-on-arriving", { place }),
    at && dayAndClock(at),
    // Without a time there is no series, and these words would say the above again.
    at && repeat,
  );
}

export function alertRow(alert: Alert): Row {
  const skipped = (alert.skipped ?? []).map(({ first, last }) =>
    first === last ? day(first) : `${day(first)} – ${day(last)}`,
  );
  return {
    handle: alert.handle,
    alert,
    icon: iconOf(alert),
    title: alert.text || t(`cards-${clockKind(alert) ?? "reminder"}`),
    note: [noteOf(alert), skipped.length > 0 && t("cards-skips", { days: skipped.join(t("cards-day-separator")) })]
      .filter(Boolean)
      .join("\n"),
  };
}
