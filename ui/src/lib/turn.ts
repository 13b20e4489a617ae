// Folds one run's entries into what the transcript shows.
import type {
  Attachment,
  Cause,
  Entry,
  Lang,
  Message,
  Origin,
  Routing,
  RunStatus,
  Tier,
  ToolResult,
  Usage,
  WithMessage,
} from "./generated";
import { type Guess, guessIn } from "./guess";
import { languageOfRun, wordedEntry } from "./i18n/entries";
import { type Reading, readingsIn } from "./readings";
import { type Checked, number, object, string } from "./shape";

/** Stands for the model in the decisions of a recipe's replay. */
const RECIPE = "recipe";
/** The on-device planner's echo: which of its steps a decision's calls belong to, and what they are for. */
const isPurpose = object({ step: number, stage: string });

export interface Approval {
  /** Tells one request from the next, for the same call too. */
  seq: number;
  summary: string;
  /** What is behind the summary. */
  message?: Message;
  reason: string | null;
  cause: Cause;
}

export interface Call {
  kind: "call";
  id: string;
  seq: number;
  startedAt: string;
  endedAt?: string;
  skill: string;
  args: unknown;
  summary?: string;
  /** Set only while unanswered. */
  approval?: Approval;
  questions: { argument: string; text: string; answer?: string | null }[];
  /** The arguments that the user's answers supply, until an edit replaces them all. */
  answered?: Record<string, string>;
  result?: ToolResult;
  /** The result's text as the backend said it. */
  said?: Message;
  undone: boolean;
  edited: boolean;
  purpose?: Checked<typeof isPurpose>;
  guess?: Guess;
  /** Its words found nothing, but a search found what to try instead. */
  recovered?: boolean;
  /** The sub-agent that this call started. */
  worker?: Turn;
}

export type Step = Call | { kind: "plan"; text: string } | { kind: "limit"; skills: string[] };

export interface Thought {
  model: string;
  tier: Tier;
  why: Routing;
  usage?: Usage;
  /** The failure that this try follows. */
  after?: string;
}

export interface Turn {
  run: string;
  /** The sequence number of the request. */
  seq: number;
  /** Empty when a skill was called directly. */
  request: string;
  lang: Lang;
  attachments: Attachment[];
  /** The request's text was not written by the user. */
  outside: boolean;
  scheduled: boolean;
  startedAt: string;
  endedAt?: string;
  steps: Step[];
  /** Facts that Atlan saved by itself after the reply. */
  noticed: Call[];
  thoughts: Thought[];
  /** The remote model that this run or its worker has asked, until it decides. */
  awaited?: { model: string; since: string };
  /** Code chose its calls, from a saved recipe. */
  replayed?: boolean;
  reply?: string;
  /** The reply as the backend said it. */
  replied?: Message;
  /** The choices that the reply offers. */
  readings: Reading[];
  stopping: boolean;
  ended?: RunStatus;
  error?: string;
  /** The error as the backend said it. */
  failure?: Message;
}

