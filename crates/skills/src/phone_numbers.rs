//! Reads a phone number as people write it in their contacts.

use std::sync::LazyLock;

use regex::Regex;

use crate::prelude::*;

pub struct PhoneNumber {
    /// Digits, after a plus sign if it has a country code.
    pub line: String,
    /// For a `tel:` link: an extension, or what is dialled after a pause.
    pub rest: String,
}

pub fn read(text: &str) -> Option<PhoneNumber> {
    static PARTS: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r"^(?<line>\+?[0-9]{3,}|\*[0-9]{2,})(?:[,;]?(?:x|extn?=?|extension|#|转|分机):?(?<extension>[0-9]+)#?|(?<paused>[,;pw][0-9,;pw*#]+))?$").ok()
    });
    // A field may hold a second number.
    let text = fold(text);
    let text = text
        .split_once(" / ")
        .map(|(first, _)| first)
        .filter(|first| first.matches(char::is_numeric).count() >= 7)
        .unwrap_or(&text);
    // In China, an extension follows the area code and the number after a second hyphen.
    let text = match text.split('-').collect::<Vec<_>>()[..] {
        [area, own, extension] if area.starts_with('0') && area.len() <= 4 && own.len() >= 7 => {
            format!("{area}{own}x{extension}")
        }
        _ => text.to_owned(),
    };
    // Copied numbers bring invisible marks of direction along.
    let is_spacing = |c: char| {
        " -‐‑–—()./·".contains(c)
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    // Only a label in brackets may follow, or "3 musketeers" would be a number.
    let unlabelled = text
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('))
        .filter(|(_, label)| label.chars().all(char::is_alphabetic));
    let bare = unlabelled.map_or(text.as_str(), |(number, _)| number).replace(is_spacing, "");
    let parts = PARTS.as_ref()?.captures(bare.trim_start_matches("tel:"))?;
    let line = parts.name("line")?.as_str();
    // Whether a zero after the country code belongs to the number differs by country.
    let abroad = line
        .strip_prefix('+')
        .or(line.strip_prefix("00"))
        .filter(|digits| digits.chars().take(4).any(|digit| digit == '0'));
    let known =
        abroad.and_then(|digits| phonenumber::parse(None, format!("+{digits}")).ok()).filter(phonenumber::is_valid);
    let zero_at =
        text.split_once("(0)").filter(|_| abroad.is_some()).map(|(before, _)| before.replace(is_spacing, "").len());
    let line: String = line.char_indices().filter(|(at, _)| Some(*at) != zero_at).map(|(_, digit)| digit).collect();
    let extension = parts.name("extension").map(|digits| format!(";ext={}", digits.as_str()));
    let paused = parts.name("paused").map(|keys| keys.as_str().replace('#', "%23").replace('p', ",").replace('w', ";"));
    Some(PhoneNumber {
        line: known.map_or(line, |number| number.format().mode(phonenumber::Mode::E164).to_string()),
        rest: extension.or(paused).unwrap_or_default(),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_read_as_people_store_them() {
        for (text, expected) in [
            ("+1 555 0110 x12", Some("+15550110;ext=12")),
            ("030/5550112", Some("0305550112")),
            ("+44 (0)20 7946 0114", Some("+442079460114")),
            ("+44 020 7946 0114, Ext. 7", Some("+442079460114;ext=7")),
            ("+39 06 6988 0114", Some("+390669880114")),
            ("\u{202a}(+86) 010–5555 0114转８０２\u{202c}", Some("+861055550114;ext=802")),
            ("555-0110,,4711#", Some("5550110,,4711%23")),
            ("+39 (0)6 6988 0114 (home)", Some("+390669880114")),
            ("0044 020 7946 0114", Some("+442079460114")),
            ("+49 (0)555 01", Some("+4955501")),
            ("555 0110 / 555 0111", Some("5550110")),
            ("010-55550114-802", Some("01055550114;ext=802")),
            ("Room 101", None),
        ] {
            assert_eq!(super::read(text).map(|number| number.line + &number.rest).as_deref(), expected, "{text}");
        }
    }
}
