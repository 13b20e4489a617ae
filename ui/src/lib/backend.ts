// The only module that knows about Tauri.
import { Channel, invoke } from "@tauri-apps/api/core";
import type {
  AuditRow,
  Choice,
  Connection,
  Conversation,
  Entry,
  Finding,
  ItemEdit,
  ItemPage,
  Kind,
  Lang,
  ModelRow,
  Overview,
  PackRow,
  Preset,
  Publisher,
  RecoveryOffer,
  ServerRow,
  ServerTools,
  SettingRow,
  SkillRow,
  SubscriptionRow,
  Update,
  VoiceState,
} from "./generated";

export type KeyName = "search" | "logs" | "moderation";

export interface Upload {
  name: string;
  base64: string;
}

/** Every failure rejects with one sentence for the user. */
export interface Backend {
  subscribe(onUpdate: (update: Update) => void): Promise<void>;
  overview(): Promise<Overview>;
  /** With `after`, all later entries; otherwise those of the latest `RUNS_PER_PAGE` runs that began before `before`. */
  entries(conversation: string, range: { after?: number; before?: number }): Promise<Entry[]>;
  /** `outside` marks the text as untrusted. */
  send(conversation: string, text: string, attachments: Upload[], outside: boolean): Promise<string>;
  /** Starts a new run with the attachments and marks of an earlier one. */
  resend(run: string, text: string): Promise<string>;
  editCall(run: string, callId: string, args: unknown): Promise<void>;
  approve(run: string, callId: string, choice: Choice): Promise<void>;
  /** "Never mind" stops the run. So does a new request, and the id that comes back is then that of its own run. */
  answer(run: string, callId: string, text: string): Promise<string>;
  stop(run: string): Promise<void>;
  /** Stops waiting for the remote model. */
  goOnLocally(run: string): Promise<void>;
  resume(run: string): Promise<void>;
  undo(run: string, callId: string): Promise<string>;
  callSkill(conversation: string, skill: string, args: unknown): Promise<string>;
  openLink(url: string): Promise<void>;
  publisher(): Promise<Publisher>;
  /** Sends the publisher that run's reply, the model's name, the reason and Atlan's version. */
  reportReply(run: string, reason: string): Promise<void>;
  conversations(query: string): Promise<Conversation[]>;
  renameConversation(id: string, title: string): Promise<void>;
  deleteConversation(id: string): Promise<void>;
  skills(): Promise<SkillRow[]>;
  audit(limit: number): Promise<AuditRow[]>;
  settings(): Promise<SettingRow[]>;
  /** `null` restores the default. */
  setSetting(key: string, value: string | null): Promise<void>;
  models(): Promise<ModelRow[]>;
  /** Resolves when the model is installed or the download is paused. */
  pullModel(id: string): Promise<void>;
  pausePull(): Promise<void>;
  removeModel(id: string): Promise<void>;
  /** Puts the on-device model in use through the trial, and tells whether it passed. */
  tryModel(): Promise<boolean>;
  presets(): Promise<Preset[]>;
  listRemoteModels(connection: Connection): Promise<string[]>;
  /** Saves the connection only if a test request works. An empty key keeps the one stored for that server. */
  connectProvider(connection: Connection): Promise<void>;
  /** The name under which the connected provider's key and consent are kept. */
  remoteName(): Promise<string | null>;
  /** Deletes its key and its consent too. */
  disconnectProvider(): Promise<void>;
  /** Takes a `KeyName` or the provider's `remoteName`. `null` deletes the key. */
  setKey(name: string, key: string | null): Promise<void>;
  items(kind: Kind, query: string, limit: number, lang: Lang): Promise<ItemPage>;
  editItem(id: string, edit: ItemEdit): Promise<void>;
  /** Cannot be undone. A fact's words are erased from entries and titles too. */
  deleteItem(id: string): Promise<void>;
  /** Both give a data: URL, since the web view may load nothing else. */
  webImage(url: string): Promise<string>;
  thumbnail(file: string): Promise<string>;
  /** Appends one chunk to the file that `token` names. */
  stage(token: string, base64: string): Promise<void>;
  /** Gives a report of one line or more. */
  importStaged(token: string, name: string): Promise<string>;
  discardStaged(token: string): Promise<void>;
  /** Both give the saved file's path, or `null` where the share sheet opened. */
  exportConversation(id: string): Promise<string | null>;
  exportBackup(): Promise<string | null>;
  /** Reads the whole database. It works where that is too damaged for any other command, and so does `recover`. */
  recoveryOffer(): Promise<RecoveryOffer | null>;
  /** Replaces the database, and gives a report of one line or more. */
  recover(): Promise<string>;
  discardEarlierData(): Promise<void>;
  eraseEverything(): Promise<void>;
  doctor(): Promise<Finding[]>;
  openSystemSettings(): Promise<void>;
  packs(): Promise<PackRow[]>;
  enablePack(name: string, enabled: boolean): Promise<void>;
  removePack(name: string): Promise<void>;
  servers(): Promise<ServerRow[]>;
  /** With no token, it may wait up to five minutes for a sign-in in the browser. So may `signInServer`. */
  addServer(name: string, url: string, token: string | null): Promise<void>;
  signInServer(name: string): Promise<void>;
  serverTools(name: string): Promise<ServerTools>;
  /** Rejects unless `change` is still the server's latest. */
  acceptServerTools(name: string, change: string): Promise<void>;
  enableServer(name: string, enabled: boolean): Promise<void>;
  removeServer(name: string): Promise<void>;
  /** Calendars, on a desktop only. */
  subscriptions(): Promise<SubscriptionRow[]>;
  /** With no name, it takes its host's. */
  addSubscription(name: string | null, url: string): Promise<void>;
  removeSubscription(name: string): Promise<void>;
  /** A calendar that cannot be fetched does not reject: its row tells why. */
  refreshSubscriptions(): Promise<void>;
  voiceState(): Promise<VoiceState>;
  /** Resolves with what was said, after `stopListening`, a silence or 30 seconds. */
  listen(lang: Lang): Promise<string>;
  stopListening(): Promise<void>;
  /** Resolves when the speech ends. */
  speak(text: string, lang: Lang): Promise<void>;
  stopSpeaking(): Promise<void>;
}

