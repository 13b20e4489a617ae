// A built-in reply is made of its calls' results. This decides where each is shown, so that none is shown twice.
import { cardOf } from "../cards/data";
import type { Message } from "../lib/generated";
import { runText } from "../lib/i18n/entries";
import { findNamed, namedIn } from "../lib/i18n/messages";
import { showsScreen } from "../lib/screen";
import { type Call, callsOf, type Turn } from "../lib/turn";
import { firstDrawn } from "../lib/window";

const PARAGRAPH = "\n\n";
const CHOICES = "step-choices";
const CUT_OFF = "reply-cut-off";
/** Their cards name the document, and hold none of its text. */
const DOCUMENTS = ["read_file", "read_image", "read_page"];
/** One line says all that their cards do. */
const SUMS = ["calculate", "convert_units"];
/** What a result may say that no card shows. */
const REMARKS = [
  "alert-may-be-late",
  "alert-may-be-muted",
  "alert-needs-location",
  "calendar-free-all-day",
  "clock-app-alarm-set",
  "clock-app-change-there",
  "clock-app-timer-set",
  "event-reminder-left",
  "event-skips-february",
  "listing-fault-count",
  "listing-faults",
  "logs-incomplete",
  "memory-already-saved",
  "memory-no-match",
  "memory-older-stays",
  "recall-partly-by-words",
  "recall-without-calendar",
  "reminder-place-result",
  "reminder-skipped-once",
  "subscription-stale",
  "todo-already-there",
];

export interface Telling {
  /** The reply, less what its steps show. */
  text: string;
  /** The same, before it is put into words. */
  said: Message;
  /** The calls that leave it to the reply to tell their result. A screen's step tells it in the reply's place. */
  inReply: string[];
  cutOff: boolean;
}

export const isSame = (one: Message | undefined, other: Message | undefined) =>
  JSON.stringify(one) === JSON.stringify(other);

/** The message with `other` wherever `part` is the whole of it or one of its parts. */
function replaced(message: Message, part: Message, other: Message): Message {
  if (isSame(message, part)) return other;
  if (Array.isArray(message)) return message.map((one) => replaced(one, part, other));
  // Results that have no wording are joined into one plain text.
  if (typeof message !== "string" || typeof part !== "string") return message;
  const padded = (text: string) => PARAGRAPH + text + PARAGRAPH;
  const [first = "", ...rest] = padded(message).split(padded(part));
  return rest.length === 0 ? message : [first, ...rest.flatMap((text) => [PARAGRAPH, other, PARAGRAPH, text])];
}

/** A remark that follows other words takes them as `said`. */
const remarksIn = (message: Message): Message[] =>
  namedIn(message)
    .filter(({ id }) => REMARKS.includes(id))
    .flatMap(({ id, args }) => [{ id, args: { ...args, said: "" } }, PARAGRAPH]);

function tellerOf(call: Call): "step" | "reply" | "both" {
  const { skill, result } = call;
  if (result?.status !== "ok" || showsScreen(call)) return "step";
  if (!cardOf(skill, result) || SUMS.includes(skill)) return "reply";
  return DOCUMENTS.includes(skill) ? "both" : "step";
}

/** Leaves out the lines that the turn's buttons repeat. */
const withoutChoices = (said: Message): Message =>
  namedIn(said)
    .filter(({ id }) => id === CHOICES)
    .reduce<Message>((rest, doubt) => replaced(rest, doubt, { id: CHOICES, args: { lines: "" } }), said);

export function tellingOf(turn: Turn, offersChoices: boolean): Telling {
  const { reply = "", replied = "" } = turn;
  const inReply: string[] = [];
  let said = replaced(replied, { id: CUT_OFF }, "");
  // The earlier steps of a long run are not drawn.
  for (const call of firstDrawn(turn.steps) > 0 ? [] : callsOf(turn)) {
    if (!call.said || isSame(replaced(replied, call.said, ""), replied)) continue;
    const teller = tellerOf(call);
    if (teller === "reply" || showsScreen(call)) inReply.push(call.id);
    if (teller === "step") said = replaced(said, call.said, call.result?.status === "ok" ? remarksIn(call.said) : "");
  }
  if (offersChoices) said = withoutChoices(said);
  const text = isSame(said, replied) ? reply : runText(said, reply, turn.lang).trim();
  return { text, said, inReply, cutOff: !!findNamed(replied, [CUT_OFF]) };
}
