//! The final answer. Results that are answers already are shown as they are, because a small model garbles figures.

use atlan_core::{
    gate::provenance::GUESS,
    model::{Completion, prompt::Exchange},
    say,
    text::{message::join, tokens},
};
use atlan_parser::{Intent, Source, Step, Tag};
use serde_json::{Value, json};

use super::{
    Help, conditions,
    doubt::{self, Choice},
    reader, refusals,
    runner::{Ended, Runner},
    writer,
};
use atlan_engine::Outcome;

/// The field of a reply's echo that names the skills that were asked for, and may not be used.
pub const WITHHELD: &str = "withheld";
/// Material of up to this many tokens is shown rather than retold, unless it is a page or a file.
pub const SHOWN_WHOLE: usize = 80;

impl Runner<'_> {
    pub fn reply(&mut self, sink: &dyn Fn(&str)) -> Outcome<Completion> {
        let (ended, steps) = (std::mem::take(&mut self.ended), &self.program.steps);
        let lang = self.prompt.lang;
        let offered = |ended: &Ended<'_>| match ended {
            Ended::Unsure(choices) => choices.clone(),
            Ended::Called(made) => made.iter().flat_map(|made| Choice::to_tidy(made, lang)).collect(),
            _ => Vec::new(),
        };
        let choices: Vec<Choice> = ended.iter().flat_map(offered).collect();
        let mut echo = if choices.is_empty() { Value::Null } else { json!({ "choices": choices }) };
        let withheld = ended
            .iter()
            .filter_map(|ended| if let Ended::Withheld((tool, _)) = ended { Some(tool.spec.name) } else { None });
        if let withheld @ [_, ..] = Vec::from_iter(withheld).as_slice() {
            echo[WITHHELD] = json!(withheld);
        }
        if self.prompt.calls_only {
            return Ok(Completion { echo, ..Completion::default() });
        }
        let (mut lines, mut shown) = (Vec::<String>::new(), 0);
        // The model's text is streamed, so the lines before it have to be sent first.
        let mut catch_up = |lines: &[String]| {
            lines[shown..].iter().for_each(|line| sink(&format!("{line}\n\n")));
            shown = lines.len() + 1;
        };
        let uses_last = |next: &Step| {
            conditions::is_conditional(next) || next.reading.marks.iter().any(|mark| mark.source == Source::Earlier)
        };
        for (place, one) in ended.iter().enumerate() {
            let words = steps.get(place).filter(|_| ended.len() > 1).map(|step| self.program.words(&step.at));
            let words = words.unwrap_or(&self.prompt.current.request);
            let was_used = place + 1 < ended.len() && steps.get(place + 1).is_some_and(uses_last);
            match one {
                Ended::Called(made) => {
                    let is_sum_in_doubt =
                        steps.get(place).zip(made.last()).is_some_and(|(step, made)| self.is_sum_in_doubt(step, made));
                    for exchange in made {
                        if refusals::was_declined(exchange) && self.was_guessed(exchange) {
                            lines.push(say!(lang, "step-guess-declined"));
                        } else if !self.is_material(exchange) || (!was_used && self.is_shown_whole(exchange)) {
                            lines.push(exchange.result.text.clone());
                        } else if !was_used {
                            catch_up(&lines);
                            lines.push(self.answer_from(&reader::material(exchange), words, sink)?);
                            // The answer covers only what the model was shown, and has to say so.
                            let data = &exchange.result.data;
                            let is_cut = data["page"].as_u64() < data["pages"].as_u64();
                            lines.extend(exchange.result.text.lines().next_back().filter(|_| is_cut).map(Into::into));
                        }
                    }
                    lines.extend(is_sum_in_doubt.then(|| say!(lang, "step-sum-in-doubt")));
                }
                Ended::Noted(note) | Ended::Withheld((_, note)) => lines.push(note.clone()),
                Ended::Unsure(choices) => {
                    lines.push(doubt::question(choices, &atlan_core::text::brief(words, 60), self.prompt.lang))
                }
                Ended::Talk if ended.len() == 1 => {
                    lines.push(writer::talk(self.prompt, self.engine, self.options.temperature, sink)?)
                }
                Ended::Talk if !was_used && self.help != Help::None => lines.push(self.compose(words)?),
                Ended::Talk | Ended::Nothing => {}
            }
        }
        lines.dedup();
        if lines.is_empty() {
            lines.push(atlan_core::machine::closing::with_nothing_done("", self.prompt.lang).trim().to_owned());
        }
        Ok(Completion { text: join(lines, "\n\n"), echo, ..Completion::default() })
    }

    fn was_guessed(&self, exchange: &Exchange) -> bool {
        let guessed = self.prompt.current.rounds.iter().filter(|round| round.echo[GUESS].is_object());
        { guessed }.any(|round| round.exchanges.iter().any(|made| std::ptr::eq(made, exchange)))
    }

    fn is_shown_whole(&self, exchange: &Exchange) -> bool {
        let is_document = Intent::of_skill(&exchange.skill).is_some_and(|intent| intent.argument(Tag::Page).is_some());
        self.help == Help::None || (!is_document && tokens(&exchange.result.text) <= SHOWN_WHOLE)
    }
}
