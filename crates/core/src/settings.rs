//! Every setting, with its key and its default. Values are stored as the text that the user gave.

use std::{collections::BTreeMap, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use ts_rs::TS;

use crate::{
    journal::run::Run,
    message, say,
    text::{fold, message::Message, narrow},
};

/// From the most lenient to the strictest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    Always,
    Ask,
    Never,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RoutingMode {
    Automatic,
    OnDevice,
    RemoteFirst,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SearchService {
    Wikipedia,
    Searxng,
    Brave,
    Tavily,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EngineKind {
    LlamaCpp,
    Mistralrs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    /// Any OpenAI-compatible server.
    Custom,
    Openai,
    Anthropic,
    Gemini,
    Deepseek,
    Qwen,
    Kimi,
    Openrouter,
    Ollama,
    LlamaServer,
    Vllm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Language {
    System,
    En,
    Zh,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum VoiceRecogniser {
    /// The system's recogniser, or Whisper if the system has none.
    System,
    Whisper,
}

/// Whether the on-device model may choose changes that the user has not been asked about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Trust {
    /// Once it has passed the trial.
    Trial,
    Always,
    Never,
}

/// The base URL of a service, without a closing slash; empty where none is set.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BaseUrl(pub String);

pub const SKILL_PREFIX: &str = "skills.";
/// Followed by a [server's name](Settings::server_name), it lists the kinds of private data that may go there.
pub const CONSENT_PREFIX: &str = "consent.";
/// Followed by a host, it is the origin of the first provider that was set up there.
pub const ORIGIN_PREFIX: &str = "remote.origin.";

macro_rules! settings {
    ($($key:literal => $field:ident: $type:ty = $default:literal,)+) => {
        #[derive(Debug, Clone)]
        pub struct Settings {
            $(pub $field: $type,)+
            policies: BTreeMap<String, Policy>,
            consents: BTreeMap<String, Vec<String>>,
            origins: BTreeMap<String, String>,
            scope: Option<Vec<String>>,
        }

        pub const DEFAULTS: &[(&str, &str)] = &[$(($key, $default),)+];

        impl Settings {
            /// Keys that this version does not know are left alone.
            pub fn from_stored(stored: &BTreeMap<String, String>) -> Result<Self, String> {
                Ok(Self {
                    $($field: read($key, stored.get($key).map_or($default, String::as_str))?,)+
                    policies: family(stored, SKILL_PREFIX)?,
                    consents: family(stored, CONSENT_PREFIX)?,
                    origins: family(stored, ORIGIN_PREFIX)?,
                    scope: None,
                })
            }
        }
    };
}

settings! {
    "run.max_rounds" => max_rounds: usize = "6",
    "screen.max_rounds" => screen_rounds: usize = "30",
    "run.bad_call_retries" => bad_call_retries: usize = "2",
    "run.skill_timeout" => skill_timeout: Duration = "15",
    "run.approval_lifetime" => approval_lifetime: Duration = "600",
    "run.resume_within" => resume_within: Duration = "3600",
    "run.show_guesses" => show_guesses: bool = "true",
    "context.turns" => context_turns: usize = "4",
    "context.results" => context_results: usize = "3",
    "context.summary_words" => summary_words: usize = "200",
    "context.list_rows" => list_rows: usize = "20",
    "context.page_tokens" => page_tokens: usize = "900",
    "memory.automatic" => remember: bool = "true",
    "alarms.clock_app" => clock_app: bool = "false",
    "reminders.system_app" => system_reminders: bool = "false",
    "history.days" => history_days: usize = "0",
    "history.undo_days" => undo_days: usize = "7",
    "routing.mode" => routing: RoutingMode = "automatic",
    "routing.instant" => instant: bool = "true",
    "model.temperature" => temperature: f32 = "0.2",
    "models.mirror" => mirror: BaseUrl = "",
    "local.model" => local_model: String = "",
    "local.engine" => engine: EngineKind = "llama-cpp",
    "local.trust" => trust: Trust = "trial",
    "local.context_tokens" => local_context: usize = "2048",
    "local.max_threads" => max_threads: usize = "4",
    "local.unload_after" => unload_after: Duration = "120",
    "local.work_period" => work_period: Duration = "30",
    "local.rest_period" => rest_period: Duration = "10",
    "remote.provider" => provider: Provider = "custom",
    "remote.base_url" => remote_url: BaseUrl = "",
    "remote.model" => remote_model: String = "",
    "remote.context_tokens" => remote_context: usize = "16000",
    "remote.step_by_step" => step_by_step: bool = "false",
    "remote.images" => remote_images: bool = "false",
    "remote.retries" => remote_retries: usize = "1",
    "remote.first_byte_timeout" => first_byte_timeout: Duration = "300",
    "remote.idle_timeout" => idle_timeout: Duration = "300",
    "remote.lan_timeout" => lan_timeout: Duration = "600",
    "remote.answer_timeout" => answer_timeout: Duration = "1200",
    "remote.daily_tokens" => daily_tokens: u64 = "0",
    "voice.model" => voice_model: String = "whisper-base",
    "voice.recogniser" => recogniser: VoiceRecogniser = "system",
    "location.place" => place: String = "",
    "weather.base_url" => weather_url: BaseUrl = "https://api.open-meteo.com",
    "weather.geocoding_url" => geocoding_url: BaseUrl = "https://geocoding-api.open-meteo.com",
    "exchange.base_url" => exchange_url: BaseUrl = "https://api.frankfurter.dev",
    "news.feeds_en" => feeds_en: Vec<String> = "https://feeds.bbci.co.uk/news/world/rss.xml,https://www.theguardian.com/world/rss",
    "news.feeds_zh" => feeds_zh: Vec<String> = "https://www.chinanews.com.cn/rss/scroll-news.xml,https://www.ithome.com/rss/",
    "search.service" => search_service: SearchService = "wikipedia",
    "search.base_url" => search_url: BaseUrl = "",
    "map.base_url" => map_url: BaseUrl = "https://www.openstreetmap.org",
    "web.allow_private_hosts" => private_hosts: Vec<String> = "",
    "logs.base_url" => logs_url: BaseUrl = "",
    "logs.indices" => log_indices: Vec<String> = "",
    "logs.time_field" => log_time_field: String = "@timestamp",
    "replies.redact" => redact_replies: bool = "false",
    "replies.moderation_url" => moderation_url: BaseUrl = "",
    "operator.settings_url" => operator_url: BaseUrl = "",
    "operator.public_key" => operator_key: String = "",
    "operator.otlp_url" => otlp_url: BaseUrl = "",
    "ui.language" => language: Language = "system",
    "ui.theme" => theme: Theme = "system",
    "ui.text_size" => text_size: usize = "100",
    "ui.welcomed" => welcomed: bool = "false",
}

impl Settings {
    /// A name that ends in `*` covers all that start so, and the strictest wins.
    pub fn policy(&self, skill: &str) -> Option<Policy> {
        let covers = |name: &str| name.strip_suffix('*').map_or(name == skill, |start| skill.starts_with(start));
        self.policies.iter().filter(|(name, _)| covers(name)).map(|(_, policy)| *policy).max()
    }

    /// The same settings, within the skills and rounds that the run has been limited to. A run that has read
    /// a screen has the rounds of a screen task.
    pub fn within(self, run: &Run) -> Self {
        let works_screen = run.results().any(|result| result.screen().is_some());
        let own = if works_screen { self.screen_rounds } else { self.max_rounds };
        Self { scope: run.scope.clone(), max_rounds: run.max_rounds.unwrap_or(own), ..self }
    }

    pub fn has_in_scope(&self, skill: &str) -> bool {
        self.scope.as_ref().is_none_or(|scope| scope.iter().any(|name| name == skill))
    }

    /// Names a provider's key and consent. The first server on a host has the host's name, and others add their port.
    pub fn server_name(&self, url: &url::Url) -> String {
        let host = url.host_str().unwrap_or_default();
        match self.origins.get(host) {
            Some(first) if *first != url.origin().ascii_serialization() => {
                format!("{host}:{}", url.port_or_known_default().unwrap_or_default())
            }
            _ => host.to_owned(),
        }
    }

    pub fn is_host_claimed(&self, host: &str) -> bool {
        self.origins.contains_key(host)
    }

    pub fn may_share(&self, host: &str, kind: &str) -> bool {
        self.consents
            .get(host)
            .is_some_and(|kinds| kinds.iter().any(|given| fold(given) == kind || fold(given) == "all"))
    }

    /// Whether something resolved or approved at that time may still be acted on.
    pub fn is_fresh(&self, at: Timestamp, now: Timestamp) -> bool {
        now.duration_since(at).unsigned_abs() <= self.approval_lifetime
    }
}

fn read<T: FromSetting>(key: &str, text: &str) -> Result<T, String> {
    T::from_setting(text.trim()).ok_or_else(|| say!("config-wrong-value", key, expected = T::expected(), text))
}

fn family<T: FromSetting>(stored: &BTreeMap<String, String>, prefix: &str) -> Result<BTreeMap<String, T>, String> {
    let members = stored.iter().filter_map(|(key, text)| Some((key.strip_prefix(prefix)?, key, text)));
    members.map(|(name, key, text)| Ok((name.to_owned(), read(key, text)?))).collect()
}

trait FromSetting: Sized {
    fn expected() -> Message;

    fn from_setting(text: &str) -> Option<Self>;
}

macro_rules! from_setting {
    ($($type:ty, $expected:expr, $parse:expr;)+) => {$(
        impl FromSetting for $type {
            fn expected() -> Message {
$expected
}

            fn from_setting(text: &str) -> Option<Self> {
                let parse: fn(&str) -> Option<Self> = $parse;
                parse(text)
            }
        }
    )+};
}

from_setting! {
    String, message!("config-takes-text"), |text| Some(text.to_owned());
    usize, message!("config-takes-count"), |text| fold(text).parse().ok().filter(|number| *number <= 1_000_000);
    u64, message!("config-takes-whole-number"), |text| fold(text).parse().ok();
    f32, message!("config-takes-temperature"), |text| fold(text).parse().ok().filter(|number| (0.0..=2.0).contains(number));
    bool, message!("config-takes-switch"), |text| fold(text).parse().ok();
    Duration, message!("config-takes-seconds"), |text| {
        fold(text).parse().ok().filter(|seconds| (0.001..1e9).contains(seconds)).map(Duration::from_secs_f64)
    };
    Vec<String>, message!("config-takes-list"), |text| {
        Some(text.split([',', '，']).map(str::trim).filter(|item| !item.is_empty()).map(Into::into).collect())
    };
    BaseUrl, message!("config-takes-url"), |text| {
        let text = &narrow(text);
        let is_web = url::Url::parse(text).is_ok_and(|url| ["http", "https"].contains(&url.scheme()));
        (is_web || text.is_empty()).then(|| BaseUrl(text.trim_end_matches('/').to_owned()))
    };
    Policy, one_of(&["always", "ask", "never"]), variant;
    Language, message!("config-takes-language"), |text| {
        // Only the app's screens have other languages; the backend treats them as `system`.
        variant(text).or_else(|| is_language_tag(text).then_some(Language::System))
    };
    Theme, one_of(&["system", "light", "dark"]), variant;
    VoiceRecogniser, one_of(&["system", "whisper"]), variant;
    Trust, one_of(&["trial", "always", "never"]), variant;
    RoutingMode, one_of(&["automatic", "on-device", "remote-first"]), variant;
    EngineKind, one_of(&["llama-cpp", "mistralrs"]), variant;
    Provider, one_of(&["custom", "openai", "anthropic", "gemini", "deepseek", "qwen", "kimi", "openrouter", "ollama", "llama-server", "vllm"]), variant;
    SearchService, one_of(&["wikipedia", "searxng", "brave", "tavily"]), variant;
}

fn is_language_tag(text: &str) -> bool {
    text.parse::<unic_langid::LanguageIdentifier>().is_ok_and(|tag| tag.language.as_str().len() <= 3)
}

fn one_of(values: &[&str]) -> Message {
    let (last, others) = values.split_last().unwrap_or((&"", &[]));
    message!("config-takes-one-of", others = Message::list(others), last)
}

fn variant<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_value(fold(text).into()).ok()
}
