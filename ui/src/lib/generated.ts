// Generated from crates/commands. Do not edit.

export type Action = { 
/**
 * The action in plain words.
 */
summary: string, 
/**
 * All that the skill needs to carry it out.
 */
detail: JsonValue, };
export type Attachment = { name: string, 
/**
 * The name of the copy in the attachments folder.
 */
file: string, };
export type AuditRow = { seq: number, at: string, run: string, call_id: string, skill: string, allowed: boolean, cause: Cause, 
/**
 * The action, for as long as its conversation is kept.
 */
summary: string | null, };
export type CallStatus = "ok" | "error" | "denied" | "timeout" | "unknown";
export type Cause = "default" | "always" | "approved" | "undo" | "ask" | "every_time" | "outside_text" | "unknown_outcome" | "system_prompt" | "no_capability" | "never" | "unsupported" | "system_denied" | "system_revoked" | "system_blocked" | "system_silent" | "out_of_scope" | "declined";
export type Choice = "once" | "always" | "deny";
export type Connection = { provider: string, 
/**
 * Empty for the provider's own.
 */
base_url: string, 
/**
 * Empty for the stored one.
 */
key: string, model: string, };
export type Conversation = { id: string, title: string, updated: string, };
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
export type Entry = { run: string, 
/**
 * Rises with every entry, across all runs.
 */
seq: number, conversation: string, at: string, } & ({ "type": "request", text: string, lang: Lang, attachments: Array<Attachment>, } | { "type": "marked", marks: Marks, } | { "type": "scheduled" } | { "type": "limited", skills: Array<string>, rounds: number | null, } | { "type": "worker", call_id: string, event: Event, } | { "type": "thinking", model: string, tier: Tier, why: Routing, 
/**
 * The failure that this try follows.
 */
after?: string, } | { "type": "decision" } & Decision | { "type": "plan", text: string, } | { "type": "tool_call", call_id: string, skill: string, args: JsonValue, reason?: string, } | { "type": "question", call_id: string, argument: string, text: string, } | { "type": "answer", call_id: string, text: string | null, } | { "type": "resolved", call_id: string, action: Action, } | { "type": "approval_requested", call_id: string, skill: string, summary: string, reason: string | null, cause: Cause, } | { "type": "approval_answered", call_id: string, choice: Choice, } | { "type": "edited", call_id: string, args: JsonValue, } | { "type": "verdict", call_id: string, skill: string, allowed: boolean, cause: Cause, } | { "type": "tool_result" } & ToolResult | { "type": "backtracked" } | { "type": "compacted" } | { "type": "stop_requested" } | { "type": "reply", text: string, } | { "type": "run_ended", status: RunStatus, error?: string, } | { "type": "resumed" } | { "type": "undone", call_id: string, });
export type Event = { "type": "request", text: string, lang: Lang, attachments: Array<Attachment>, } | { "type": "marked", marks: Marks, } | { "type": "scheduled" } | { "type": "limited", skills: Array<string>, rounds: number | null, } | { "type": "worker", call_id: string, event: Event, } | { "type": "thinking", model: string, tier: Tier, why: Routing, 
/**
 * The failure that this try follows.
 */
after?: string, } | { "type": "decision" } & Decision | { "type": "plan", text: string, } | { "type": "tool_call", call_id: string, skill: string, args: JsonValue, reason?: string, } | { "type": "question", call_id: string, argument: string, text: string, } | { "type": "answer", call_id: string, text: string | null, } | { "type": "resolved", call_id: string, action: Action, } | { "type": "approval_requested", call_id: string, skill: string, summary: string, reason: string | null, cause: Cause, } | { "type": "approval_answered", call_id: string, choice: Choice, } | { "type": "edited", call_id: string, args: JsonValue, } | { "type": "verdict", call_id: string, skill: string, allowed: boolean, cause: Cause, } | { "type": "tool_result" } & ToolResult | { "type": "backtracked" } | { "type": "compacted" } | { "type": "stop_requested" } | { "type": "reply", text: string, } | { "type": "run_ended", status: RunStatus, error?: string, } | { "type": "resumed" } | { "type": "undone", call_id: string, };
export type Excerpt = { before: string, found: string, after: string, };
export type FileKind = "pack" | "model" | "backup" | "entries" | "picture" | "pdf" | "text" | "empty" | "other";
export type Finding = { topic: string, healthy: boolean, text: string, };
export type Hit = { "kind": "list", list: ListRow, } | { "kind": "item", item: ItemView, excerpt: Excerpt, } | { "kind": "conversation", conversation: string, title: string, run: string, excerpt: Excerpt, };
export type ItemEdit = { text?: string, topic?: string, when?: string, done?: boolean, };
export type ItemView = { 
/**
 * What is behind `repeat`.
 */
message?: Message, 
/**
 * Names it in a skill's arguments, and in a result's data.
 */
handle: string, 
/**
 * A to-do's list, the same in every language. The main list has no name.
 */
list: string, done: boolean, 
/**
 * In milliseconds since 1970.
 */
due_ms: number | null, 
/**
 * Weekdays count from 1 for Monday. With none, it is the day of `due`.
 */
series: { period: "minute" | "hour" | "day" | "week" | "month" | "year", every: number, weekdays: number[] } | null, 
/**
 * What is left of a paused timer.
 */
paused_seconds: number | null, 
/**
 * What a timer was set for.
 */
length_seconds: number | null, 
/**
 * A series' times after `due` that were moved for one day, in local time.
 */
moved?: Array<string>, id: string, kind: Kind, text: string, topic: string, 
/**
 * In local time.
 */
due: string | null, 
/**
 * How it repeats or, with no due time, what it waits for.
 */
repeat: string | null, untrusted: boolean, };
export type ItemViews = { items: Array<ItemView>, total: number, };
export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
export type Kind = "memo" | "todo" | "reminder" | "fact" | "routine";
export type Lang = "en" | "zh";
export type ListRow = { 
/**
 * As [`ItemView::list`].
 */
list: string, 
/**
 * In the language asked for. The main list has none.
 */
name: string, open: number, };
export type Marks = { 
/**
 * Someone other than the user may have written part of the text.
 */
untrusted: boolean, 
/**
 * The kinds of private data in the text, such as `calendar`.
 */
private: Array<string>, };
export type Message = string | number | Array<Message> | { list: Array<Message>, } | { id: string, args?: { [key in string]: Message }, };
export type ModelRow = { id: string, description: string, download_bytes: number, installed: boolean, active: boolean, default: boolean, };
export type Origin = "model" | "user" | "noticed";
export type Overview = { model_ready: boolean, platform: string, 
/**
 * The runs that nobody is driving, oldest first.
 */
unfinished: Array<Unfinished>, };
export type PackRow = { name: string, description: string, skill: string, 
/**
 * With none, it may use any skill.
 */
allowed_tools: Array<string> | null, enabled: boolean, shipped: boolean, has_scripts: boolean, };
export type PageUpdate = { "kind": "items" } | Update;
export type Phase = "received" | "planning" | "awaiting_approval" | "awaiting_answer" | "calling_tool" | "observing" | "responding" | "completed" | "failed" | "cancelled" | "interrupted";
export type Policy = "always" | "ask" | "never";
export type Preset = { id: string, base_url: string, needs_key: boolean, };
export type Progress = { stage: Stage, done: number, 
/**
 * 0 where it is not known.
 */
total: number, };
export type Proposal = { skill: string, args: JsonValue, summary: Message, };
export type Proposals = { calls: Array<Proposal>, 
/**
 * The remote model that read the document. With none, code found its dates and its lists.
 */
model: string | null, };
export type Publisher = { privacy_url: string | null, takes_reports: boolean, };
export type RawCall = { id: string, skill: string, arguments: string, };
export type Recogniser = "system" | "whisper";
export type RecoveryOffer = { 
/**
 * Otherwise the database is whole, but took the place of one whose data is still kept.
 */
damaged: boolean, snapshot: string | null, };
export type Ringing = { item: ItemView, 
/**
 * When it went off, and when it stops counting as ringing, in milliseconds since 1970.
 */
since_ms: number, until_ms: number, };
export type RoutineRead = { skill: string, 
/**
 * The routine would stop there, and wait for the user.
 */
asks: boolean, };
export type RoutineResult = { conversation: string, request: string, 
/**
 * Its reply or, if it has none, its failure.
 */
text: string, message: Message | null, completed: boolean, at: string, };
export type Routing = "chosen" | "only_model" | "simple" | "complex" | "offline" | "private_data" | "fallback" | "strained";
export type RunStatus = "completed" | "failed" | "cancelled" | "interrupted";
export type ServerRow = { name: string, address: string, enabled: boolean, skills: Array<string>, };
export type ServerTools = { 
/**
 * The new and changed ones come first, in their latest form.
 */
tools: Array<ToolRow>, 
/**
 * Names those forms, if there are any.
 */
change: string | null, };
export type SettingRow = { key: string, value: string, default: string, };
export type SkillEffect = "none" | "network" | "own_read" | "own_write" | "read" | "write" | "leaves_app" | "delete" | "sensitive";
export type SkillRow = { name: string, description: string, effect: SkillEffect, permission: string, policy: Policy | null, 
/**
 * How a call would fare now.
 */
standing: Cause, schema: JsonValue, source: Source, };
export type Source = "code" | "pack" | "server";
export type Stage = "downloading" | "verifying" | "converting" | "quantising";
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
export type Tapped = { run: string, result: WithMessage<ToolResult>, };
export type Tier = "instant" | "local" | "remote";
export type Today = { 
/**
 * In the device's zone, as `2027-01-13`.
 */
date: string, 
/**
 * The reminders and alarms that are still to come today, soonest first.
 */
reminders: ItemViews, 
/**
 * Running or paused.
 */
timers: Array<ItemView>, routine: RoutineResult | null, };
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
export type ToolRow = { skill: string, description: string, arguments: Array<string>, state: ToolState, };
export type ToolState = "accepted" | "changed" | "new";
export type Unfinished = { run: string, conversation: string, request: string, phase: Phase, };
export type Update = { "kind": "entry", entry: Entry, } | { "kind": "delta", run: string, text: string, } | { "kind": "download", model: string, progress: Progress, } | { "kind": "compose", text: string, 
/**
 * The user wants to speak.
 */
listen: boolean, } | { "kind": "heard" } | { "kind": "open", conversation: string, };
export type Upload = { name: string, base64: string, };
export type Usage = { prompt_tokens: number, 
/**
 * The part of the prompt that did not have to be computed again.
 */
cached_tokens: number, output_tokens: number, };
export type VoiceState = { recogniser: Recogniser, ready: boolean, download_bytes: number, can_speak: boolean, };
export type WithMessage<T> = { message?: Message, } & T;

