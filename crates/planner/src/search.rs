//! Finds the item that a step means although its words differ.

use atlan_core::{
    journal::event::CallStatus,
    model::prompt::Exchange,
    text::{keywords, overlap},
};
use atlan_parser::{Act, Intent, Source, Step, Tag};
use serde_json::Value;

use super::{
    earlier::{self, Item},
    items::{for_kind, names_an_item},
    reader,
    runner::{Flow, Runner, Stage},
    sources,
    values::joined,
};

/// An item is taken for the one that was named if it is at least this near, and this much nearer than the next.
const NEAR: f32 = 0.75;
const LEAD: f32 = 0.12;

/// Whether the call failed for a reason other than a missing argument or several matches (which carry private marks).
pub fn has_plainly_failed(call: &Exchange) -> bool {
    let result = &call.result;
    result.status == CallStatus::Error && result.marks.private.is_empty() && result.data["missing"].is_null()
}

impl<'a> Runner<'a> {
    /// After a call that may have failed to find what the step names, searches by meaning, and tries once more.
    pub fn by_meaning(&mut self, step: &Step, intent: Intent, tried: &'a Exchange) -> Flow<Option<&'a Exchange>> {
        if let Some(again) = self.recorded(Stage::Again) {
            return Ok(again.first().copied());
        }
        let named = |mark: &&atlan_parser::Mark| match mark.tag {
            Tag::Item => names_an_item(intent) || (intent.does(Act::List) && intent.argument(Tag::Item).is_some()),
            // A number that no contact has may be in a note.
            Tag::Who => !self.is_change(intent),
            tag => matches!(tag, Tag::Anchor | Tag::Ends),
        };
        let marks: Vec<_> =
            step.reading.marks.iter().filter(named).filter(|mark| mark.source == Source::Words).collect();
        let result = &tried.result;
        let is_empty = result.is_ok()
            && result.data["measure"] == 0
            && !self.program.steps.iter().any(super::conditions::is_conditional);
        let ([mark, ..], Some((searcher, search)), true) =
            (&marks[..], self.source(Source::Saved), has_plainly_failed(tried) || is_empty)
        else {
            return Ok(None);
        };
        // For a list argument each mark names its own item, so the marks cannot be joined into one name.
        if marks.len() > 1 && earlier::argument(tried, mark.tag).is_some_and(Value::is_array) {
            return Ok(None);
        }
        let name = &joined(marks.iter().map(|mark| self.program.words(&mark.at)));
        let found = self.call(Stage::Search, search, sources::sought(searcher, search, name, self.prompt))?;
        let mut items = earlier::items_of(found);
        if is_empty {
            // Something that is only like a person's name is of no use.
            items.retain(|item| mark.tag != Tag::Who || overlap(&keywords(name), item.text) > 0);
            return Ok(Some(found).filter(|_| !items.is_empty()));
        }
        let intent_for = |item: &Item<'_>| match mark.tag {
            Tag::Item => for_kind(intent, item.kind),
            _ => item.time().map(|_| intent),
        };
        items.retain(|item| intent_for(item).is_some());
        let nearness = reader::nearness(name, &items.iter().map(|item| item.text).collect::<Vec<_>>())?;
        let mut ranked: Vec<(Item<'_>, f32)> = items.into_iter().zip(nearness).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let rival = ranked.get(1).map_or(0.0, |(_, near)| near + LEAD);
        let Some((item, _)) = ranked.first().filter(|(_, near)| *near >= NEAR.max(rival)) else { return Ok(None) };
        // The skill has matched by all words already, so if this item has them all, it was refused for another reason.
        let has_all = |words: &str, text: &str| overlap(&keywords(words), text) == keywords(words).len();
        let is_own = mark.tag == Tag::Item && intent_for(item).and_then(Intent::skill) == intent.skill();
        let was_seen = is_own && (has_all(name, item.text) || has_all(item.text, name));
        // Where the item's argument also carries the time, a handle would drop that time.
        let drops_time = |own: &Intent| own.argument(Tag::Item).is_some_and(|naming| naming.tags.contains(&Tag::When));
        let own = intent_for(item).filter(|own| !was_seen && (!drops_time(own) || self.is_at_said_time(step, item)));
        let Some((own, tool)) = own.and_then(|own| Some((own, self.tool(own, step).ok()?))) else { return Ok(None) };
        let mut values = self.said(step, own);
        match mark.tag {
            Tag::Item => {
                // A handle names a whole series, so the day that was named goes with the new time.
                let on_day = self.on_named_day(step, item, values.text(Tag::NewWhen)).filter(|_| drops_time(&own));
                values.set(Tag::NewWhen, on_day.or(values.text(Tag::NewWhen)));
                values.name(&[*item]);
            }
            _ => values.set(Tag::When, self.anchored(step, Some(item.handle))),
        }
        self.call(Stage::Again, tool, values.arguments(own, tool, self.prompt.lang)).map(Some)
    }
}
