//! Makes a step's call, for the items that it names, the one just spoken of, or all that fit.

use atlan_core::{
    model::{
        Completion,
        prompt::{Exchange, Tool},
    },
    say,
    text::{
        keywords, link,
        message::{join, worded},
        overlap, rewording,
    },
};
use atlan_parser::{Act, Flag, Intent, Source, Step, Tag};
use serde_json::json;

use super::{
    earlier::{self, Item},
    framing, program,
    runner::{Args, Ended, Flow, Halt, Runner, Stage},
    values::Values,
};

pub fn names_an_item(intent: Intent) -> bool {
    matches!(intent.act(), Some(Act::Change | Act::Adjust | Act::Skip | Act::Finish | Act::Remove))
}

/// The intent that does the same to an item of this kind.
pub fn for_kind(intent: Intent, kind: &str) -> Option<Intent> {
    // A reminder has no tick of its own: one that is done skips its next time.
    let act = if intent.does(Act::Finish) { Some(Act::Skip) } else { intent.act() };
    // A fact has no skill that changes it: a new one replaces it.
    let replacing =
        || Intent::that(Act::Add, Some(kind)).filter(|own| intent.does(Act::Change) && is_replaceable(*own));
    if intent.about() == Some(kind) { Some(intent) } else { Intent::that(act?, Some(kind)).or_else(replacing) }
}

fn is_replaceable(adding: Intent) -> bool {
    adding.argument(Tag::Item).is_some() && !adding.takes(Tag::Item)
}