export const RUNS_PER_PAGE = 30;

/** Every failure rejects with a `Message`. */
export interface Commands {
  overview(): Promise<Overview>;
  /** With `after`, all later entries. Otherwise those of the latest `RUNS_PER_PAGE` runs that began before `before`. */
  entries(conversation: string, after: number | null, before: number | null): Promise<Array<Entry>>;
  /** Each command that starts or continues a run gives its id. `outside` marks the text as untrusted. */
  send(conversation: string, text: string, attachments: Array<Upload>, outside: boolean | null): Promise<string>;
  /** The files that came with the `compose` updates since the last call, for the message box. */
  takeSharedFiles(): Promise<Array<Upload>>;
  /** Starts a new run with the attachments and marks of an earlier one. */
  resend(run: string, text: string): Promise<string>;
  editCall(run: string, callId: string, args: JsonValue): Promise<string>;
  approve(run: string, callId: string, choice: Choice): Promise<string>;
  /** "Never mind" stops the run. So does a new request, and the id that comes back is then that of its own run. */
  answer(run: string, callId: string, text: string | null): Promise<string>;
  stop(run: string): Promise<void>;
  /** Stops waiting for the remote model. */
  goOnLocally(run: string): Promise<void>;
  resume(run: string): Promise<string>;
  undo(run: string, callId: string): Promise<Message>;
  callSkill(conversation: string, skill: string, args: JsonValue): Promise<string>;
  /** A call that the user made by a button or a form, so it does not ask. It rejects unless the call works. */
  tap(skill: string, args: JsonValue, lang: Lang, outside: boolean): Promise<Tapped>;
  /** What the call would do. It rejects with what is wrong with the arguments. */
  preview(skill: string, args: JsonValue, lang: Lang): Promise<Message>;
  /** A read for a screen. One that would ask is `denied`, with `data.cause`; `data.missing` names a missing argument. */
  look(skill: string, args: JsonValue, lang: Lang): Promise<WithMessage<ToolResult>>;
  /** Has a model rewrite the `body` of a call that waits for approval. */
  reviseDraft(run: string, callId: string, wish: string): Promise<string>;
  /** For the document that the call has read. Accepting one is a `tap` with outside text. */
  proposals(run: string, callId: string): Promise<Proposals>;
  routineReads(task: string): Promise<Array<RoutineRead>>;
  /** Every kind that a consent can name. */
  privateKinds(): Promise<Array<string>>;
  /** What the model has written so far in the step in hand, for a page that has missed it. */
  streamed(run: string): Promise<string>;
  openLink(url: string): Promise<void>;
  /** Gives a data: URL, since the page may load nothing else. */
  webImage(url: string): Promise<string>;
  /** Gives a data: URL. */
  thumbnail(file: string): Promise<string>;
  conversations(query: string): Promise<Array<Conversation>>;
  renameConversation(id: string, title: string): Promise<void>;
  deleteConversation(id: string): Promise<void>;
  /** Gives the saved file's path, or nothing where the share sheet opened. */
  exportConversation(id: string): Promise<string | null>;
  publisher(): Promise<Publisher>;
  /** Sends the publisher that run's reply, the model's name, the reason and Atlan's version. */
  reportReply(run: string, reason: string): Promise<void>;
  /** The open ones. Each word of the query has to begin a word of theirs. */
  items(kind: Kind, query: string, limit: number, lang: Lang): Promise<ItemViews>;
  doneItems(kind: Kind, list: string | null, limit: number, lang: Lang): Promise<Array<ItemView>>;
  /** Done or not. One that is gone is left out. */
  itemsWithHandles(handles: Array<string>, lang: Lang): Promise<Array<ItemView>>;
  lists(lang: Lang): Promise<Array<ListRow>>;
  /** Its open items, in the user's order. */
  listItems(list: string, lang: Lang): Promise<Array<ItemView>>;
  reorderList(list: string, ids: Array<string>): Promise<void>;
  today(lang: Lang): Promise<Today>;
  ringing(lang: Lang): Promise<Array<Ringing>>;
  search(query: string, lang: Lang): Promise<Array<Hit>>;
  /** It may take two seconds. */
  searchByMeaning(query: string, lang: Lang): Promise<Array<Hit>>;
  /** Gives the saved file's path, or nothing where the share sheet opened. */
  shareText(text: string): Promise<string | null>;
  unsent(key: string): Promise<string | null>;
  /** It outlasts the app, until it is dropped with no text or everything is erased. */
  keepUnsent(key: string, text: string | null): Promise<void>;
  editItem(id: string, edit: ItemEdit): Promise<void>;
  /** Cannot be undone. A fact's words are erased from entries and titles too. */
  deleteItem(id: string): Promise<void>;
  /** Appends one chunk to the file that `token` names. */
  stage(token: string, base64: string): Promise<void>;
  /** Gives a report of one line or more. */
  importStaged(token: string, name: string, wanted: Array<FileKind>): Promise<Message>;
  discardStaged(token: string): Promise<void>;
  /** Gives the saved file's path, or nothing where the share sheet opened. */
  exportBackup(): Promise<string | null>;
  /** Reads the whole database. It works where that is too damaged to open, and so does `recover`. */
  recoveryOffer(): Promise<RecoveryOffer | null>;
  /** Replaces the database, and gives a report of one line or more. */
  recover(): Promise<Message>;
  discardEarlierData(): Promise<void>;
  eraseEverything(): Promise<void>;
  models(): Promise<Array<WithMessage<ModelRow>>>;
  /** Returns when the model is installed or the download is paused. */
  pullModel(id: string): Promise<void>;
  pausePull(): Promise<void>;
  removeModel(id: string): Promise<boolean>;
  /** Returns whether the on-device model passed. */
  tryModel(): Promise<boolean>;
  presets(): Promise<Array<Preset>>;
  listRemoteModels(connection: Connection): Promise<Array<string>>;
  /** Saves the connection only if a test request works. An empty key keeps the one stored for that server. */
  connectProvider(connection: Connection): Promise<void>;
  cancelConnecting(): Promise<void>;
  /** The name under which the connected provider's key and consent are kept. */
  remoteName(): Promise<string | null>;
  /** Deletes its key and its consent too. */
  disconnectProvider(): Promise<void>;
  packs(): Promise<Array<PackRow>>;
  enablePack(name: string, enabled: boolean): Promise<void>;
  removePack(name: string): Promise<void>;
  servers(): Promise<Array<ServerRow>>;
  /** The page can name only a URL, never a program. With no token, it may wait five minutes for a sign-in. */
  addServer(name: string, url: string, token: string | null): Promise<ServerRow>;
  enableServer(name: string, enabled: boolean): Promise<void>;
  removeServer(name: string): Promise<void>;
  serverTools(name: string): Promise<ServerTools>;
  /** Fails unless `change` is still the server's latest. */
  acceptServerTools(name: string, change: string): Promise<void>;
  /** It may wait five minutes for the browser. */
  signInServer(name: string): Promise<ServerRow>;
  /** Calendars, on a desktop only. */
  subscriptions(): Promise<Array<WithMessage<SubscriptionRow>>>;
  /** With no name, it takes its host's. */
  addSubscription(name: string | null, url: string): Promise<SubscriptionRow>;
  removeSubscription(name: string): Promise<void>;
  /** A calendar that cannot be fetched is no failure: its row tells why. */
  refreshSubscriptions(): Promise<Array<WithMessage<SubscriptionRow>>>;
  skills(): Promise<Array<SkillRow>>;
  settings(): Promise<Array<SettingRow>>;
  /** No value restores the default. */
  setSetting(key: string, value: string | null): Promise<void>;
  /** Takes `search`, `logs`, `moderation` or the provider's name. No key deletes the one that is there. */
  setKey(name: string, key: string | null): Promise<void>;
  openSystemSettings(): Promise<void>;
  audit(limit: number): Promise<Array<WithMessage<AuditRow>>>;
  doctor(): Promise<Array<WithMessage<Finding>>>;
  voiceState(): Promise<VoiceState>;
  /** Gives what was said, after `stop_listening`, a silence or 30 seconds. */
  listen(lang: Lang): Promise<string>;
  stopListening(): Promise<void>;
  /** Returns when the speech ends. */
  speak(text: string, lang: Lang): Promise<void>;
  stopSpeaking(): Promise<void>;
}

