import type { Backend } from "../src/lib/backend";
import {
  commands,
  type Entry,
  type Event,
  type Overview,
  RUNS_PER_PAGE,
  type SettingRow,
  type PageUpdate,
} from "../src/lib/generated";
import { entriesOf } from "./events";

export const READY: Overview = { model_ready: true, platform: "linux", unfinished: [] };

const DEFAULTS = `ui.language=system ui.theme=system ui.text_size=100 ui.welcomed=false run.max_rounds=6 run.bad_call_retries=2
  run.skill_timeout=15 run.approval_lifetime=600 run.resume_within=3600 run.show_guesses=true context.turns=4 context.summary_words=200
  memory.automatic=true history.days=0 history.undo_days=7 routing.mode=automatic routing.instant=true model.temperature=0.2
  local.model= local.trust=trial local.engine=llama-cpp local.max_threads=4 remote.provider=custom remote.base_url= remote.model=
  remote.images=false remote.step_by_step=false remote.lan_timeout=600 remote.daily_tokens=0 location.place=
  weather.base_url=https://weather.example news.feeds_en=https://a.example/rss,https://b.example/rss news.feeds_zh=
  search.service=wikipedia search.base_url= web.allow_private_hosts= logs.base_url= logs.indices= logs.time_field=@timestamp
  replies.redact=false replies.moderation_url= operator.settings_url= operator.public_key= operator.otlp_url= voice.model=whisper-base
  voice.recogniser=system models.mirror= alarms.clock_app=false reminders.system_app=false screen.max_rounds=30`;

const none = async () => [];

/** A journal and settings in memory. Every other command succeeds, and gives `null` unless it is named here. */
export function memoryBackend(runsPerPage = RUNS_PER_PAGE) {
  const journal: Entry[] = [];
  const defaults: Record<string, string> = Object.fromEntries(DEFAULTS.split(/\s+/).map((pair) => pair.split("=")));
  const stored = new Map<string, string>([["ui.welcomed", "true"]]);
  let listener: ((update: PageUpdate) => void) | undefined;

  const backend: Backend = {
    ...commands(async <T>() => null as T),
    subscribe: async (onUpdate) => void (listener = onUpdate),
    overview: async () => READY,
    async entries(id, after, before) {
      const all = journal.filter((entry) => entry.conversation === id);
      if (after !== null) return all.filter(({ seq }) => seq > after);
      const requests = all.filter(({ type, seq }) => type === "request" && seq < (before ?? Infinity));
      const runs = new Set(requests.slice(-runsPerPage).map(({ run }) => run));
      return all.filter(({ run }) => runs.has(run));
    },
    settings: async () =>
      [...new Set([...Object.keys(defaults), ...stored.keys()])].map((key): SettingRow => ({
        key,
        value: stored.get(key) ?? defaults[key] ?? "",
        default: defaults[key] ?? "",
      })),
    setSetting: async (key, value) => void (value === null ? stored.delete(key) : stored.set(key, value)),
    send: async () => "run",
    answer: async (run) => run,
    tryModel: async () => true,
    callSkill: async () => "direct",
    items: async () => ({ items: [], total: 0 }),
    voiceState: async () => ({ recogniser: "whisper", ready: true, download_bytes: 148e6, can_speak: true }),
    listen: async () => "",
    publisher: async () => ({ privacy_url: null, takes_reports: false }),
    serverTools: async () => ({ tools: [], change: null }),
    today: async () => ({ date: "2027-01-13", reminders: { items: [], total: 0 }, timers: [], routine: null }),
    look: async () => ({
      call_id: "call_1",
      status: "denied",
      text: "",
      data: { cause: "never" },
      marks: { untrusted: false, private: [] },
      links: [],
      unusable: false,
      undoable: false,
    }),
    streamed: async () => "",
    conversations: none,
    doneItems: none,
    itemsWithHandles: none,
    listItems: none,
    lists: async () => [{ list: "", name: "", open: 0 }],
    privateKinds: none,
    ringing: none,
    routineReads: none,
    search: none,
    searchByMeaning: none,
    skills: none,
    models: none,
    presets: none,
    listRemoteModels: none,
    servers: none,
    takeSharedFiles: none,
  };

  /** Writes without telling the UI, as when the web view is suspended. */
  function record(events: Event[], run: string, conversation: string): Entry[] {
    const entries = entriesOf(events, run, journal.length + 1, conversation);
    journal.push(...entries);
    return entries;
  }

  return { backend, stored, record, notify: (update: PageUpdate) => listener?.(update) };
}
