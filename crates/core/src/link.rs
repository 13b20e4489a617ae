//! The one reading of a link, shared by the gate and the skills so that they cannot disagree.

use url::Url;

/// Reads a link as people paste it: with spaces around it, or without its `https://`.
pub fn parse(text: &str) -> Option<Url> {
    let text = text.trim().trim_start_matches('<').trim_end_matches('>');
    // "example.com:8080/a" would otherwise read as the scheme "example.com".
    let is_host = |url: &Url| {
        (url.scheme().contains('.') || url.scheme() == "localhost")
            && url.path().starts_with(|c: char| c.is_ascii_digit())
    };
    match Url::parse(text) {
        Ok(url) if !is_host(&url) => Some(url),
        _ => Url::parse(&format!("https://{text}")).ok().filter(|_| text.contains(['.', ':'])),
    }
}

/// The links in a text, with or without a scheme.
pub fn find_all(text: &str) -> Vec<String> {
    let mut finder = linkify::LinkFinder::new();
    finder.kinds(&[linkify::LinkKind::Url]).url_must_have_scheme(false).url_can_be_iri(false);
    let is_link = |found: &&str| {
        let host = found.split('/').next().unwrap_or_default();
        found.contains("://")
            || host.rsplit('.').next().is_some_and(|top| top.starts_with(|c: char| c.is_ascii_lowercase()))
    };
    let pieces = text.split(|c: char| !c.is_ascii());
    pieces.flat_map(|piece| finder.links(piece)).map(|link| link.as_str()).filter(is_link).map(Into::into).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_links_are_read() {
        let read = |text| parse(text).map(String::from);
        assert_eq!(read(" Example.com:8080/a ").as_deref(), Some("https://example.com:8080/a"));
        assert_eq!(read("SM\tS:123").as_deref(), Some("sms:123"));
        assert_eq!(read("hello"), None);
    }

    #[test]
    fn links_end_where_the_sentence_goes_on() {
        assert_eq!(find_all("看看https://example.com/a?b=1然后总结"), ["https://example.com/a?b=1"]);
        assert_eq!(find_all("Add 3.5 to example.org/a. Thanks"), ["example.org/a"]);
    }
}
