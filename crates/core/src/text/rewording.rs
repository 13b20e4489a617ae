//! A new text for an item, where the user said only the part that changes. What the words leave out stays as it was.

use std::ops::Range;

use regex::Regex;

use crate::text::{contains_words, fold, is_cjk, keywords, overlap, quantities, word_ranges, words};

/// With one of these, the new words are all of the text.
const RENAMING: &str = "rename|retitle|call it|to say|should say|title|rewrite|改名|改叫|名字|标题|内容";
/// With one of these, the new words mend a slip.
const MENDING: &str = "no|not|sorry|meant|oops|instead of|不是|不对|错";
/// After words of the old text, one of these shows that they only name the item.
const KINDS: &str = "reminder|alarm|event|note|memo|one|提醒|闹钟|日程|备忘|那|这";
const PART_ENDS: [char; 8] = ['\n', ',', ';', ':', '，', '；', '：', '、'];
const COPULAS: [&str; 5] = [" is ", " are ", ": ", "：", "是"];

fn has(text: &str, list: &str) -> bool {
    list.split('|').any(|word| contains_words(text, word))
}

/// The old text with the new words in place of the part that they stand for. `None` if they stand for no part.
pub fn in_part(old: &str, new: &str, request: &str) -> Option<String> {
    reworded(old, new, request, false)
}

/// One word names the whole of a list's item, as "chicken" does "chicken breast".
fn reworded(old: &str, new: &str, request: &str, is_entry: bool) -> Option<String> {
    // A form or a model that words the text itself gives all of it.
    let (before, after) = request.rsplit_once(new)?;
    let others = format!("{before}\n{after}");
    if contains_words(new, old) || has(&others, RENAMING) {
        return None;
    }
    let (quoted, is_slip) = (quoted_part(old, &others), has(&others, MENDING));
    let part = figures(old, new, &others).or_else(|| with_other_number(old, new));
    let part = part.or_else(|| value(old, new, quoted.as_ref()));
    let stands_for = |at: &Range<usize>| {
        let (own, words) = (keywords(new), &old[at.clone()]);
        let are_alike = words.starts_with(char::is_uppercase) || words.chars().any(|c| is_cjk(c) && new.contains(c));
        // Far more words than were quoted, and none of the old ones, are a text of their own.
        let is_own_text = overlap(&own, old) == 0 && own.len() > keywords(words).len() + 1;
        let has_two_amounts = [new, &old[..at.start]].iter().all(|text| !quantities::find(text).is_empty());
        !is_own_text && !has_two_amounts && (!is_entry || is_slip || are_alike)
    };
    let named = || name(old, new).filter(|_| is_slip);
    let part = part.or_else(|| quoted.map_or_else(named, |at| Some(at).filter(stands_for)));
    let part = part.filter(|at| at.len() < old.len())?;
    Some(spliced(&old[..part.start], new, &old[part.end..]))
}

/// Whether the words have a subject of their own, and so are no mere value.
pub fn is_statement(text: &str) -> bool {
    let is_subject = |word: &String| ["i", "we", "he", "she", "they", "我", "他", "她"].contains(&word.as_str());
    words(text).first().is_some_and(is_subject) || [" is ", " are ", "是"].iter().any(|copula| text.contains(copula))
}

/// Whether the request corrects some digits of a number, which must not take the place of all of it.
pub fn is_of_digits(request: &str) -> bool {
    has(request, "digit|digits|ends in|尾号|一位|两位|四位")
}

/// The item's whole new text.
pub fn whole(old: &str, new: String, request: &str) -> String {
    in_part(old, &new, request).unwrap_or(new)
}

/// As [`whole`]. A list's item also gains an amount or a quality that it lacked, as in "the small one".
pub fn whole_entry(old: &str, new: String, request: &str) -> String {
    let Some((_, after)) = request.rsplit_once(&new).filter(|_| !contains_words(&new, old)) else { return new };
    let is_quality = after.starts_with('的') || after.starts_with(" one") || new.ends_with('的');
    let gains = is_quality || is_figures(&new);
    let with_it = || if new.contains(is_cjk) { format!("{old}（{new}）") } else { format!("{old} ({new})") };
    reworded(old, &new, request, true).filter(|_| !is_quality).or_else(|| gains.then(with_it)).unwrap_or(new)
}

