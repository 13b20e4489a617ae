// What the parser offers in place of a change that it is unsure of.
import { isMessage } from "./i18n/messages";
import { type Checked, list, maybe, object, record, string } from "./shape";
import type { Turn } from "./turn";

const REMOVALS = ["memory_forget", "reminder_cancel"];
const TURNS_OFFERED = 3;

const filled = (value: unknown): value is string => string(value) && value.trim() !== "";
const reading = object({ text: filled, skill: filled, args: record, message: maybe(isMessage) });
const offer = object({ choices: list(reading) });

/** One way to read a request, as the call that it would make. */
export type Reading = Checked<typeof reading>;

/** Remote providers keep data of their own in a decision's echo, so any other shape gives nothing. */
export const readingsIn = (echo: unknown): Reading[] => (offer(echo) ? echo.choices : []);

/** An offer to remove what a change outdated outlasts the next few messages, until a choice is tapped. */
export function areStillOffered(turn: Turn, all: Turn[]): boolean {
  const later = all.filter(({ seq }) => seq > turn.seq);
  const tidies = turn.steps.length > 0 && turn.readings.every(({ skill }) => REMOVALS.includes(skill));
  return later.length <= (tidies ? TURNS_OFFERED : 0) && later.every(({ request }) => request !== "");
}
