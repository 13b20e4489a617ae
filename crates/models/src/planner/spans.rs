//! The stretches of a request that could be an argument. The model can only pick among them, so it invents nothing.

use std::ops::Range;

use atlan_core::{
    arithmetic,
    text::{is_cjk, word_ranges},
};

use icu_segmenter::WordSegmenter;

use super::wording;

/// Beyond this many units, a span can only run on to the end.
const MAX_UNITS: usize = 40;
const MAX_NAME_WORDS: usize = 6;

/// Words with their inner marks, as in "Wi-Fi" and "a@b.org", and Chinese words, which also end at a barrier.
fn units(text: &str, barriers: &[Range<usize>]) -> Vec<Range<usize>> {
    let ends: Vec<usize> = WordSegmenter::new_dictionary(Default::default())
        .segment_str(text)
        .chain(barriers.iter().flat_map(|at| [at.start, at.end]))
        .collect();
    let mut units: Vec<Range<usize>> = Vec::new();
    for word in word_ranges(text) {
        let clings = |last: &Range<usize>| {
            let gap = &text[last.end..word.start];
            if gap.is_empty() {
                return text[last.clone()].ends_with(is_cjk)
                    && text[word.clone()].starts_with(is_cjk)
                    && !ends.contains(&word.start);
            }
            gap.chars().all(|c| c.is_ascii_punctuation() || c == '’')
                && !text[last.start..word.end].contains(is_cjk)
                && &text[word.clone()] != "s"
        };
        match units.last_mut() {
            Some(last) if clings(last) => last.end = word.end,
            _ => units.push(word),
        }
    }
    for unit in &mut units {
        unit.start = text[..unit.start].trim_end_matches(['$', '£', '€', '¥', '#', '+', '@']).len();
        unit.end = text.len() - text[unit.end..].trim_start_matches(['%', '°']).len();
    }
    units
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Name,
    Any,
}

/// The spans that cross none of the barriers and name something.
pub fn candidates(text: &str, barriers: &[Range<usize>], length: Length) -> Vec<Range<usize>> {
    let mut units = units(text, barriers);
    if length == Length::Name {
        // The unit of "5km".
        let numbers = arithmetic::numbers(text);
        let inside = |unit: &Range<usize>| {
            numbers
                .iter()
                .find(|(at, _)| at.start <= unit.start && unit.start < at.end && at.end < unit.end)
                .map(|(at, _)| at.end)
        };
        units = units
            .iter()
            .flat_map(|unit| {
                inside(unit)
                    .filter(|at| text[*at..unit.end].chars().all(char::is_alphabetic))
                    .map_or(vec![unit.clone()], |at| vec![unit.start..at, at..unit.end])
            })
            .collect();
    }
    let mut spans = Vec::new();
    for (first, start) in units.iter().enumerate().take(MAX_UNITS) {
        if text[..start.start].ends_with(['\'', '’']) && &text[start.clone()] == "s" {
            continue;
        }
        if text[start.clone()].contains(is_cjk) && !opens_chinese_span(text, start) {
            continue;
        }
        let mut has_content = false;
        for (last, end) in units.iter().enumerate().skip(first) {
            let span = start.start..end.end;
            let words = &text[span.clone()];
            if barriers.iter().any(|barrier| barrier.start < span.end && span.start < barrier.end)
                || (length == Length::Name && last - first >= MAX_NAME_WORDS)
            {
                break;
            }
            if last >= MAX_UNITS && last + 1 < units.len() {
                continue;
            }
            // Part of a Chinese frame word looks like content, so each length is judged afresh.
            has_content = (has_content && !words.contains(is_cjk)) || wording::has_content(words);
            let ends_in_frame = words.rsplit_once('，').is_some_and(|(_, last)| !wording::has_content(last));
            if has_content && !ends_in_frame && !wording::dangles(&text[end.clone()]) {
                spans.push(span);
            }
        }
    }
    if length == Length::Any && text.contains(is_cjk) {
        // A small model cuts Chinese short at random, so it is offered only whole stretches.
        let all = spans.clone();
        spans.retain(|span| {
            !all.iter().any(|other| other != span && other.start <= span.start && span.end <= other.end)
        });
    }
    spans
}

/// "我" belongs to what is said, as in 说我晚点到, but not to the frame, as in 提醒我.
fn opens_chinese_span(text: &str, word: &Range<usize>) -> bool {
    let (before, said) = (&text[..word.start], &text[word.clone()]);
    let is_quoted = before.ends_with(['说', '他', '她', '住', '：']);
    let goes_on = || wording::has_content(&text[word.end..].chars().take(2).collect::<String>());
    ((is_quoted || (before.is_empty() && wording::has_content(&text.chars().take(3).collect::<String>())))
        && said.starts_with('我'))
        || (wording::has_content(said) && !["他", "她"].contains(&said))
        || (said == "帮" && !text[word.end..].starts_with(['我', '忙']) && goes_on())
        || (["给", "去", "看", "还", "写", "发"].contains(&said) && before.ends_with('我') && goes_on())
}

/// The name before a word such as "list", as in "to my packing list" or 加到购物清单.
pub fn name_before(text: &str, nouns: &str, barriers: &[Range<usize>]) -> Option<Range<usize>> {
    wording::find(nouns, text).into_iter().rev().find_map(|noun| {
        let units = units(&text[..noun.start], barriers);
        let is_free =
            |unit: &Range<usize>| !barriers.iter().any(|barrier| barrier.start < unit.end && unit.start < barrier.end);
        let mut end = noun.start;
        let adjoins = |unit: &&Range<usize>| {
            text[unit.end..std::mem::replace(&mut end, unit.start)].trim().is_empty()
                && is_free(unit)
                && wording::has_content(&text[(*unit).clone()])
        };
        let name: Vec<&Range<usize>> = units.iter().rev().take_while(adjoins).take(3).collect();
        Some(name.last()?.start..name.first()?.end)
    })
}

/// Text that the user set apart, in quotation marks or after a colon.
pub fn set_apart(text: &str) -> Option<Range<usize>> {
    let in_marks = [('"', '"'), ('“', '”'), ('「', '」'), ('‘', '’')].into_iter().find_map(|(open, close)| {
        let start = text.find(open)? + open.len_utf8();
        Some(start..start + text[start..].find(close)?)
    });
    let after_colon = [": ", "：", ":\n"]
        .into_iter()
        .filter_map(|colon| Some(text.find(colon)? + colon.len()))
        .min()
        .map(|start| start..text.len());
    let is_first =
        |range: &Range<usize>| after_colon.as_ref().is_none_or(|rest| range.start <= rest.start + '“'.len_utf8());
    in_marks.filter(is_first).or(after_colon.clone()).filter(|range| !text[range.clone()].trim().is_empty())
}