export const RUNS_PER_PAGE = 30;

export const tauriBackend: Backend = {
  subscribe: (onUpdate) => invoke("subscribe", { channel: new Channel<Update>(onUpdate) }),
  overview: () => invoke("overview"),
  entries: (conversation, { after = null, before = null }) => invoke("entries", { conversation, after, before }),
  send: (conversation, text, attachments, outside) => invoke("send", { conversation, text, attachments, outside }),
  resend: (run, text) => invoke("resend", { run, text }),
  editCall: (run, callId, args) => invoke("edit_call", { run, callId, args }),
  approve: (run, callId, choice) => invoke("approve", { run, callId, choice }),
  answer: (run, callId, text) => invoke("answer", { run, callId, text }),
  stop: (run) => invoke("stop", { run }),
  goOnLocally: (run) => invoke("go_on_locally", { run }),
  resume: (run) => invoke("resume", { run }),
  undo: (run, callId) => invoke("undo", { run, callId }),
  callSkill: (conversation, skill, args) => invoke("call_skill", { conversation, skill, args }),
  openLink: (url) => invoke("open_link", { url }),
  publisher: () => invoke("publisher"),
  reportReply: (run, reason) => invoke("report_reply", { run, reason }),
  conversations: (query) => invoke("conversations", { query }),
  renameConversation: (id, title) => invoke("rename_conversation", { id, title }),
  deleteConversation: (id) => invoke("delete_conversation", { id }),
  skills: () => invoke("skills"),
  audit: (limit) => invoke("audit", { limit }),
  settings: () => invoke("settings"),
  setSetting: (key, value) => invoke("set_setting", { key, value }),
  models: () => invoke("models"),
  pullModel: (id) => invoke("pull_model", { id }),
  pausePull: () => invoke("pause_pull"),
  removeModel: (id) => invoke("remove_model", { id }),
  tryModel: () => invoke("try_model"),
  presets: () => invoke("presets"),
  listRemoteModels: (connection) => invoke("list_remote_models", { connection }),
  connectProvider: (connection) => invoke("connect_provider", { connection }),
  remoteName: () => invoke("remote_name"),
  disconnectProvider: () => invoke("disconnect_provider"),
  setKey: (name, key) => invoke("set_key", { name, key }),
  items: (kind, query, limit, lang) => invoke("items", { kind, query, limit, lang }),
  editItem: (id, edit) => invoke("edit_item", { id, edit }),
  deleteItem: (id) => invoke("delete_item", { id }),
  webImage: (url) => invoke("web_image", { url }),
  thumbnail: (file) => invoke("thumbnail", { file }),
  stage: (token, base64) => invoke("stage", { token, base64 }),
  importStaged: (token, name) => invoke("import_staged", { token, name }),
  discardStaged: (token) => invoke("discard_staged", { token }),
  exportConversation: (id) => invoke("export_conversation", { id }),
  exportBackup: () => invoke("export_backup"),
  recoveryOffer: () => invoke("recovery_offer"),
  recover: () => invoke("recover"),
  discardEarlierData: () => invoke("discard_earlier_data"),
  eraseEverything: () => invoke("erase_everything"),
  doctor: () => invoke("doctor"),
  openSystemSettings: () => invoke("open_system_settings"),
  packs: () => invoke("packs"),
  enablePack: (name, enabled) => invoke("enable_pack", { name, enabled }),
  removePack: (name) => invoke("remove_pack", { name }),
  servers: () => invoke("servers"),
  addServer: (name, url, token) => invoke("add_server", { name, url, token }),
  signInServer: (name) => invoke("sign_in_server", { name }),
  serverTools: (name) => invoke("server_tools", { name }),
  acceptServerTools: (name, change) => invoke("accept_server_tools", { name, change }),
  enableServer: (name, enabled) => invoke("enable_server", { name, enabled }),
  removeServer: (name) => invoke("remove_server", { name }),
  subscriptions: () => invoke("subscriptions"),
  addSubscription: (name, url) => invoke("add_subscription", { name, url }),
  removeSubscription: (name) => invoke("remove_subscription", { name }),
  refreshSubscriptions: () => invoke("refresh_subscriptions"),
  voiceState: () => invoke("voice_state"),
  listen: (lang) => invoke("listen", { lang }),
  stopListening: () => invoke("stop_listening"),
  speak: (text, lang) => invoke("speak", { text, lang }),
  stopSpeaking: () => invoke("stop_speaking"),
};
