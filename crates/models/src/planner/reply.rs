//! The final answer. Results that are answers already are shown as they are, because a small model garbles figures.

use atlan_core::{
    closing,
    lang::Lang,
    phrase::groups,
    prompt::{Exchange, Prompt},
    text::{brief, keywords, overlap, tokens},
    tr,
};

use super::wording::{self, RETELLING};
use crate::engine::{Dialogue, Engine, Outcome, Writing};

/// Material of up to this many tokens is shown rather than retold.
pub const SHOWN_WHOLE: usize = 80;
const ANSWER_TOKENS: usize = 300;
const DIGEST_TOKENS: usize = 160;

pub fn needs_digest(exchange: &Exchange, prompt: &Prompt) -> bool {
    exchange.result.is_ok()
        && prompt.tools.iter().any(|tool| tool.spec.name == exchange.skill && tool.spec.needs_digest)
}

/// `notes` say which steps were left out, and why.
pub fn answer(
    prompt: &Prompt,
    notes: Vec<String>,
    engine: &mut dyn Engine,
    temperature: f32,
    sink: &dyn Fn(&str),
) -> Outcome<String> {
    let exchanges: Vec<&Exchange> = prompt.current.exchanges().collect();
    let Some((last, before)) = exchanges.split_last() else {
        return if notes.is_empty() { talk(prompt, engine, temperature, sink) } else { Ok(notes.join("\n")) };
    };
    let mut lines: Vec<String> = before
        .iter()
        .filter(|exchange| !needs_digest(exchange, prompt))
        .map(|exchange| exchange.result.text.clone())
        .collect();
    let is_long = tokens(&last.result.text) > SHOWN_WHOLE;
    if needs_digest(last, prompt) && (is_long || wording::has(RETELLING, &prompt.current.request)) {
        lines.iter().for_each(|line| sink(&format!("{line}\n\n")));
        lines.push(retold(prompt, engine, temperature, sink)?);
        // The answer covers only what the model was shown, and has to say so.
        lines.extend(
            last.result
                .text
                .lines()
                .filter(|line| line.starts_with("[Cut here") || line.starts_with("[此处截断"))
                .map(Into::into)
                .take(1),
        );
    } else {
        lines.push(last.result.text.clone());
    }
    Ok([lines, notes].concat().join("\n\n"))
}

/// An answer from the latest material.
pub fn retold(prompt: &Prompt, engine: &mut dyn Engine, temperature: f32, sink: &dyn Fn(&str)) -> Outcome<String> {
    let material = prompt
        .current
        .exchanges()
        .rfind(|exchange| needs_digest(exchange, prompt))
        .map_or("", |exchange| &exchange.result.text);
    let language = if prompt.lang == Lang::Zh { " Answer in Chinese." } else { "" };
    let dialogue = Dialogue::new("The user's link, file or search has been opened for you, and its text is given. Answer from that text in a few sentences.")
        .with("user", &format!("Text:\n{material}\n\nRequest: {}{language}", brief(&prompt.current.request, 120)));
    Ok(engine
        .write(&dialogue, Writing { max_tokens: DIGEST_TOKENS, one_line: false, temperature }, sink)?
        .trim()
        .to_owned())
}

fn talk(prompt: &Prompt, engine: &mut dyn Engine, temperature: f32, sink: &dyn Fn(&str)) -> Outcome<String> {
    let role = "You are Atlan, an assistant on the user's phone. Answer briefly, in the user's language. \
        You cannot control devices, play media, book or pay; if asked to, say that you cannot.";
    let mut dialogue = Dialogue::new(&format!("{role}\n{}", prompt.background()));
    for turn in &prompt.earlier {
        let results = || turn.exchanges().map(|exchange| exchange.result.text.as_str()).collect::<Vec<_>>().join("\n");
        dialogue = dialogue.example(&turn.request, &turn.reply.clone().unwrap_or_else(results));
    }
    let writing = Writing { max_tokens: ANSWER_TOKENS, one_line: false, temperature };
    // A small model overlooks what stands far from the question.
    let (request, topic) = (&prompt.current.request, keywords(&prompt.current.request));
    let recalled = prompt.summary.lines().max_by_key(|line| overlap(&topic, line));
    let message = recalled.filter(|line| overlap(&topic, line) >= 2).map_or_else(
        || request.clone(),
        |line| format!("From our earlier conversation:\n{line}\n\nUsing that, answer: {request}"),
    );
    let text = engine.write(&dialogue.with("user", &message), writing, sink)?.trim().to_owned();
    Ok(if claims_a_change(&text) {
        closing::with_nothing_done(&text, prompt.lang)
    } else if has_own_figures(&text, prompt) {
        tr!(
            prompt.lang,
            "{text}\n\n(These figures are the model's own; they were not looked up or worked out.)",
            "{text}\n\n（这些数字由模型给出，未经查询或计算。）"
        )
    } else {
        text
    })
}

/// Chat can look just like the result of a skill, with a figure that nothing gave.
fn has_own_figures(text: &str, prompt: &Prompt) -> bool {
    let turns = prompt.earlier.iter().chain([&prompt.current]);
    let known = turns.fold(prompt.background(), |known, turn| {
        format!("{known} {} {}", turn.request, turn.reply.as_deref().unwrap_or_default())
    });
    text.split(|c: char| !c.is_ascii_digit()).any(|figure| figure.len() > 1 && !known.contains(figure))
}

/// A small model likes to say that it has done what it was asked.
fn claims_a_change(text: &str) -> bool {
    let claim = r"(?s).*(?:\b(?:I|we)(?:'ve|'ll| have| will)? (?:now )?(?:add|set|sav|schedul|creat|sen[dt]|remov|delet|cancel|mov|chang|book|remind)|(?:(?:has|have) been|^(?:timer|alarm|reminder|event)) (?:added|set|saved|scheduled|sent|cancel|delet|remov|mov|chang)|^(?:added|saved|cancelled|removed|deleted|changed|ticked|copied) |已经?(?:[为帮][你您])?(?:设置|添加|保存|安排|删除|取消|发送)).*";
    groups(text, &[claim], []).is_some()
}
