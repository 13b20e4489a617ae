//! Turns a provider's refusal into one sentence with the way out.

use std::time::Duration;

use atlan_core::{model::ModelError, text::brief};
use jiff::Timestamp;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use serde_json::Value;

use super::Remote;

const OVERFLOW: [&str; 9] = [
    "context_length_exceeded",
    "exceed_context_size",
    "prompt is too long",
    "input token count",
    "maximum context length",
    "context window",
    "exceeded model token limit",
    "range of input length",
    "exceeds the available context",
];

pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    let until_date = || {
        Some(jiff::fmt::rfc2822::parse(text).ok()?.timestamp().duration_since(Timestamp::now()).as_secs_f64().max(0.0))
    };
    Duration::try_from_secs_f64(text.parse().ok().or_else(until_date)?).ok()
}

impl Remote {
    pub(super) fn unreachable(&self, error: &reqwest::Error) -> ModelError {
        match error.is_builder() {
            true => {
                ModelError::Lasting("The key holds characters that no key can; paste it again, then resume.".into())
            }
            false => ModelError::passing(format!(
                "{} cannot be reached; check the network and that the server is running, then resume.",
                self.endpoint.host()
            )),
        }
    }

    pub(super) fn refusal(&self, status: u16, body: &Value, retry_after: Option<Duration>) -> ModelError {
        let (host, model) = (self.endpoint.host(), &self.endpoint.model);
        let body = body.get(0).unwrap_or(body);
        let all = body.to_string().to_lowercase();
        let said = [&body["error"]["message"], &body["error"], &body["message"], body]
            .into_iter()
            .find_map(Value::as_str)
            .unwrap_or("no reason given");
        let said =
            brief(self.key.as_ref().map_or(said.to_owned(), |key| said.replace(key, "…")).trim_end_matches('.'), 60);
        match status {
            _ if status == 413 || OVERFLOW.iter().any(|phrase| all.contains(phrase)) => ModelError::Overflow,
            _ if status == 402 || all.contains("insufficient_quota") => {
                ModelError::Lasting(format!("The account at {host} has no credit left; top it up, then resume."))
            }
            _ if matches!(status, 401 | 403) || all.contains("api key not valid") => ModelError::Lasting(format!(
                "{host} refused the key; set the right one in ATLAN_API_KEY or with `atlan key set`, then resume."
            )),
            404 => {
                ModelError::Lasting(format!("{host} has no model \"{model}\" at that URL; check both, then resume."))
            }
            408 | 429 | 500.. => ModelError::Passing {
                message: format!("{host} is busy or failing (status {status}: {said}); wait a moment, then resume."),
                retry_after,
            },
            _ => ModelError::Lasting(format!(
                "{host} refused the request (status {status}: {said}); check the model's settings, then resume."
            )),
        }
    }
}
