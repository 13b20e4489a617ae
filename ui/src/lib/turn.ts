// Folds one run's entries into what the transcript shows.
import type { Cause, Entry, Origin, Routing, RunStatus, Tier, ToolResult, Usage } from "./generated";

export interface Approval {
  summary: string;
  reason: string | null;
  cause: Cause;
}

export interface Call {
  kind: "call";
  id: string;
  skill: string;
  args: unknown;
  summary?: string;
  /** Set only while unanswered. */
  approval?: Approval;
  questions: { text: string; answer?: string | null }[];
  result?: ToolResult;
  undone: boolean;
}

export type Step = Call | { kind: "plan"; text: string };

export interface Thought {
  model: string;
  tier: Tier;
  why: Routing;
  usage?: Usage;
}

export interface Turn {
  run: string;
  /** The sequence number of the request. */
  seq: number;
  /** Empty when a skill was called directly. */
  request: string;
  attachments: string[];
  steps: Step[];
  /** Facts that Atlan saved by itself after the reply. */
  noticed: Call[];
  thoughts: Thought[];
  reply?: string;
  stopping: boolean;
  ended?: RunStatus;
  error?: string;
}

/** Takes entries oldest first. A run whose request has not been loaded gives nothing. */
export function foldTurn([first, ...rest]: Entry[]): Turn | undefined {
  if (first?.type !== "request") return undefined;
  const turn: Turn = {
    run: first.run,
    seq: first.seq,
    request: first.text,
    attachments: first.attachments.map(({ name }) => name),
    steps: [],
    noticed: [],
    thoughts: [],
    stopping: false,
  };
  const calls = new Map<string, Call>();
  let origin: Origin = "model";
  for (const entry of rest) {
    switch (entry.type) {
      case "thinking":
        turn.thoughts.push({ model: entry.model, tier: entry.tier, why: entry.why });
        break;
      case "decision": {
        origin = entry.origin;
        const thought = turn.thoughts.at(-1);
        if (thought && origin === "model") thought.usage ??= entry.usage;
        break;
      }
      case "plan":
        turn.steps.push({ kind: "plan", text: entry.text });
        break;
      case "tool_call": {
        const { call_id: id, skill, args } = entry;
        const call: Call = { kind: "call", id, skill, args, questions: [], undone: false };
        calls.set(id, call);
        (origin === "noticed" ? turn.noticed : turn.steps).push(call);
        break;
      }
      case "reply":
        turn.reply = entry.text;
        break;
      case "stop_requested":
        turn.stopping = true;
        break;
      case "run_ended":
        Object.assign(turn, { ended: entry.status, error: entry.error, stopping: false });
        break;
      case "resumed":
        turn.ended = turn.error = undefined;
        break;
      default: {
        const call = "call_id" in entry && calls.get(entry.call_id);
        if (call) advance(call, entry);
      }
    }
  }
  return turn;
}

function advance(call: Call, entry: Entry): void {
  switch (entry.type) {
    case "question":
      call.questions.push({ text: entry.text });
      break;
    case "answer": {
      const question = call.questions.at(-1);
      if (question) question.answer = entry.text;
      break;
    }
    case "resolved":
      call.summary = entry.action.summary;
      break;
    case "approval_requested":
      call.approval = { summary: entry.summary, reason: entry.reason, cause: entry.cause };
      break;
    case "approval_answered":
      call.approval = undefined;
      break;
    case "tool_result":
      call.result = entry;
      call.approval = undefined;
      break;
    case "undone":
      call.undone = true;
      break;
  }
}

export const callsOf = (turn: Turn): Call[] => [...turn.steps.filter((step) => step.kind === "call"), ...turn.noticed];

/** The call under way, if any. */
export const openCall = (turn: Turn): Call | undefined =>
  turn.ended ? undefined : callsOf(turn).find((call) => !call.result);

export function openQuestion(call: Call | undefined): string | undefined {
  const question = call?.questions.at(-1);
  return question?.answer === undefined && !call?.result ? question?.text : undefined;
}