/** Takes entries oldest first, and words them for the window's present language. A run whose request has not been loaded gives nothing. */
export function foldTurn([first, ...rest]: Entry[]): Turn | undefined {
  if (first?.type !== "request") return undefined;
  const turn: Turn = {
    run: first.run,
    seq: first.seq,
    request: first.text,
    lang: languageOfRun(first),
    attachments: first.attachments,
    outside: false,
    scheduled: false,
    startedAt: first.at,
    steps: [],
    noticed: [],
    thoughts: [],
    readings: [],
    stopping: false,
  };
  const calls = new Map<string, Call>();
  const workers = new Map<string, WithMessage<Entry>[]>();
  let origin: Origin = "model";
  let purpose: Call["purpose"];
  let guess: Call["guess"];
  for (const stored of rest) {
    const [entry, said] = [wordedEntry(stored, turn.lang), saidIn(stored)];
    switch (entry.type) {
      case "thinking":
        turn.thoughts.push({ model: entry.model, tier: entry.tier, why: entry.why, after: entry.after });
        turn.awaited = entry.tier === "remote" ? { model: entry.model, since: entry.at } : undefined;
        break;
      case "marked":
        turn.outside ||= entry.marks.untrusted;
        break;
      case "scheduled":
        turn.scheduled = true;
        break;
      case "limited":
        turn.steps.push({ kind: "limit", skills: entry.skills });
        break;
      case "worker": {
        const { run, seq, conversation, at, message } = entry;
        const ofWorker = workers.get(entry.call_id) ?? [];
        ofWorker.push({ ...entry.event, run, seq, conversation, at, message });
        workers.set(entry.call_id, ofWorker);
        break;
      }
      case "decision": {
        origin = entry.origin;
        purpose = isPurpose(entry.echo) ? entry.echo : undefined;
        guess = guessIn(entry.echo);
        turn.awaited = undefined;
        if (entry.model === RECIPE) {
          turn.replayed = true;
          break;
        }
        const thought = turn.thoughts.at(-1);
        if (thought && origin === "model") thought.usage ??= entry.usage;
        // The decision to save a noticed fact comes after the reply's own.
        if (origin === "model") turn.readings = readingsIn(entry.echo);
        break;
      }
      case "plan":
        turn.steps.push({ kind: "plan", text: entry.text });
        break;
      case "tool_call": {
        const { call_id: id, skill, args, seq, at: startedAt } = entry;
        const call: Call = {
          kind: "call",
          id,
          seq,
          startedAt,
          skill,
          args,
          questions: [],
          undone: false,
          edited: false,
          purpose,
          guess,
        };
        calls.set(id, call);
        (origin === "noticed" ? turn.noticed : turn.steps).push(call);
        break;
      }
      case "reply":
        turn.reply = entry.text;
        turn.replied = said;
        break;
      case "stop_requested":
        turn.stopping = true;
        break;
      case "run_ended":
        Object.assign(turn, { ended: entry.status, endedAt: entry.at, error: entry.error, stopping: false });
        turn.failure = said;
        break;
      case "resumed":
        turn.ended = turn.endedAt = turn.error = turn.failure = turn.awaited = undefined;
        break;
      default: {
        // The answers that a routine begins with belong to no call.
        const call = "call_id" in entry && calls.get(entry.call_id);
        if (call) advance(call, entry, said);
      }
    }
  }
  markRecovered([...calls.values()]);
  for (const [id, entries] of workers) {
    const call = calls.get(id);
    if (call) call.worker = foldTurn(entries);
    if (call && !call.result) turn.awaited ??= call.worker?.awaited;
  }
  // An undo of a worker's call may be written to the outer run.
  const undone = new Set(rest.flatMap((entry) => (entry.type === "undone" ? [entry.call_id] : [])));
  if (workers.size > 0) for (const call of callsOf(turn)) call.undone ||= undone.has(call.id);
  return turn;
}

function markRecovered(calls: Call[]): void {
  for (const { purpose: again, result } of calls) {
    if (again?.stage !== "again" || result?.status === "error") continue;
    const failed = calls.find(
      ({ purpose, result }) => purpose?.step === again.step && purpose.stage === "call" && result?.status === "error",
    );
    if (failed) failed.recovered = true;
  }
}

function saidIn(entry: WithMessage<Entry>): Message | undefined {
  if (entry.type === "run_ended") return entry.message ?? entry.error;
  return entry.message ?? (entry.type === "reply" || entry.type === "tool_result" ? entry.text : undefined);
}

function advance(call: Call, entry: Entry, said: Message | undefined): void {
  switch (entry.type) {
    case "question":
      call.questions.push({ argument: entry.argument, text: entry.text });
      break;
    case "answer": {
      const question = call.questions.at(-1);
      if (question) question.answer = entry.text;
      if (question && entry.text !== null) call.answered = { ...call.answered, [question.argument]: entry.text };
      break;
    }
    case "resolved":
      call.summary = entry.action.summary;
      break;
    case "approval_requested":
      call.approval = {
        seq: entry.seq,
        summary: entry.summary,
        message: said,
        reason: entry.reason,
        cause: entry.cause,
      };
      break;
    case "approval_answered":
      call.approval = undefined;
      break;
    case "edited":
      Object.assign(call, { args: entry.args, edited: true, approval: undefined, summary: undefined });
      call.answered = undefined;
      break;
    case "verdict":
      // The wait for the user is no part of the time that a call took.
      if (!call.result) call.startedAt = entry.at;
      break;
    case "tool_result":
      call.endedAt = entry.at;
      call.result = entry;
      call.said = said;
      call.approval = undefined;
      break;
    case "undone":
      call.undone = true;
      break;
  }
}

const ownCalls = (turn: Turn): Call[] => [...turn.steps.filter((step) => step.kind === "call"), ...turn.noticed];

/** Every call, those of workers included. */
export const callsOf = (turn: Turn): Call[] =>
  ownCalls(turn).flatMap((call) => (call.worker ? [call, ...callsOf(call.worker)] : [call]));

export const thoughtsOf = (turn: Turn): Thought[] => [
  ...turn.thoughts,
  ...callsOf(turn).flatMap(({ worker }) => worker?.thoughts ?? []),
];

/** The innermost call under way, if any. */
export function openCall(turn: Turn): Call | undefined {
  const call = turn.ended ? undefined : ownCalls(turn).find((call) => !call.result);
  return (call?.worker && openCall(call.worker)) ?? call;
}

export const millisecondsOf = ({ startedAt, endedAt }: Call | Turn) =>
  endedAt === undefined ? undefined : Date.parse(endedAt) - Date.parse(startedAt);

export function openQuestion(call: Call | undefined): string | undefined {
  const question = call?.questions.at(-1);
  return question?.answer === undefined && !call?.result ? question?.text : undefined;
}
