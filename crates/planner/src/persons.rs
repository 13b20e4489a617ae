//! A fact that begins with "he" or "her" is of no use later, so it takes the name of the person just spoken of.

use std::ops::Range;

use atlan_core::{
    items::facts,
    text::{is_cjk, word_ranges},
};

use super::{
    earlier,
    framing::{self, Words},
    runner::Runner,
};

const KIN: Words = "son daughter wife husband partner mum mom mother dad father sister brother boss";

impl Runner<'_> {
    pub fn with_person(&self, fact: &str) -> Option<String> {
        let last = self.earlier().next().filter(|last| !last.result.marks.untrusted)?;
        let before = earlier::items_of(last).first()?.text;
        let person = self.person_in(before)?;
        let (first, rest) = fact.split_at(word_ranges(fact).first()?.end);
        let named = match first.to_lowercase().as_str() {
            "he" | "she" => {
                rest.strip_prefix("'s").map_or(format!("{person}{rest}"), |rest| format!("{person} is{rest}"))
            }
            "his" | "her" => format!("{person}'s{rest}"),
            "他" | "她" if !rest.starts_with('们') => format!("{person}{rest}"),
            _ => return None,
        };
        // A guess at the person must not replace what is known of them.
        Some(named).filter(|named| facts::subject(named) != facts::subject(before))
    }

    /// The one name in a text, or the "my son" or 我儿子 that it starts with.
    fn person_in<'t>(&self, text: &'t str) -> Option<&'t str> {
        if text.starts_with(is_cjk) {
            let subject = &text[..text.find(|c| "对的是叫在喜爱不穿住今".contains(c))?];
            return Some(subject).filter(|subject| (2..=4).contains(&subject.chars().count()));
        }
        let words = word_ranges(text);
        let is_name = |word: &Range<usize>| {
            let word = &text[word.clone()];
            word.starts_with(char::is_uppercase) && !framing::is_frame(word) && self.moment(word).is_none()
        };
        let names = words.split(|word| !is_name(word)).filter_map(|run| Some(run.first()?.start..run.last()?.end));
        match (&names.collect::<Vec<_>>()[..], &words[..]) {
            (_, [my, kin, ..])
                if text[my.clone()].eq_ignore_ascii_case("my") && framing::has(&text[kin.clone()], KIN) =>
            {
                Some(&text[..kin.end])
            }
            ([only], _) => Some(&text[only.clone()]),
            _ => None,
        }
    }
}
