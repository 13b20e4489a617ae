//! What a step takes from the one before: "the result", "that link", "her", or the same call with one thing changed.

use atlan_core::{
    arguments::{Parameter, Role, parameters, type_of},
    arithmetic, link,
    phrase::{Phrase, groups},
    prompt::{Exchange, Prompt, Tool},
    text::{brief, is_cjk, tokens},
};
use atlan_when::{Grain, Lean};
use serde_json::{Map, Value};

use super::{found, reply, wording};
use crate::engine::{Engine, Outcome};

const NAMED_RESULTS: [&str; 8] =
    ["the result", "the answer", "that result", "that number", "the total", "计算结果", "结果", "答案"];

pub struct Earlier<'a> {
    pub exchange: &'a Exchange,
    /// Its result is material, such as a page, rather than an answer.
    pub needs_digest: bool,
    /// What was said of it, if it is from an earlier turn.
    pub reply: Option<&'a str>,
}

impl Earlier<'_> {
    fn value(&self) -> Option<String> {
        match &self.exchange.result.data["value"] {
            Value::String(text) => Some(text.clone()),
            Value::Null => None,
            other => Some(other.to_string()),
        }
    }

    /// The text with the value in place of "the result".
    pub fn value_into(&self, text: &str) -> String {
        let lower = text.to_ascii_lowercase();
        let place = NAMED_RESULTS.iter().find_map(|words| lower.find(words).map(|start| start..start + words.len()));
        match place.zip(self.value()) {
            Some((place, value)) => format!("{}{value}{}", &text[..place.start], &text[place.end..]),
            None => text.to_owned(),
        }
    }

    /// For a skill that takes a number, any word that points back stands for the earlier one.
    pub fn number_into(&self, clause: &str) -> String {
        let Some(value) = self.value().filter(|value| value.parse::<f64>().is_ok()) else { return clause.to_owned() };
        let named = self.value_into(clause);
        if named != clause || !arithmetic::find(clause).is_empty() {
            return named;
        }
        if let Some(at) = wording::find("it that this 它 这个数 这个", clause)
            .first()
            .filter(|_| !wording::has("is 是", clause) || arithmetic::numbers(clause).len() <= 1)
        {
            return format!("{}{value}{}", &clause[..at.start], &clause[at.end..]);
        }
        let patterns = [
            r"(?:and |now |then )*(?<verb>add|plus|subtract|minus|take away|multiply by|times|divide by) (?<rest>.+)",
            r"再?(?<verb>[加减乘除])(?<rest>.+)",
        ];
        let Some([Some(verb), Some(rest)]) = groups(clause, &patterns, ["verb", "rest"]) else {
            return clause.to_owned();
        };
        let signs = [("add", "plus "), ("subtract", "minus "), ("multiply by", "times "), ("divide by", "divided by ")];
        let sign = signs.iter().find(|(word, _)| verb.eq_ignore_ascii_case(word)).map_or_else(
            || if verb.is_ascii() { format!("{verb} ") } else { verb.clone() },
            |(_, sign)| (*sign).to_owned(),
        );
        format!("{value} {sign}{rest}")
    }

    /// The argument for a parameter that the clause leaves to the earlier step.
    pub fn stand_in(
        &self,
        parameter: &Parameter<'_>,
        prompt: &Prompt,
        engine: &mut dyn Engine,
    ) -> Outcome<Option<Value>> {
        let Exchange { args, result, .. } = self.exchange;
        let is_same_task = self.reply.is_none()
            || wording::has(&format!("{} him her 他 她", wording::REFERENCES), &prompt.current.request);
        let text = match parameter.role() {
            _ if !is_same_task => None,
            Some(Role::Link) => result
                .links
                .first()
                .cloned()
                .or_else(|| link::find_all(&result.text).into_iter().next())
                .or_else(|| args["url"].as_str().map(Into::into)),
            Some(Role::Name) if parameter.name == "to" => {
                ["name", "to"].iter().find_map(|name| args[name].as_str()).map(Into::into)
            }
            Some(Role::Place) => {
                self.value().or_else(|| ["place", "city"].iter().find_map(|name| args[name].as_str()).map(Into::into))
            }
            None if matches!(type_of(parameter.schema), Some("string" | "array")) => {
                Some(match (self.value(), self.reply) {
                    (Some(value), _) if !wording::has(wording::RETELLING, &prompt.current.request) => value,
                    (_, Some(reply)) => reply.to_owned(),
                    _ if self.needs_digest && tokens(&result.text) > reply::SHOWN_WHOLE => {
                        reply::retold(prompt, engine, 0.0, &|_| {})?
                    }
                    _ => ["text", "title"]
                        .iter()
                        .find_map(|name| args[name].as_str())
                        .filter(|_| result.undoable || result.data["text"] == args["text"])
                        .unwrap_or(&result.text)
                        .to_owned(),
                })
            }
            _ => None,
        };
        Ok(text.map(Into::into))
    }

    /// "An hour before", said after one event was found or added, counts from that event.
    pub fn count_from_event(&self, args: &mut Map<String, Value>) -> Option<()> {
        let data = &self.exchange.result.data;
        let event =
            data["events"].as_array().filter(|events| events.len() == 1).map_or(&data["event"], |events| &events[0]);
        let [length] = groups(
            args.get("when")?.as_str()?,
            &[r"(?<length>.+) (?:before|earlier)", r"提?前(?<length>.+)"],
            ["length"],
        )?;
        let start: jiff::civil::DateTime = event["start"].as_str()?.parse().ok()?;
        args.insert("when".into(), start.checked_sub(atlan_when::duration(&length?).ok()?).ok()?.to_string().into())
            .map(drop)
    }

    /// "If it rains tomorrow, remind me at 8" means tomorrow at 8.
    pub fn carry_day(&self, tool: &Tool, args: &mut Map<String, Value>, prompt: &Prompt) {
        let read = |words: &str| atlan_when::resolve(words, &prompt.now, Lean::Future).ok();
        let Some(day) =
            self.exchange.args["when"].as_str().filter(|day| read(day).is_some_and(|time| time.grain == Grain::Days))
        else {
            return;
        };
        for parameter in
            parameters(&tool.schema).filter(|parameter| parameter.required && parameter.role() == Some(Role::When))
        {
            let whole = match args.get(parameter.name).and_then(Value::as_str) {
                Some(own) if read(own).is_some_and(|time| !time.dated) => found::joined(day, own, &prompt.now),
                Some(_) => None,
                None => Some(day.to_owned()),
            };
            args.extend(whole.map(|whole| (parameter.name.to_owned(), whole.into())));
        }
    }
}

