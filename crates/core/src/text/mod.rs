//! Measuring, cutting and comparing text in both scripts.

pub mod arithmetic;
pub mod lang;
pub mod link;
pub mod matching;
pub mod message;
pub mod phrase;
pub mod places;
pub mod quantities;
pub mod redaction;
pub mod rewording;

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() && !is_cjk(c)
}

/// The form in which texts are compared: half-width, lower case, single spaces.
pub fn fold(text: &str) -> String {
    one_line(&narrow(text).to_lowercase())
}

/// With ordinary letters, digits and signs in place of the full-width ones that a Chinese keyboard types.
pub fn narrow(text: &str) -> String {
    text.nfkc().collect()
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `fullName` and `full_name` as words.
pub fn spaced(name: &str) -> String {
    name.replace('_', " ").chars().flat_map(|c| [c.is_uppercase().then_some(' '), Some(c)]).flatten().collect()
}

/// The byte ranges of the words. Chinese has no spaces, so each of its characters is one.
pub fn word_ranges(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut open = false;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        match words.last_mut() {
            Some(word) if open && is_word_part(c) => word.end = end,
            _ if c.is_alphanumeric() => words.push(at..end),
            _ => {}
        }
        open = is_word_part(c);
    }
    words
}

pub fn words(text: &str) -> Vec<String> {
    let folded = fold(text);
    word_ranges(&folded).into_iter().map(|range| folded[range].to_owned()).collect()
}

/// Whether `part` stands in `whole` as whole words, in any letter case or width.
pub fn contains_words(whole: &str, part: &str) -> bool {
    let (whole, part) = (fold(whole), fold(part));
    let joins = |a: Option<char>, b: Option<char>| a.is_some_and(is_word_part) && b.is_some_and(is_word_part);
    whole.match_indices(&part).any(|(at, _)| {
        !joins(whole[..at].chars().next_back(), part.chars().next())
            && !joins(part.chars().next_back(), whole[at + part.len()..].chars().next())
    })
}

const FUNCTION_WORDS: &str = "a about all am an and any are as at be by can could did do does for from had has have how \
    i if in is it its me my of on or please s say said so tell that the their them there this to us was we were what when \
    where which who why will with would you your";
const FUNCTION_CHARACTERS: &str = "的了吗呢吧啊我你是在有和请帮什么哪这那个一下把给";

/// The words that carry the meaning, for keyword search. Chinese gives overlapping pairs of characters.
pub fn keywords(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    let folded = fold(text);
    for run in folded.split(|c| !is_cjk(c) || FUNCTION_CHARACTERS.contains(c)) {
        let characters: Vec<char> = run.chars().collect();
        found.extend(characters.windows(characters.len().clamp(1, 2)).map(String::from_iter));
    }
    let latin = folded.split(|c| !is_word_part(c));
    found.extend(
        latin.filter(|word| !word.is_empty() && !FUNCTION_WORDS.split(' ').any(|w| w == *word)).map(Into::into),
    );
    found.sort();
    found.dedup();
    found
}

/// How many of the keywords stand in the text. A word counts with any ending.
pub fn overlap(keywords: &[String], text: &str) -> usize {
    let (folded, words) = (fold(text), words(text));
    let alike = |a: &str, b: &str| a == b || (a.len() >= 4 && b.len() >= 4 && (a.starts_with(b) || b.starts_with(a)));
    let found = |key: &&String| match key.starts_with(is_cjk) {
        true => folded.contains(key.as_str()),
        false => words.iter().any(|word| alike(word, key)),
    };
    keywords.iter().filter(found).count()
}

/// Quarter tokens. Small vocabularies spend a token on each digit and up to two on a Chinese character.
fn cost(c: char) -> usize {
    match c {
        'a'..='z' | ' ' => 1,
        'A'..='Z' => 2,
        _ if c.is_ascii() => 4,
        _ => 8,
    }
}

/// A generous estimate of the tokens in a text, for budgets.
pub fn tokens(text: &str) -> usize {
    text.chars().map(cost).sum::<usize>().div_ceil(4)
}

/// The longest start of the text that fits, ending at a sentence or a word where one is near.
pub fn head(text: &str, max_tokens: usize) -> &str {
    let mut spent = 0;
    let over = text.char_indices().find(|(_, c)| {
        spent += cost(*c);
        spent > max_tokens.saturating_mul(4)
    });
    let Some((limit, _)) = over else { return text };
    let fits = &text[..limit];
    let after = |marks: &str| {
        let found = fits.char_indices().rev().find(|(_, c)| marks.contains(*c));
        found.map(|(at, c)| at + c.len_utf8()).filter(|end| *end >= limit - limit / 4)
    };
    &text[..after("\n。！？").or_else(|| after(" ，")).unwrap_or(limit)]
}

/// The text on one line, ending in an ellipsis if it had to be cut.
pub fn brief(text: &str, max_tokens: usize) -> String {
    let line = one_line(text);
    let kept = head(&line, max_tokens);
    if kept.len() == line.len() { line } else { format!("{}…", kept.trim_end()) }
}

/// Splits a text into pages that together hold all of it.
pub fn pages(text: &str, max_tokens: usize) -> Vec<&str> {
    let mut pages = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let page = head(rest, max_tokens.max(8));
        pages.push(page);
        rest = &rest[page.len()..];
    }
    pages
}

/// The items of a spoken list, such as "eggs, milk and tea".
pub fn split_items(text: &str) -> Vec<&str> {
    let parts = text
        .split([',', '，', '、', '和', ';', '；'])
        .flat_map(|part| part.split(" and "))
        .flat_map(|part| part.split("还有"));
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_matched_whole() {
        assert!(contains_words("Weather in ＮＥＷ  York?", "new york"));
        assert!(contains_words("我住在朝阳区", "朝阳"));
        assert!(!contains_words("Weather in Yorkshire", "york"));
    }

    #[test]
    fn pages_lose_nothing_and_fit() {
        let text = "One sentence. 一句话。😀".repeat(300);
        let pages = pages(&text, 50);
        assert_eq!(pages.concat(), text);
        assert!(pages.iter().all(|page| tokens(page) <= 50));
    }

    #[test]
    fn keywords_leave_out_function_words() {
        assert_eq!(keywords("What is my locker code?"), ["code", "locker"]);
        assert_eq!(keywords("我的门禁卡"), ["禁卡", "门禁"]);
    }
}
