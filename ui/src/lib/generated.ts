// Generated from the Rust types. Do not edit.

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
export type Lang = "en" | "zh";
export type Marks = { 
/**
 * Someone other than the user may have written part of the text.
 */
untrusted: boolean, 
/**
 * The kinds of private data in the text, such as `calendar`.
 */
private: Array<string>, };
export type Attachment = { name: string, 
/**
 * The name of the copy in the attachments folder.
 */
file: string, };
export type Origin = "model" | "user" | "noticed";
export type RawCall = { id: string, skill: string, arguments: string, };
export type Usage = { prompt_tokens: number, 
/**
 * The part of the prompt that did not have to be computed again.
 */
cached_tokens: number, output_tokens: number, };
export type Decision = { origin: Origin, model: string, text: string, calls: Array<RawCall>, 
/**
 * What the model wants back unchanged in later requests, such as its reasoning.
 */
echo: JsonValue, usage: Usage, 
/**
 * The marks of everything that the model saw.
 */
marks: Marks, 
/**
 * The request asks for a change, so a reply without one must say so.
 */
change_expected: boolean, };
export type Tier = "instant" | "local" | "remote";
export type Routing = "chosen" | "only_model" | "simple" | "complex" | "offline" | "private_data" | "fallback" | "strained";
export type Action = { 
/**
 * The action in plain words.
 */
summary: string, 
/**
 * All that the skill needs to carry it out.
 */
detail: JsonValue, };
export type Choice = "once" | "always" | "deny";
export type CallStatus = "ok" | "error" | "denied" | "timeout" | "unknown";
export type RunStatus = "completed" | "failed" | "cancelled" | "interrupted";
export type ToolResult = { call_id: string, status: CallStatus, 
/**
 * For the model.
 */
text: string, 
/**
 * For the card.
 */
data: JsonValue, marks: Marks, 
/**
 * Links that may be opened without confirmation, although the text is untrusted.
 */
links: Array<string>, 
/**
 * The call named no skill, or its arguments could not be read.
 */
unusable: boolean, undoable: boolean, };
export type Cause = "default" | "always" | "approved" | "undo" | "ask" | "every_time" | "outside_text" | "unknown_outcome" | "system_prompt" | "no_capability" | "never" | "unsupported" | "system_denied" | "system_revoked" | "system_blocked" | "system_silent" | "out_of_scope" | "declined";
export type Event = { "type": "request", text: string, lang: Lang, attachments: Array<Attachment>, } | { "type": "marked", marks: Marks, } | { "type": "scheduled" } | { "type": "limited", skills: Array<string>, rounds: number | null, } | { "type": "worker", call_id: string, event: Event, } | { "type": "thinking", model: string, tier: Tier, why: Routing, 
/**
 * The failure that this try follows.
 */
after?: string, } | { "type": "decision" } & Decision | { "type": "plan", text: string, } | { "type": "tool_call", call_id: string, skill: string, args: JsonValue, reason?: string, } | { "type": "question", call_id: string, argument: string, text: string, } | { "type": "answer", call_id: string, text: string | null, } | { "type": "resolved", call_id: string, action: Action, } | { "type": "approval_requested", call_id: string, skill: string, summary: string, reason: string | null, cause: Cause, } | { "type": "approval_answered", call_id: string, choice: Choice, } | { "type": "edited", call_id: string, args: JsonValue, } | { "type": "verdict", call_id: string, skill: string, allowed: boolean, cause: Cause, } | { "type": "tool_result" } & ToolResult | { "type": "backtracked" } | { "type": "compacted" } | { "type": "stop_requested" } | { "type": "reply", text: string, } | { "type": "run_ended", status: RunStatus, error?: string, } | { "type": "resumed" } | { "type": "undone", call_id: string, };
export type Entry = { run: string, 
/**
 * Rises with every entry, across all runs.
 */
seq: number, conversation: string, at: string, } & ({ "type": "request", text: string, lang: Lang, attachments: Array<Attachment>, } | { "type": "marked", marks: Marks, } | { "type": "scheduled" } | { "type": "limited", skills: Array<string>, rounds: number | null, } | { "type": "worker", call_id: string, event: Event, } | { "type": "thinking", model: string, tier: Tier, why: Routing, 
/**
 * The failure that this try follows.
 */
after?: string, } | { "type": "decision" } & Decision | { "type": "plan", text: string, } | { "type": "tool_call", call_id: string, skill: string, args: JsonValue, reason?: string, } | { "type": "question", call_id: string, argument: string, text: string, } | { "type": "answer", call_id: string, text: string | null, } | { "type": "resolved", call_id: string, action: Action, } | { "type": "approval_requested", call_id: string, skill: string, summary: string, reason: string | null, cause: Cause, } | { "type": "approval_answered", call_id: string, choice: Choice, } | { "type": "edited", call_id: string, args: JsonValue, } | { "type": "verdict", call_id: string, skill: string, allowed: boolean, cause: Cause, } | { "type": "tool_result" } & ToolResult | { "type": "backtracked" } | { "type": "compacted" } | { "type": "stop_requested" } | { "type": "reply", text: string, } | { "type": "run_ended", status: RunStatus, error?: string, } | { "type": "resumed" } | { "type": "undone", call_id: string, });
export type Phase = "received" | "planning" | "awaiting_approval" | "awaiting_answer" | "calling_tool" | "observing" | "responding" | "completed" | "failed" | "cancelled" | "interrupted";
export type Policy = "always" | "ask" | "never";
export type SkillEffect = "none" | "network" | "own_read" | "own_write" | "read" | "write" | "leaves_app" | "delete" | "sensitive";
export type Stage = "downloading" | "verifying" | "converting" | "quantising";
export type Progress = { stage: Stage, done: number, 
/**
 * 0 where it is not known.
 */
total: number, };
export type Update = { "kind": "entry", entry: Entry, } | { "kind": "delta", run: string, text: string, } | { "kind": "download", model: string, progress: Progress, } | { "kind": "compose", text: string, 
/**
 * The user wants to speak.
 */
listen: boolean, } | { "kind": "heard" } | { "kind": "open", conversation: string, };
export type Unfinished = { run: string, conversation: string, request: string, phase: Phase, };
export type Overview = { model_ready: boolean, platform: string, 
/**
 * The runs that nobody is driving, oldest first.
 */
unfinished: Array<Unfinished>, };
export type Conversation = { id: string, title: string, updated: string, };
export type SkillRow = { name: string, description: string, effect: SkillEffect, permission: string, policy: Policy | null, 
/**
 * How a call would fare now.
 */
standing: Cause, schema: JsonValue, source: Source, };
export type AuditRow = { seq: number, at: string, run: string, call_id: string, skill: string, allowed: boolean, cause: Cause, 
/**
 * The action, for as long as its conversation is kept.
 */
summary: string | null, };
export type SettingRow = { key: string, value: string, default: string, };
export type ModelRow = { id: string, description: string, download_bytes: number, installed: boolean, active: boolean, default: boolean, };
export type Source = "code" | "pack" | "server";
export type Kind = "memo" | "todo" | "reminder" | "fact" | "routine";
export type ItemRow = { id: string, kind: Kind, text: string, topic: string, 
/**
 * In local time.
 */
due: string | null, 
/**
 * How it repeats or, with no due time, what it waits for.
 */
repeat: string | null, untrusted: boolean, };
export type ItemPage = { items: Array<ItemRow>, total: number, };
export type ItemEdit = { text?: string, topic?: string, when?: string, done?: boolean, };
export type Preset = { id: string, base_url: string, needs_key: boolean, };
export type Connection = { provider: string, 
/**
 * Empty for the provider's own.
 */
base_url: string, 
/**
 * Empty for the stored one.
 */
key: string, model: string, };
export type PackRow = { name: string, description: string, skill: string, 
/**
 * With none, it may use any skill.
 */
allowed_tools: Array<string> | null, enabled: boolean, shipped: boolean, has_scripts: boolean, };
export type ServerRow = { name: string, address: string, enabled: boolean, skills: Array<string>, };
export type Recogniser = "system" | "whisper";
export type VoiceState = { recogniser: Recogniser, ready: boolean, download_bytes: number, can_speak: boolean, };
export type Finding = { topic: string, healthy: boolean, text: string, };
export type Publisher = { privacy_url: string | null, takes_reports: boolean, };
export type SubscriptionRow = { name: string, host: string, 
/**
 * When its copy was made.
 */
fetched: string, 
/**
 * Why the last refresh failed.
 */
failure: string | null, 
/**
 * How many of its events cannot be read.
 */
left_out: number, };
export type ToolState = "accepted" | "changed" | "new";
export type ToolRow = { skill: string, description: string, arguments: Array<string>, state: ToolState, };
export type ServerTools = { 
/**
 * The new and changed ones come first, in their latest form.
 */
tools: Array<ToolRow>, 
/**
 * Names those forms, if there are any.
 */
change: string | null, };
export type RecoveryOffer = { 
/**
 * Otherwise the database is whole, but took the place of one whose data is still kept.
 */
damaged: boolean, snapshot: string | null, };
