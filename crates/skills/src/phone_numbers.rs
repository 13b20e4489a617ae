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
        Regex::new(r"^(?<line>\+?[0-9]{3,})(?:[,;]?(?:x|extn?=?|extension|#|转|分机):?(?<extension>[0-9]+)#?|(?<paused>[,;][0-9,;*#]+))?$").ok()
    });
    let text = fold(text);
    // After a country code, the zero in brackets is only for callers at home.
    let is_international = text.trim_start_matches('(').starts_with('+') || text.starts_with("00");
    let text = if is_international { text.replacen("(0)", "", 1) } else { text };
    // Copied numbers bring invisible marks of direction along.
    let is_spacing = |c: char| {
        " -‐‑–—()./·".contains(c)
            || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let bare = text.replace(is_spacing, "");
    let parts = PARTS.as_ref()?.captures(bare.trim_start_matches("tel:"))?;
    let line = parts.name("line")?.as_str();
    // Whether a zero after the country code belongs to the number differs by country.
    let may_have_zero = line.starts_with('+') && line.chars().take(5).any(|digit| digit == '0');
    let known = may_have_zero.then(|| phonenumber::parse(None, line).ok()).flatten().filter(phonenumber::is_valid);
    let extension = parts.name("extension").map(|digits| format!(";ext={}", digits.as_str()));
    let paused = parts.name("paused").map(|keys| keys.as_str().replace('#', "%23"));
    Some(PhoneNumber {
        line: known.map_or_else(|| line.to_owned(), |number| number.format().mode(phonenumber::Mode::E164).to_string()),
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
            ("Room 101", None),
        ] {
            assert_eq!(super::read(text).map(|number| number.line + &number.rest).as_deref(), expected, "{text}");
        }
    }
}
