//! Whether a step is to run: its condition, and the step whose result it needs.

use atlan_core::{
    model::prompt::Exchange,
    say,
    text::{arithmetic, keywords, overlap},
};
use atlan_parser::{Act, Flag, Intent, Source, Step, Tag};
use serde_json::Value;

use super::{
    earlier,
    runner::{Ended, Flow, Runner},
    sums,
};

/// Each is a field of a result's `data.tests`.
const NAMED_TESTS: [Flag; 4] = [Flag::Rain, Flag::Snow, Flag::Sun, Flag::Wind];

const HOTTEST: f64 = 45.0;

pub fn is_conditional(step: &Step) -> bool {
    step.has(Flag::Yes) || step.has(Flag::No)
}

fn is_test(step: &Step) -> bool {
    NAMED_TESTS.into_iter().chain([Flag::Any]).any(|flag| step.has(flag))
        || step.reading.marks.iter().any(|mark| matches!(mark.tag, Tag::Above | Tag::Below | Tag::Claim))
}

/// In "check the weather in Cork, and if it is cold…", the test is on that same forecast.
pub fn with_tests_joined(mut steps: Vec<Step>) -> Vec<Step> {
    steps.dedup_by(|test, lookup| {
        let is_own =
            |tag| test.marks(tag).any(|mark| mark.source == Source::Words) && lookup.marks(tag).next().is_some();
        let is_same =
            test.reading.intent == lookup.reading.intent && ![Tag::Place, Tag::Item, Tag::List].into_iter().any(is_own);
        // The parser may give the test's flag to the look-up too.
        let is_one_test = test.reading.marks.is_empty() && test.flags == lookup.flags;
        let joins = is_same && is_test(test) && (!is_test(lookup) || is_one_test);
        if joins {
            test.flags.retain(|flag| !lookup.has(*flag));
            test.reading.marks.retain(|mark| mark.source == Source::Words && lookup.marks(mark.tag).next().is_none());
            lookup.reading.marks.append(&mut test.reading.marks);
            lookup.flags.append(&mut test.flags);
            lookup.at.end = test.at.end;
        }
        joins
    });
    steps
}

/// In "wake me at 6 unless it rains", the forecast has to come first.
pub fn with_tests_first(mut steps: Vec<Step>) -> Vec<Step> {
    let tests_trail = steps
        .iter()
        .position(is_conditional)
        .zip(steps.iter().position(is_test))
        .is_some_and(|(first, test)| first < test);
    let mut open = 0;
    for place in (0..steps.len()).filter(|_| tests_trail) {
        if is_test(&steps[place]) {
            let first = steps[open..place].iter().position(is_conditional).map_or(place, |first| open + first);
            steps[first..=place].rotate_right(1);
            open = place + 1;
        }
    }
    steps
}

impl<'a> Runner<'a> {
    /// The place of the test that the current step depends on.
    pub fn test_before(&self) -> Option<usize> {
        let before = &self.program.steps[..self.ended.len()];
        // A list can only be tested in one way, so it needs no flag.
        before.iter().rposition(is_test).or_else(|| before.iter().rposition(|step| step.reading.intent.does(Act::List)))
    }

