// The only module that knows about Tauri.
import { Channel, invoke } from "@tauri-apps/api/core";
import type {
  AuditRow,
  Choice,
  Conversation,
  Entry,
  ModelRow,
  Overview,
  SettingRow,
  SkillRow,
  Update,
} from "./generated";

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
  send(conversation: string, text: string, attachments: Upload[]): Promise<string>;
  approve(run: string, callId: string, choice: Choice): Promise<void>;
  answer(run: string, callId: string, text: string): Promise<void>;
  stop(run: string): Promise<void>;
  resume(run: string): Promise<void>;
  undo(run: string, callId: string): Promise<string>;
  callSkill(conversation: string, skill: string, args: unknown): Promise<string>;
  openLink(url: string): Promise<void>;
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
}

export const RUNS_PER_PAGE = 30;

export const tauriBackend: Backend = {
  subscribe: (onUpdate) => invoke("subscribe", { channel: new Channel<Update>(onUpdate) }),
  overview: () => invoke("overview"),
  entries: (conversation, { after = null, before = null }) => invoke("entries", { conversation, after, before }),
  send: (conversation, text, attachments) => invoke("send", { conversation, text, attachments }),
  approve: (run, callId, choice) => invoke("approve", { run, callId, choice }),
  answer: (run, callId, text) => invoke("answer", { run, callId, text }),
  stop: (run) => invoke("stop", { run }),
  resume: (run) => invoke("resume", { run }),
  undo: (run, callId) => invoke("undo", { run, callId }),
  callSkill: (conversation, skill, args) => invoke("call_skill", { conversation, skill, args }),
  openLink: (url) => invoke("open_link", { url }),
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
};