/// The last call of the turn before, again: with the answer that it waited for, or as in "and tomorrow?".
pub fn follow_up(prompt: &Prompt, asks_for_skill: bool) -> Option<(&Tool, Map<String, Value>)> {
    let last = prompt.earlier.last()?.exchanges().next_back()?;
    let tool = prompt.tools.iter().find(|tool| tool.spec.name == last.skill)?;
    let (request, mut args) = (prompt.current.request.trim(), last.args.as_object()?.clone());
    let all: Vec<Parameter<'_>> = parameters(&tool.schema).collect();
    let times = found::in_clause(request, &all, &prompt.now, &[]);
    let rest = found::without(request, &times.used);

    if let Some(missing) = last.result.data["missing"].as_str() {
        let wanted = all.iter().find(|parameter| parameter.name == missing)?;
        let answer = match found::is_for_code(wanted) {
            true => times.args.values().next().filter(|_| !asks_for_skill || !wording::has_content(&rest))?.clone(),
            false
                if asks_for_skill && !atlan_core::places::is_known(request)
                    || wording::has("cancel no nevermind mind 算了 不用 取消", request) =>
            {
                return None;
            }
            false => Phrase::cut(request, 0..0).trim_start_matches("in ").into(),
        };
        args.insert(missing.to_owned(), answer);
        return Some((tool, args));
    }

    let frames = [
        r"(?:and |ok |okay )?(?:what|how) about (?<new>.+)",
        r"(?:and|same) (?<new>.+)",
        r"那么?(?<new>.+?)呢?",
        r"(?<new>.+)呢",
    ];
    let is_paging = wording::has("next more continue 下一页 继续", request)
        && Phrase::new(request).only("next more page go continue 下一页 继续").is_some();
    if let Some(page) = all.iter().find(|parameter| is_paging && parameter.role() == Some(Role::Page)) {
        args.insert(page.name.to_owned(), (last.args[page.name].as_u64().unwrap_or(1) + 1).into());
        return Some((tool, args));
    }
    let [new] = groups(request, &frames, ["new"]).filter(|_| !tool.spec.effect.changes_something())?;
    let new = new?;
    let changed = found::in_clause(&new, &all, &prompt.now, &[]);
    let rest = found::without(&new, &changed.used);
    let mut phrase = Phrase::new(&rest);
    let number =
        arithmetic::numbers(&rest).pop().zip(all.iter().find(|parameter| type_of(parameter.schema) == Some("number")));
    args.extend(
        number.map(|((at, number), parameter)| (phrase.claim(at), (parameter.name.to_owned(), number.into())).1),
    );
    let mut words = phrase.rest("");
    // A Chinese name may hold characters that elsewhere only frame a request, as 上海 does.
    if let [name] = &mut words[..]
        && name.contains(is_cjk)
    {
        *name = Phrase::new(&rest).place().flatten().unwrap_or(rest.trim_matches([' ', '在', '的', '，']));
    }
    match words[..] {
        [] if new == rest && args == *last.args.as_object()? => return None,
        [] => {}
        [name] if tokens(name) <= 8 && (!asks_for_skill || atlan_core::places::is_known(name)) => {
            let last_named = all.iter().rfind(|parameter| matches!(parameter.role(), Some(Role::Place | Role::Name)));
            args.insert(
                last_named.or(all.iter().find(|parameter| parameter.role().is_none()))?.name.to_owned(),
                brief(name, 20).into(),
            );
        }
        _ => return None,
    }
    args.extend(changed.args);
    Some((tool, args))
}