/// Only quantities, with at most a short word between them, as in "2.4 by 1.9".
fn is_figures(text: &str) -> bool {
    let all = quantities::find(text);
    let bare = text.trim_start_matches(['$', '£', '€', '¥']);
    let is_all = all.first().zip(all.last()).is_some_and(|(first, last)| last.end - first.start == bare.len());
    is_all && all.windows(2).all(|pair| pair[1].start - pair[0].end <= " by ".len())
}

/// The quantities of the old text that new ones replace: all, those that the request repeats, or those whose part it names.
fn figures(old: &str, new: &str, others: &str) -> Option<Range<usize>> {
    let (mut own, given) = (quantities::find(old), quantities::find(new).len());
    if own.len() > given {
        let is_repeated = |at: &Range<usize>| contains_words(others, &old[at.clone()]);
        let is_any_repeated = own.iter().any(is_repeated);
        // What follows "in" names the text, and no part of it.
        let naming = others.split(" in ").next().unwrap_or(others);
        let is_named = |at: &Range<usize>| {
            let (before, after) = (old[..at.start].rsplit(PART_ENDS).next(), old[at.end..].split(PART_ENDS).next());
            [before, after].into_iter().flatten().any(|words| overlap(&keywords(words), naming) > 0)
        };
        own.retain(|at| if is_any_repeated { is_repeated(at) } else { is_named(at) });
    }
    (is_figures(new) && own.len() == given).then_some(())?;
    let (first, last) = (own.first()?, own.last()?);
    let sign = old[..first.start].chars().next_back().filter(|sign| new.starts_with(*sign) && !sign.is_alphanumeric());
    // A figure with no unit keeps the old one.
    let is_figure = |c: char| c.is_ascii_digit() || ".,/".contains(c);
    let unit = old[last.clone()].trim_start_matches(is_figure);
    let keeps_unit = new.ends_with(is_figure) && unit.len() < last.len();
    Some(first.start - sign.map_or(0, char::len_utf8)..last.end - if keeps_unit { unit.len() } else { 0 })
}

/// The one stretch that has the new words around another number, as "size 2" has for "size 3".
fn with_other_number(old: &str, new: &str) -> Option<Range<usize>> {
    const NUMBER: &str = "[0-9]+(?:[.:][0-9]+)?|[一二两三四五六七八九十]+";
    let around: Vec<String> = Regex::new(NUMBER).ok()?.split(new).map(regex::escape).collect();
    (around.len() > 1 && around.concat().contains(char::is_alphabetic)).then_some(())?;
    let pattern = Regex::new(&format!("(?i){}", around.join(&format!("(?:{NUMBER})")))).ok()?;
    let mut found = pattern.find_iter(old).map(|found| found.range());
    found.next().filter(|_| found.next().is_none())
}

/// The value of a line such as "the wifi name is Orchard". Of several lines, the request has to quote its subject.
fn value(old: &str, new: &str, quoted: Option<&Range<usize>>) -> Option<Range<usize>> {
    let ends = ['\n', ',', ';', '，', '；'];
    let from = quoted.map_or(0, |at| at.start);
    let to = old[from..].find(ends).map_or(old.len(), |end| from + end);
    let (at, copula) = COPULAS.iter().filter_map(|copula| Some((from + old[from..to].find(copula)?, copula))).min()?;
    let repeats_subject = keywords(&old[from..at]).iter().any(|word| contains_words(new, word));
    let is_meant = quoted.map_or(to == old.len(), |quoted| quoted.end <= at + copula.len());
    // In "Al is allergic to nuts", one new word is not all that follows "is".
    let size = |text: &str| if text.contains(is_cjk) { words(text).len().div_ceil(3) } else { keywords(text).len() };
    let is_alike = quoted.is_some() || size(&old[at + copula.len()..to]) <= size(new);
    (is_meant && is_alike && !repeats_subject && !is_statement(new)).then_some(at + copula.len()..to)
}

/// The one name within the old text, if the new words are a name too.
fn name(old: &str, new: &str) -> Option<Range<usize>> {
    let is_name = |word: &str| word.starts_with(char::is_uppercase) && word != "I";
    let own = word_ranges(old);
    let mut names = own.get(1..)?.split(|word| !is_name(&old[word.clone()])).filter(|run| !run.is_empty());
    let only = names.next().filter(|_| names.next().is_none() && new.split(' ').all(is_name))?;
    Some(only.first()?.start..only.last()?.end)
}

