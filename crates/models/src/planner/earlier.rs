//! What a step takes from the one before: "the result", "that link", "her", or the same call with one thing changed.

use atlan_core::{
    arguments::{Parameter, Role, parameters, type_of},
    arithmetic, link,
    phrase::{Phrase, groups},
    prompt::{Exchange, Prompt, Tool},
    text::{brief, contains_words, is_cjk, keywords, overlap, tokens},
};
use atlan_when::{Grain, Lean};
use serde_json::{Map, Value};

use super::{corrections, fill::LIST, found, reply, wording};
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
            // Chinese leaves out an object that is understood.
            || wording::has(&format!("{} him her 他 她 记到 存到 记下来 存下来 复制", wording::REFERENCES), &prompt.current.request);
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

    /// The event that was added, or the one found that the request names best.
    fn event(&self, prompt: &Prompt) -> &Value {
        let data = &self.exchange.result.data;
        let said: Vec<String> = prompt
            .earlier
            .last()
            .into_iter()
            .chain([&prompt.current])
            .flat_map(|turn| keywords(&turn.request))
            .collect();
        let fit = |event: &&Value| overlap(&said, event["title"].as_str().unwrap_or_default());
        match data["events"].as_array().map(Vec::as_slice) {
            Some([only]) => only,
            Some(events) => events.iter().rev().max_by_key(fit).filter(|best| fit(best) > 0).unwrap_or(&Value::Null),
            None => &data["event"],
        }
    }

    /// The clause with the time in place of "an hour before", which counts from an event.
    pub fn time_into(&self, clause: &str, prompt: &Prompt) -> Option<String> {
        let start: jiff::civil::DateTime = self.event(prompt)["start"].as_str()?.parse().ok()?;
        atlan_when::find_durations(clause).into_iter().find_map(|at| {
            let (before, after) = (&clause[..at.start], &clause[at.end..]);
            let marks =
                [" before it starts", " before that", " before it", " beforehand", " before", " earlier", " early"];
            let (before, after) = match marks.iter().find_map(|mark| after.strip_prefix(mark)) {
                Some(after) => (before.trim_end_matches("for "), after),
                None => (before.strip_suffix("提前")?, after),
            };
            let time = start.checked_sub(atlan_when::duration(&clause[at]).ok()?).ok()?;
            Some(match before.ends_with(is_cjk) || after.starts_with(is_cjk) {
                true => format!("{before}{}{after}", time.strftime("%Y年%-m月%-d日%H:%M")),
                false => format!("{before}on {}{after}", time.strftime("%-d %B %Y at %H:%M")),
            })
        })
    }

    /// "Take jam off the shopping list and add rice" is about one list.
    pub fn carry_list(&self, tool: &Tool, clause: &str, args: &mut Map<String, Value>) {
        let is_open = self.reply.is_none()
            && parameters(&tool.schema).any(|parameter| parameter.name == LIST)
            && !wording::has("list todo to-do task tasks 清单 列表 待办 任务", clause);
        if let Some(list) = self.exchange.args.get(LIST).filter(|_| is_open) {
            args.entry(LIST).or_insert_with(|| list.clone());
        }
    }

    /// "If it rains tomorrow, remind me at 8" means tomorrow at 8.
    pub fn carry_day(&self, tool: &Tool, args: &mut Map<String, Value>, prompt: &Prompt) {
        let read = |words: &str| atlan_when::resolve(words, &prompt.now, Lean::Future).ok();
        let Some((words, time)) = self.exchange.args["when"].as_str().and_then(|words| Some((words, read(words)?)))
        else {
            return;
        };
        let date = time.start.strftime(if words.contains(is_cjk) { "%-m月%-d日" } else { "%-d %B" }).to_string();
        let day = if time.grain == Grain::Days { words } else { &date };
        for parameter in
            parameters(&tool.schema).filter(|parameter| parameter.required && parameter.role() == Some(Role::When))
        {
            let whole = match args.get(parameter.name).and_then(Value::as_str) {
                Some(own) if read(own).is_some_and(|time| !time.dated) => found::joined(day, own, &prompt.now),
                Some(_) => None,
                None => Some(words.to_owned()),
            };
            args.extend(whole.map(|whole| (parameter.name.to_owned(), whole.into())));
        }
    }
}

pub fn means_same_day(clause: &str) -> bool {
    ["that day", "same day", "that morning", "that evening", "for then", "那天", "当天", "同一天"]
        .iter()
        .any(|words| contains_words(clause, words))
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
    let new = groups(request, &frames, ["new"]).and_then(|[new]| new).or_else(|| corrections::replacement(request));
    let new = new.filter(|_| !tool.spec.effect.changes_something())?;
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