export type Invoke = <T>(command: string, args: Record<string, unknown>) => Promise<T>;

export const commands = (invoke: Invoke): Commands => ({
  overview: () => invoke("overview", {  }),
  entries: (conversation, after, before) => invoke("entries", { conversation, after, before }),
  send: (conversation, text, attachments, outside) => invoke("send", { conversation, text, attachments, outside }),
  takeSharedFiles: () => invoke("take_shared_files", {  }),
  resend: (run, text) => invoke("resend", { run, text }),
  editCall: (run, callId, args) => invoke("edit_call", { run, callId, args }),
  approve: (run, callId, choice) => invoke("approve", { run, callId, choice }),
  answer: (run, callId, text) => invoke("answer", { run, callId, text }),
  stop: (run) => invoke("stop", { run }),
  goOnLocally: (run) => invoke("go_on_locally", { run }),
  resume: (run) => invoke("resume", { run }),
  undo: (run, callId) => invoke("undo", { run, callId }),
  callSkill: (conversation, skill, args) => invoke("call_skill", { conversation, skill, args }),
  tap: (skill, args, lang, outside) => invoke("tap", { skill, args, lang, outside }),
  preview: (skill, args, lang) => invoke("preview", { skill, args, lang }),
  look: (skill, args, lang) => invoke("look", { skill, args, lang }),
  reviseDraft: (run, callId, wish) => invoke("revise_draft", { run, callId, wish }),
  proposals: (run, callId) => invoke("proposals", { run, callId }),
  routineReads: (task) => invoke("routine_reads", { task }),
  privateKinds: () => invoke("private_kinds", {  }),
  streamed: (run) => invoke("streamed", { run }),
  openLink: (url) => invoke("open_link", { url }),
  webImage: (url) => invoke("web_image", { url }),
  thumbnail: (file) => invoke("thumbnail", { file }),
  conversations: (query) => invoke("conversations", { query }),
  renameConversation: (id, title) => invoke("rename_conversation", { id, title }),
  deleteConversation: (id) => invoke("delete_conversation", { id }),
  exportConversation: (id) => invoke("export_conversation", { id }),
  publisher: () => invoke("publisher", {  }),
  reportReply: (run, reason) => invoke("report_reply", { run, reason }),
  items: (kind, query, limit, lang) => invoke("items", { kind, query, limit, lang }),
  doneItems: (kind, list, limit, lang) => invoke("done_items", { kind, list, limit, lang }),
  itemsWithHandles: (handles, lang) => invoke("items_with_handles", { handles, lang }),
  lists: (lang) => invoke("lists", { lang }),
  listItems: (list, lang) => invoke("list_items", { list, lang }),
  reorderList: (list, ids) => invoke("reorder_list", { list, ids }),
  today: (lang) => invoke("today", { lang }),
  ringing: (lang) => invoke("ringing", { lang }),
  search: (query, lang) => invoke("search", { query, lang }),
  searchByMeaning: (query, lang) => invoke("search_by_meaning", { query, lang }),
  shareText: (text) => invoke("share_text", { text }),
  unsent: (key) => invoke("unsent", { key }),
  keepUnsent: (key, text) => invoke("keep_unsent", { key, text }),
  editItem: (id, edit) => invoke("edit_item", { id, edit }),
  deleteItem: (id) => invoke("delete_item", { id }),
  stage: (token, base64) => invoke("stage", { token, base64 }),
  importStaged: (token, name, wanted) => invoke("import_staged", { token, name, wanted }),
  discardStaged: (token) => invoke("discard_staged", { token }),
  exportBackup: () => invoke("export_backup", {  }),
  recoveryOffer: () => invoke("recovery_offer", {  }),
  recover: () => invoke("recover", {  }),
  discardEarlierData: () => invoke("discard_earlier_data", {  }),
  eraseEverything: () => invoke("erase_everything", {  }),
  models: () => invoke("models", {  }),
  pullModel: (id) => invoke("pull_model", { id }),
  pausePull: () => invoke("pause_pull", {  }),
  removeModel: (id) => invoke("remove_model", { id }),
  tryModel: () => invoke("try_model", {  }),
  presets: () => invoke("presets", {  }),
  listRemoteModels: (connection) => invoke("list_remote_models", { connection }),
  connectProvider: (connection) => invoke("connect_provider", { connection }),
  cancelConnecting: () => invoke("cancel_connecting", {  }),
  remoteName: () => invoke("remote_name", {  }),
  disconnectProvider: () => invoke("disconnect_provider", {  }),
  packs: () => invoke("packs", {  }),
  enablePack: (name, enabled) => invoke("enable_pack", { name, enabled }),
  removePack: (name) => invoke("remove_pack", { name }),
  servers: () => invoke("servers", {  }),
  addServer: (name, url, token) => invoke("add_server", { name, url, token }),
  enableServer: (name, enabled) => invoke("enable_server", { name, enabled }),
  removeServer: (name) => invoke("remove_server", { name }),
  serverTools: (name) => invoke("server_tools", { name }),
  acceptServerTools: (name, change) => invoke("accept_server_tools", { name, change }),
  signInServer: (name) => invoke("sign_in_server", { name }),
  subscriptions: () => invoke("subscriptions", {  }),
  addSubscription: (name, url) => invoke("add_subscription", { name, url }),
  removeSubscription: (name) => invoke("remove_subscription", { name }),
  refreshSubscriptions: () => invoke("refresh_subscriptions", {  }),
  skills: () => invoke("skills", {  }),
  settings: () => invoke("settings", {  }),
  setSetting: (key, value) => invoke("set_setting", { key, value }),
  setKey: (name, key) => invoke("set_key", { name, key }),
  openSystemSettings: () => invoke("open_system_settings", {  }),
  audit: (limit) => invoke("audit", { limit }),
  doctor: () => invoke("doctor", {  }),
  voiceState: () => invoke("voice_state", {  }),
  listen: (lang) => invoke("listen", { lang }),
  stopListening: () => invoke("stop_listening", {  }),
  speak: (text, lang) => invoke("speak", { text, lang }),
  stopSpeaking: () => invoke("stop_speaking", {  }),
});
