//! Makes a sum of a step's numbers.

use atlan_core::{model::prompt::Exchange, text::arithmetic};
use atlan_parser::{Intent, Mark, Source, Step, Tag};

use super::{earlier, framing, guesses, runner::Runner, values::Values};

pub fn number(words: &str) -> Option<f64> {
    arithmetic::numbers(words).first().map(|(_, number)| *number)
}

pub fn is_operand(tag: Tag) -> bool {
    (Tag::Amount..=Tag::Tenths).contains(&tag)
}

/// The words without the unit after each figure.
fn without_units(text: &str) -> String {
    const MAGNITUDES: framing::Words = "k m bn grand dozen hundred thousand million billion trillion lakh crore";
    let words: Vec<&str> = text.split(' ').collect();
    let is_operation =
        |word: &str| ["", " 2", " by 2"].iter().any(|rest| arithmetic::formula(&format!("2 {word}{rest}")).is_some());
    let is_unit =
        |pair: &&[&str]| pair[0].parse::<f64>().is_ok() && !is_operation(pair[1]) && !framing::has(pair[1], MAGNITUDES);
    let kept = words.first().into_iter().chain(words.windows(2).filter(|pair| !is_unit(pair)).map(|pair| &pair[1]));
    kept.copied().collect::<Vec<_>>().join(" ")
}

fn longest_sum(text: &str) -> Option<&str> {
    arithmetic::find(text).into_iter().max_by_key(ExactSizeIterator::len).map(|at| &text[at])
}

/// 八折 is 0.8 of the price, and 八五折 and 8.5折 are 0.85.
fn share_paid(words: &str) -> Option<f64> {
    let digits: String = words.chars().filter_map(|c| number(&c.to_string())).map(|digit| digit.to_string()).collect();
    format!("0.{digits}").parse().ok()
}

/// The sum in symbols, and its value.
fn sum(operands: &[(Tag, f64)]) -> Option<(String, f64)> {
    // Each term is a product, with its sign.
    let mut terms: Vec<(f64, Vec<f64>)> = Vec::new();
    let mut loose = Vec::new();
    for &(tag, number) in operands {
        match (tag, terms.last_mut()) {
            (Tag::Amount | Tag::Plus, _) => terms.push((1.0, [std::mem::take(&mut loose), vec![number]].concat())),
            (Tag::Minus, _) => terms.push((-1.0, vec![number])),
            (Tag::Times, Some((_, factors))) => factors.push(number),
            (Tag::Times, None) => loose.push(number),
            _ => {}
        }
    }
    terms.sort_by(|a, b| b.0.total_cmp(&a.0));
    terms.first()?;
    let written = |(sign, factors): &(f64, Vec<f64>)| {
        let product = factors.iter().map(f64::to_string).collect::<Vec<_>>().join(" * ");
        format!("{} {product}", if *sign < 0.0 { '-' } else { '+' })
    };
    let mut text = terms.iter().map(written).collect::<Vec<_>>().join(" ").trim_start_matches("+ ").to_owned();
    let mut value: f64 = terms.iter().map(|(sign, factors)| sign * factors.iter().product::<f64>()).sum();
    let mut is_several = terms.len() > 1;
    for &(tag, number) in operands {
        let (tail, factor) = match tag {
            Tag::Over => (format!("/ {number}"), number.recip()),
            Tag::Percent => (format!("* {number}%"), number / 100.0),
            Tag::Off => (format!("* (1 - {number} / 100)"), 1.0 - number / 100.0),
            Tag::Extra => (format!("* (1 + {number} / 100)"), 1.0 + number / 100.0),
            Tag::Tenths => (format!("* {number}"), number),
            _ => continue,
        };
        text = if std::mem::take(&mut is_several) { format!("({text}) {tail}") } else { format!("{text} {tail}") };
        value *= factor;
    }
    Some((text, value))
}