    /// How the step ends, if it is not to run.
    pub fn obstacle(&mut self, step: &Step) -> Flow<Option<Ended<'a>>> {
        let (lang, words) = (self.prompt.lang, self.program.shown(step));
        let has_failed = |ended: &Ended<'_>| match ended {
            Ended::Called(made) => !made.iter().all(|exchange| exchange.result.is_ok()),
            Ended::Unsure(_) => true,
            Ended::Noted(_) | Ended::Withheld(_) => !is_conditional(step),
            Ended::Talk | Ended::Nothing => false,
        };
        let failed = say!(lang, "step-after-failure", words);
        let leans_on_it = step.reading.marks.iter().any(|mark| mark.source == Source::Earlier);
        if self.has_begun() {
            return Ok(None);
        } else if leans_on_it && self.ended.last().is_some_and(has_failed) {
            return Ok(Some(Ended::Noted(failed)));
        } else if !is_conditional(step) {
            return Ok(None);
        }
        let test = self.test_before();
        let verdict = match test.map(|test| (&self.program.steps[test], &self.ended[test])) {
            Some((_, ended)) if has_failed(ended) => return Ok(Some(Ended::Noted(failed))),
            Some((test, Ended::Called(made))) => {
                made.last().copied().map_or(Ok(None), |made| self.holds(test, made, step))?
            }
            _ => None,
        };
        let is_other_branch = |other: &Step| is_conditional(other) && other.has(Flag::Yes) != step.has(Flag::Yes);
        Ok(match verdict {
            Some(holds) if holds == step.has(Flag::Yes) => None,
            // One of "if" and "otherwise" always runs, so the other needs no excuse.
            Some(_) if self.program.steps.iter().any(is_other_branch) => Some(Ended::Nothing),
            Some(_) => Some(Ended::Noted(say!(lang, "step-condition-unmet", words))),
            None => Some(Ended::Noted(say!(lang, "step-condition-unknown", words))),
        })
    }

    /// `None` where the result does not tell.
    fn holds(&mut self, test: &Step, made: &Exchange, step: &Step) -> Flow<Option<bool>> {
        let (data, program) = (&made.result.data, self.program);
        let marked = |tag| test.marks(tag).next().map(|mark| program.words(&mark.at));
        let limit = |tag| {
            marked(tag).map(|words| {
                arithmetic::formula(words).and_then(|signed| signed.parse().ok()).or_else(|| sums::number(words))
            })
        };
        let mut verdicts = Vec::new();
        for (is_above, limit) in [(true, limit(Tag::Above)), (false, limit(Tag::Below))] {
            let Some(limit) = limit else { continue };
            let field = if test.has(Flag::High) || (is_above && !test.has(Flag::Low)) { "high" } else { "low" };
            let number = match data[field].as_f64() {
                // No forecast reaches such a limit in Celsius.
                Some(celsius) if limit > Some(HOTTEST) => Some(celsius * 1.8 + 32.0),
                Some(celsius) => Some(celsius),
                None => self.number_in(made, marked(Tag::Item).unwrap_or(program.words(&test.at)))?,
            };
            verdicts
                .push(number.zip(limit).map(|(number, limit)| if is_above { number > limit } else { number < limit }));
        }
        let named: Option<Vec<bool>> = (NAMED_TESTS.into_iter().filter(|flag| test.has(*flag)))
            .map(|flag| data["tests"][atlan_core::journal::event::name_of(flag)].as_bool())
            .collect();
        if NAMED_TESTS.into_iter().any(|flag| test.has(flag)) {
            verdicts.push(named.map(|each| each.contains(&true)));
        }
        if let Some(claim) = marked(Tag::Claim) {
            verdicts.push(self.supports(&made.result.text, claim)?);
        }
        if verdicts.is_empty() {
            verdicts.push(finds(made, marked(Tag::Item), step.reading.intent));
        }
        Ok(verdicts.into_iter().try_fold(true, |all, verdict| Some(all && verdict?)))
    }
}

/// A skill that cannot search lists everything, so the rows are held against the words here.
fn finds(made: &Exchange, sought: Option<&str>, depending: Intent) -> Option<bool> {
    let (count, mut items) = (made.result.data["measure"].as_u64()?, earlier::items_of(made));
    let was_searched = made.args.as_object()?.values().filter_map(Value::as_str).any(|given| Some(given) == sought);
    let words = sought.filter(|_| !was_searched).map(keywords);
    // Alarms are listed among the reminders, and "if I have none, set an alarm" is about them.
    let is_mixed = |item: &earlier::Item<'_>| item.card["kind"].is_string() && earlier::does(made, Act::List);
    let kind = depending.about().filter(|_| depending.does(Act::Add) && depending.takes(Tag::When) && words.is_none());
    let kind = kind.filter(|kind| items.iter().any(is_mixed) && Intent::that(Act::List, Some(kind)).is_none());
    if words.is_none() && kind.is_none() {
        return Some(count > 0);
    }
    items.retain(|item| kind.is_none_or(|kind| item.kind == kind));
    let is_there =
        items.iter().any(|item| words.as_ref().is_none_or(|words| 2 * overlap(words, item.text) > words.len()));
    (is_there || made.result.data["more"] == 0).then_some(is_there)
}