/// The longest stretch of the old text that the request repeats.
fn quoted_part(old: &str, others: &str) -> Option<Range<usize>> {
    const MAX_WORDS: usize = 12;
    let (own, said) = (word_ranges(old), fold(others));
    let mut longest: Option<Range<usize>> = None;
    for (place, first) in own.iter().enumerate() {
        let stretches = own[place..].iter().take(MAX_WORDS).map(|last| first.start..last.end);
        let repeated = stretches.take_while(|at| contains_words(&said, &old[at.clone()])).last();
        // One Chinese character is too often a coincidence.
        let has_content = |at: &Range<usize>| keywords(&old[at.clone()]).iter().any(|word| word.chars().count() > 1);
        longest = repeated.filter(has_content).into_iter().chain(longest).max_by_key(Range::len);
    }
    longest.filter(|at| {
        let after = said.split_once(&fold(&old[at.clone()])).map_or("", |(_, after)| after);
        let after = after.trim_start_matches([' ', '的']);
        value(old, "", Some(at)).is_some() || !KINDS.split('|').any(|kind| after.starts_with(kind))
    })
}

/// The three as one text. Words that the middle repeats from either side stand once.
fn spliced(before: &str, middle: &str, after: &str) -> String {
    let (own, starts, ends) = (words(middle), word_ranges(before), word_ranges(after));
    let start = starts.iter().map(|word| word.start).find(|at| own.starts_with(&words(&before[*at..])));
    let end = ends.iter().rev().map(|word| word.end).find(|at| own.ends_with(&words(&after[..*at])));
    [&before[..start.unwrap_or(before.len())], middle, &after[end.unwrap_or(0)..]].concat()
}

#[cfg(test)]
mod tests {
    use super::in_part;

    #[test]
    fn only_the_part_that_is_meant_changes() {
        for (old, request, new, whole) in [
            ("tea with Ines", "not Ines, Irene", "Irene", "tea with Irene"),
            ("post the red form", "I meant the blue form, not the red form", "the blue form", "post the blue form"),
            ("buy soap for Al", "change soap to buy shampoo", "buy shampoo", "buy shampoo for Al"),
            ("card for Aunt May", "sorry, Uncle Ray", "Uncle Ray", "card for Uncle Ray"),
            ("socks size 6", "make the socks size 7", "size 7", "socks size 7"),
            ("去二号楼取件", "是五号楼", "五号楼", "去五号楼取件"),
            ("3 kg plums", "make it 5", "5", "5 kg plums"),
            ("3 limes", "make it a dozen", "a dozen", "a dozen limes"),
            ("Bo owes me $15", "no, $18", "$18", "Bo owes me $18"),
            ("door 80 by 200", "it's 85 by 200", "85 by 200", "door 85 by 200"),
            ("tiles 300, labour 120", "change 120 to 150", "150", "tiles 300, labour 150"),
            ("Buns: 2 kg rye, 50 g salt", "change the rye to 750 g in buns", "750 g", "Buns: 750 g rye, 50 g salt"),
            ("the wifi name is Orchard", "it's Meadow now", "Meadow", "the wifi name is Meadow"),
            ("wifi: Orchard\nbins: Monday", "change bins to Friday", "Friday", "wifi: Orchard\nbins: Friday"),
            ("给周姐回电话", "不是周姐，是吴姐", "吴姐", "给吴姐回电话"),
            ("一桶油", "改成两桶", "两桶", "两桶油"),
            ("柜子密码是A17", "柜子密码改成B20", "B20", "柜子密码是B20"),
        ] {
            assert_eq!(in_part(old, new, request).as_deref(), Some(whole), "{request}");
        }
    }

    #[test]
    fn a_new_name_or_a_text_from_a_form_is_whole() {
        for (old, request, new) in [
            ("tea with Ines", "rename tea to book club", "book club"),
            ("ring the vet", "change the vet reminder to collect the cat", "collect the cat"),
            ("ring the vet", "change vet to collect Mum's cat", "collect Mum's cat"),
            ("Al is allergic to nuts", "no, eggs", "eggs"),
            ("Bo's birthday is 3 May", "sorry, the 4th", "the 4th"),
            ("tea with Ines", "change it to Dentist", "Dentist"),
            ("2 limes", "change the limes to 3 pears", "3 pears"),
            ("my desk is B4", "I moved upstairs", "I moved upstairs"),
            ("3 limes", "", "4"),
            ("limes", "change limes to lemons", "lemons"),
            ("tiles 300, labour 120", "make it 150", "150"),
        ] {
            assert_eq!(in_part(old, new, request), None, "{request}");
        }
    }
}