impl Runner<'_> {
    /// Words that name the operation outrank the parser. A total with nothing to take off only adds.
    fn operation(&self, step: &Step, mark: &Mark) -> Tag {
        const TAKING: framing::Words = "减 退 扣 去 除 惠 剩 还 抵 返 省 券 花了 用了";
        let before = step.reading.marks.iter().map(|other| other.at.end).filter(|end| *end <= mark.at.start).max();
        let (lead, words) =
            (self.program.words(&(before.unwrap_or(step.at.start)..mark.at.start)), self.program.words(&step.at));
        let is_added = (lead.starts_with('加') && !framing::has(lead, TAKING))
            || (framing::has(words, "一共 总共") && !framing::has(words, TAKING));
        match mark.tag {
            Tag::Minus if is_added => Tag::Plus,
            Tag::Over if framing::has(words, "一共 总共") && !framing::has(words, "平均 每 分 除 摊 人 AA") => {
                Tag::Times
            }
            Tag::Times if lead.ends_with("divided by") || lead.ends_with("除以") => Tag::Over,
            tag => tag,
        }
    }

    /// Whether a sum that was made from a story leaves out one of its figures, or takes one in a doubtful role.
    pub fn is_sum_in_doubt(&self, step: &Step, made: &Exchange) -> bool {
        let Some(sum) = earlier::argument(made, Tag::Amount) else { return false };
        let (words, sum) = (self.program.words(&step.at), sum.as_str().unwrap_or_default());
        let used = arithmetic::numbers(sum);
        let is_left_out = |(at, figure): &(std::ops::Range<usize>, f64)| {
            words[at.clone()].contains(|c: char| c.is_ascii_digit()) && used.iter().all(|(_, own)| own != figure)
        };
        let is_story = step.reading.intent.takes(Tag::Expression) && step.marks(Tag::Expression).next().is_none();
        let is_partial = step.marks(Tag::Tenths).next().is_none() && arithmetic::numbers(words).iter().any(is_left_out);
        made.result.is_ok() && is_story && (is_partial || step.reading.fit < guesses::PLAIN_FIT)
    }

    /// The sum for an intent that takes one, and its value for any other. `read` has the numbers from sources.
    pub fn amount(&self, step: &Step, intent: Intent, read: &[(Tag, f64)]) -> Option<String> {
        let (words, takes_sum) = (self.program.words(&step.at), intent.takes(Tag::Expression));
        let last = || {
            self.earlier().find_map(|last| earlier::as_text(&last.result.data["value"])?.replace(',', "").parse().ok())
        };
        let operand = |mark: &Mark| match (mark.source, mark.tag) {
            (Source::Words, Tag::Tenths) => share_paid(self.program.words(&mark.at)),
            (Source::Words, _) => {
                let whole = number(self.program.words(&mark.at))?;
                let has_half = self.program.words(&(mark.at.end..step.at.end)).starts_with("and a half");
                Some(if has_half { whole + 0.5 } else { whole })
            }
            (source, tag) => {
                let read = read.iter().find(|(own, _)| *own == tag).map(|(_, number)| *number);
                read.or_else(|| last().filter(|_| source == Source::Earlier))
            }
        };
        let marks = step.reading.marks.iter().filter(|mark| is_operand(mark.tag));
        let mut operands: Vec<(Tag, f64)> =
            marks.map(|mark| Some((self.operation(step, mark), operand(mark)?))).collect::<Option<_>>()?;
        let spelled = Values::written(step, &self.program.text).text(Tag::Expression);
        let found = longest_sum(words);
        // Prefer the sum that `arithmetic` finds in the words, if it includes every operand.
        let is_whole = operands.is_empty() || found.is_some_and(|sum| arithmetic::numbers(sum).len() == operands.len());
        if takes_sum && (is_whole || spelled.is_some()) {
            let figures = |text: &str| Vec::from_iter(arithmetic::numbers(text).into_iter().map(|(_, figure)| figure));
            let is_all = |sum: &&str| figures(sum) == figures(words);
            return spelled
                .clone()
                .filter(|sum| arithmetic::formula(sum).is_some())
                .or(found.map(Into::into))
                .or_else(|| longest_sum(&without_units(words)).filter(is_all).map(Into::into))
                .or(spelled);
        }
        // "Now add 40" goes on from the last result.
        if !operands.is_empty() && operands.iter().all(|(tag, _)| *tag != Tag::Amount) {
            operands.splice(..0, last().map(|number| (Tag::Amount, number)));
        }
        // "How many cups are in a pint?"
        let unit = (intent.takes(Tag::From) && !step.has(atlan_parser::Flag::Same)).then(|| "1".to_owned());
        let rounded = |value: f64| ((value * 1e9).round() / 1e9).to_string();
        sum(&operands)
            .map(|(text, value)| if takes_sum { text } else { rounded(value) })
            .or(unit.filter(|_| operands.is_empty()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_bind_to_their_number_and_shares_to_the_whole() {
        let story = [(Tag::Over, 5.0), (Tag::Amount, 4.0), (Tag::Times, 11.0), (Tag::Plus, 6.0)];
        assert_eq!(sum(&story), Some(("(4 * 11 + 6) / 5".into(), 10.0)));
        assert_eq!(sum(&[(Tag::Minus, 3.0), (Tag::Amount, 10.0)]), Some(("10 - 3".into(), 7.0)));
        assert_eq!(sum(&[(Tag::Over, 2.0)]), None);
    }

    #[test]
    fn a_discount_is_read_in_each_of_its_forms() {
        assert_eq!(["八", "八五", "8.5", "85"].map(share_paid), [0.8, 0.85, 0.85, 0.85].map(Some));
    }
}