impl<'a> Runner<'a> {
    pub fn act(&mut self, step: &Step) -> Flow<Ended<'a>> {
        let Some((intent, meant)) = self.target(step) else { return self.unnamed(step) };
        let tool = match self.tool(intent, step) {
            Ok(tool) => tool,
            Err(ended) => return Ok(ended),
        };
        let made = match self.recorded(Stage::Call) {
            Some(made) => made,
            None => return self.first_call(step, intent, tool, &meant),
        };
        let [only] = made[..] else { return Ok(Ended::Called(made)) };
        let last = self.by_meaning(step, intent, only)?.unwrap_or(only);
        self.with_event_reminders(last)
    }

    /// Shows the items that the user could mean, if the step tells their kind.
    fn unnamed(&self, step: &Step) -> Flow<Ended<'a>> {
        let lang = self.prompt.lang;
        let question = say!(lang, "step-item-unknown");
        let Some((lister, tool)) = self.lister(step.reading.intent) else { return Ok(Ended::Noted(question)) };
        let listed = self.call(Stage::List, tool, self.said(step, lister).arguments(lister, tool, lang))?;
        Ok(Ended::Noted(join([&question, &listed.result.text], "\n")))
    }

    /// Alarms and timers are listed with the reminders, whose skills they share.
    fn lister(&self, intent: Intent) -> Option<(Intent, &'a Tool)> {
        let kinds = [Some(intent), intent.skill().and_then(Intent::of_skill)].map(|own| own.and_then(Intent::about));
        let lister = kinds.into_iter().find_map(|kind| Intent::that(Act::List, kind))?;
        Some((lister, program::tool_for(lister, &self.prompt.tools)?))
    }

    /// Halts with the step's call. It returns `Ok` only if the step ends without a new call.
    fn first_call(&mut self, step: &Step, intent: Intent, tool: &Tool, meant: &[Item<'_>]) -> Flow<Ended<'a>> {
        if let Some(calls) = self.reading_all_attachments(step, intent) {
            return Err(Halt::Call(calls));
        }
        let mut values = match self.values(step, intent)? {
            Ok(values) => values,
            Err(ended) => return Ok(ended),
        };
        values.name(meant);
        let mut each = vec![values.arguments(intent, tool, self.prompt.lang)];
        let mut for_each = |items: &[Item<'_>], values: &mut Values| {
            // "All" meant every item, not each one's series.
            values.remove(Tag::Scope);
            let for_item = |item: &Item<'_>| {
                values.name(&[*item]);
                values.arguments(intent, tool, self.prompt.lang)
            };
            each = items.iter().map(for_item).collect();
        };
        let takes_several =
            intent.argument(Tag::Item).is_some_and(|own| tool.schema["properties"][own.name]["type"] == "array");
        let (has_exceptions, whole_list) = (self.names_exceptions(step, intent), self.whole_list(step, intent, meant));
        if let Some((lister, listing)) = self.lister(intent).filter(|_| has_exceptions || whole_list.is_some()) {
            values.set(Tag::List, values.text(Tag::List).or(whole_list));
            let listed = self.call(Stage::List, listing, values.arguments(lister, listing, self.prompt.lang))?;
            let all = earlier::items_of(listed);
            let others = if has_exceptions { self.all_but_named(step, all) } else { all };
            if others.is_empty() || listed.result.data["more"] != 0 {
                return Ok(self.which_of(listed, others.len()));
            }
            values.name(&others);
            each = vec![values.arguments(intent, tool, self.prompt.lang)];
        } else if let Some(listed) = self.listed_first(step, intent, &values)? {
            let mut items = earlier::items_of(listed);
            let words = keywords(&values.text(Tag::Item).unwrap_or_default());
            items.retain(|item| Some(item.kind) == intent.about() && overlap(&words, item.text) == words.len());
            if items.is_empty() || (items.len() > 1 && !(step.has(Flag::All) && intent.does(Act::Remove))) {
                return Ok(self.which_of(listed, items.len()));
            }
            for_each(&items, &mut values);
        } else if meant.len() > 1 && !takes_several {
            for_each(meant, &mut values);
        } else if let Some(times) =
            values.text(Tag::When).filter(|_| intent.does(Act::Add)).and_then(|when| self.each_time(&when))
        {
            let at_time = |time| {
                values.set(Tag::When, [time]);
                values.arguments(intent, tool, self.prompt.lang)
            };
            each = times.into_iter().map(at_time).collect();
        }
        // The loop ends a run that repeats a look-up, so the earlier result is used. A change in between can outdate only
        // the user's own data.
        let is_same = |last: &&Exchange| last.skill == tool.spec.name && last.args.as_object() == each.first();
        let of_this_run = self.prompt.current.exchanges().filter(|_| tool.spec.private.is_none());
        let known = self.earlier().take(1).chain(of_this_run).find(is_same);
        if let Some(known) = known.filter(|_| !self.ended.is_empty() && !self.is_change(intent)) {
            return Ok(Ended::Called(vec![known]));
        }
        Err(Halt::Call(self.workers(step, tool).unwrap_or_else(|| self.decision(Stage::Call, tool, each))))
    }

    /// The call that the words alone give, with nothing looked up.
    pub fn as_said(&self, step: &Step) -> Option<(&'a Tool, Intent, Args)> {
        let (intent, meant) = self.target(step)?;
        let (tool, mut values) = (self.tool(intent, step).ok()?, self.said(step, intent));
        values.name(&meant);
        // A choice is called without the request, from which the skill would tell the part that changes.
        if let [item] = meant[..] {
            let tag = if is_replaceable(intent) && intent.does(Act::Add) { Tag::Text } else { Tag::NewText };
            let whole = if intent.takes(Tag::NewList) { rewording::whole_entry } else { rewording::whole };
            values.set(tag, values.text(tag).map(|new| whole(item.text, new, &self.program.text)));
        }
        Some((tool, intent, values.arguments(intent, tool, self.prompt.lang)))
    }

    /// The intent to carry out, and the items that the step only points at.
    fn target(&self, step: &Step) -> Option<(Intent, Vec<Item<'a>>)> {
        let intent = self.for_attachment(step);
        let points = step.marks(Tag::Item).any(|mark| mark.source == Source::Earlier);
        let is_named = step.reading.marks.iter().any(|mark| {
            mark.source != Source::Earlier
                && (mark.tag == Tag::Item || (!points && matches!(mark.tag, Tag::When | Tag::List)))
        });
        if !names_an_item(intent) || (intent.skill().is_some() && (is_named || (step.has(Flag::All) && !points))) {
            return Some((intent, Vec::new()));
        }
        let items = self.referents(step);
        // "Cancel the alarm" is not about the event just added, but "cancel it" is.
        // But "it's 20 now" reads alike for a fact, a memo and a list's item.
        let names_kind = framing::has(&self.unmarked_words(step, &step.at), "note memo list item 备忘 笔记 清单 待办");
        let is_reworded =
            intent.does(Act::Change) && !intent.takes(Tag::When) && intent.takes(Tag::NewText) && !names_kind;
        let fits = |item: &&Item<'_>| {
            points
                || intent.about().is_none_or(|about| about == item.kind)
                || (is_reworded && item.time().is_none())
                || (intent.does(Act::Finish) && item.kind == "reminder")
        };
        match items.first().filter(fits).and_then(|item| for_kind(intent, item.kind)) {
            Some(own) => {
                let were_just_added = self.earlier().next().is_some_and(|last| earlier::does(last, Act::Add));
                let is_clear =
                    items.len() == 1 || (!intent.does(Act::Change) && (were_just_added || step.has(Flag::All)));
                Some((own, items)).filter(|_| is_clear)
            }
            // With no word for its kind either, "take it off the list" would clear the list.
            None if points && step.marks(Tag::When).next().is_none() => {
                intent.argument(Tag::Item).filter(|naming| naming.word.is_some()).map(|_| (intent, Vec::new()))
            }
            None => intent.skill().map(|_| (intent, Vec::new())),
        }
    }

    /// "Clear tomorrow" and "move my 3 o'clock" name no item, so the items are listed first.
    fn listed_first(&self, step: &Step, intent: Intent, values: &Values) -> Flow<Option<&'a Exchange>> {
        let Some(naming) = intent.argument(Tag::Item).filter(|_| names_an_item(intent)) else { return Ok(None) };
        let takes_time = naming.tags.contains(&Tag::When);
        let is_wanted = match takes_time {
            true => step.has(Flag::All) && intent.does(Act::Remove) && !values.is_handle(),
            false => values.text(Tag::Item).is_none() && values.text(Tag::When).is_some(),
        };
        let Some((lister, tool)) = self.lister(intent).filter(|_| is_wanted) else { return Ok(None) };
        self.call(Stage::List, tool, values.arguments(lister, tool, self.prompt.lang)).map(Some)
    }

    fn which_of(&self, listed: &'a Exchange, fitting: usize) -> Ended<'a> {
        let (lang, rows) = (self.prompt.lang, &listed.result.text);
        match fitting {
            _ if !listed.result.is_ok() => Ended::Called(vec![listed]),
            0 => Ended::Noted(say!(lang, "step-no-item-fits", rows = worded(rows))),
            _ => Ended::Noted(say!(lang, "step-several-fit", rows = worded(rows))),
        }
    }

    /// One page fills a small model's context, so each of several gets a worker.
    fn workers(&self, step: &Step, tool: &Tool) -> Option<Box<Completion>> {
        let (words, intent) = (self.program.words(&step.at), Intent::that(Act::Delegate, None)?);
        let links = Some(link::find_all(words)).filter(|links| links.len() > 1 && tool.spec.needs_digest)?;
        let (before, after) = (words.split_once(links.first()?)?.0, words.rsplit_once(links.last()?)?.1);
        let (task, skills) = (intent.argument(Tag::Text)?.name, intent.argument(Tag::Item)?.name);
        let worker = |link| {
            Args::from_iter([
                (task.into(), json!(format!("{before}{link}{after}"))),
                (skills.into(), json!([tool.spec.name])),
            ])
        };
        Some(self.decision(
            Stage::Call,
            program::tool_for(intent, &self.prompt.tools)?,
            links.iter().map(worker).collect(),
        ))
    }
}
