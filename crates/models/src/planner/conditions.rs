//! Decides whether a condition holds, given the result before it. Code compares numbers and reads plain denials;
//! the model judges the rest.

use atlan_core::{
    arithmetic,
    phrase::Phrase,
    prompt::{Exchange, Prompt},
    text::{brief, fold, keywords, overlap},
};

use super::{
    found,
    wording::{self, REFERENCES},
};
use crate::engine::{Dialogue, Engine, Outcome};

pub fn holds(condition: &str, before: &Exchange, prompt: &Prompt, engine: &mut dyn Engine) -> Outcome<bool> {
    let mut phrase = Phrase::new(condition);
    phrase.time(&prompt.now);
    phrase.place();
    let claim = phrase
        .rest(&format!("{REFERENCES} 不 没 没有 not no t won isn doesn don aren there forecast expected likely"))
        .join(" ");
    let claim =
        [("wet", "rain"), ("sunny", "clear")].iter().fold(claim, |claim, (word, usual)| claim.replace(word, usual));
    if let Some(verdict) = compared(condition, before, prompt).or_else(|| stated(&claim, before)) {
        return Ok(verdict != wording::is_negated(condition));
    }
    let ask = |facts: &str, claim: &str| format!("Facts: {facts}\nClaim: {claim}");
    let dialogue = Dialogue::new("Say whether the facts support the claim. Answer yes or no.")
        .example(&ask("Oslo, Monday: fog, 1 to 4 °C.", "it is warm"), "no\n")
        .example(&ask("- oat milk\n- rice", "rice is on the list"), "yes\n")
        .example(&ask("Battery 81%. Online.", "the phone is nearly flat"), "no\n")
        .example(&ask("拉萨：晴，9至20°C。", "天气不错"), "yes\n")
        .shared()
        .with("user", &ask(&brief(&before.result.text, 500), &brief(condition, 80)));
    Ok(engine.choose(&dialogue, &["yes\n".into(), "no\n".into()])? == 0)
}

/// "Below 20", against the result's one figure, or against the lowest or highest of a forecast.
fn compared(condition: &str, before: &Exchange, prompt: &Prompt) -> Option<bool> {
    let data = &before.result.data;
    let number = |value: &serde_json::Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    let measure = number(&data["measure"]).or_else(|| number(&data["value"]))?;
    let days = data["days"].as_array().filter(|_| data["now"].is_null());
    let extreme = |name: &str, pick: fn(f64, f64) -> f64| {
        days.into_iter().flatten().filter_map(|day| day[name].as_f64()).fold(measure, pick)
    };
    let (lowest, highest) = (extreme("low", f64::min), extreme("high", f64::max));
    let timeless = found::without(condition, &atlan_when::find_times(condition, &prompt.now));
    let (_, limit) = arithmetic::numbers(&timeless).pop().or_else(|| arithmetic::numbers(condition).pop())?;
    let says = |words| wording::has(words, condition);
    let folded = fold(condition);
    match () {
        () if folded.contains("at least") || says("至少") => Some(highest >= limit),
        () if folded.contains("at most") || says("最多") => Some(highest <= limit),
        // 不到 and 不足 are negations themselves, which the caller turns round.
        () if says("不到 不足") => Some(highest >= limit),
        () if says("below under less lower fewer smaller colder cooler 低于 小于 少于 以下") => {
            Some(lowest < limit)
        }
        () if says("above over more higher greater bigger larger warmer hotter exceeds 高于 大于 多于 超过 以上") => {
            Some(highest > limit)
        }
        () => None,
    }
}

/// Whether the result, or its count of rows, says the claim or denies it in so many words.
fn stated(claim: &str, before: &Exchange) -> Option<bool> {
    let count = before.result.data["more"].is_number().then(|| before.result.data["measure"].as_u64()).flatten();
    match count {
        Some(count) if wording::has("free empty clear 空", claim) => return Some(count == 0),
        Some(count) if claim.is_empty() || wording::has("busy events plans meetings 安排 日程 忙", claim) => {
            return Some(count > 0);
        }
        _ => {}
    }
    let words: Vec<String> = keywords(claim)
        .iter()
        .map(|word| word.trim_end_matches("ing").trim_end_matches(['s', 'y']).to_owned())
        .collect();
    // Each line is a day or a row, and one that says so is enough.
    let verdict = |line: &str| {
        line.split(['.', '。'])
            .rfind(|sentence| !words.is_empty() && overlap(&words, sentence) == words.len())
            .map(|sentence| !wording::is_negated(sentence))
    };
    before.result.text.lines().filter_map(verdict).max()
}
