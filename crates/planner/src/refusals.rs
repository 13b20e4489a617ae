//! A call that the user turned down is made again with their correction.

use atlan_core::{gate::Cause, model::prompt::Exchange, text::rewording};
use atlan_parser::{Act, Flag, Intent, Source, Step, Tag};
use serde_json::json;

use super::{
    earlier,
    runner::{Ended, Flow, Runner, Stage, given},
    times::as_one,
};

pub fn was_declined(call: &Exchange) -> bool {
    call.result.data["cause"] == json!(Cause::Declined)
}

impl<'a> Runner<'a> {
    /// The call with which the last turn ended, if the user declined it and the step changes it without naming another.
    pub fn corrected_call(&self, step: &Step) -> Option<&'a Exchange> {
        let naming = step.marks(Tag::Item).chain(step.marks(Tag::When));
        let is_unnamed = { naming }.all(|mark| mark.source == Source::Earlier) && !step.has(Flag::First);
        let last = self.prompt.earlier.last()?.exchanges().next_back().filter(|last| was_declined(last))?;
        let kind = Intent::of_skill(&last.skill)?.about();
        let is_of_its_kind = step.reading.intent.about().is_none_or(|about| Some(about) == kind);
        (step.reading.intent.does(Act::Change) && is_unnamed && is_of_its_kind && self.ended.is_empty()).then_some(last)
    }

    pub fn by_correcting(&self, step: &Step) -> Flow<Option<Ended<'a>>> {
        let call = || {
            let last = self.corrected_call(step)?;
            let intent = Intent::of_skill(&last.skill)?;
            let (said, mut args) = (self.said(step, step.reading.intent), given(&last.args));
            let adds = intent.does(Act::Add);
            let pick = |own, new| if adds { own } else { new };
            let old = |tag| earlier::argument(last, tag).and_then(|value| value.as_str());
            let time = said.text(Tag::NewWhen).map(|new| {
                match old(pick(Tag::When, Tag::NewWhen))
                    .filter(|old| adds || self.moment(old).is_some_and(|at| at.dated))
                {
                    Some(old) => self.with_the_rest_of(old, &new).unwrap_or(new),
                    None => new,
                }
            });
            let text = said.text(Tag::NewText).map(|new| match old(Tag::Text).filter(|_| adds) {
                Some(old) => rewording::whole(old, new, &self.program.text),
                None => new,
            });
            for (tag, value) in [
                (pick(Tag::When, Tag::NewWhen), time),
                (pick(Tag::Text, Tag::NewText), text),
                (pick(Tag::List, Tag::NewList), said.text(Tag::NewList)),
                (Tag::Place, said.text(Tag::Place)),
                (Tag::Duration, said.text(Tag::Duration)),
            ] {
                args.extend(intent.argument(tag).zip(value).map(|(own, value)| (own.name.into(), value.into())));
            }
            (args != given(&last.args)).then_some((self.tool(intent, step).ok()?, args))
        };
        let Some((tool, args)) = call() else { return Ok(None) };
        Ok(Some(Ended::Called(vec![self.call(Stage::Call, tool, args)?])))
    }

    /// A new time, with the half of the day, the day, the hour or the repetition that it leaves out.
    fn with_the_rest_of(&self, old: &str, new: &str) -> Option<String> {
        let (now, before) = (&self.prompt.now, self.moment(old)?);
        let hour = self.nearest_hour(&before, new);
        let repeated = || {
            let repetition = atlan_when::find_recurrences(old).pop()?;
            as_one(&[&old[repetition], hour.as_deref()?], now)
        };
        repeated()
            .or_else(|| self.on_day_of(&before.start.date().to_string(), hour.as_deref()?))
            .or_else(|| self.at_hour_of(&before, new))
            .or_else(|| as_one(&[old, new], now))
    }
}
