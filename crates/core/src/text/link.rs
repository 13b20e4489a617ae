//! The one reading of a link, shared by the gate and the skills so that they cannot disagree.

use url::Url;

use crate::text::is_cjk;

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
    let spaced: String =
        text.chars().map(|c| if c.is_ascii() { c.to_string() } else { " ".repeat(c.len_utf8()) }).collect();
    let (mut links, mut end) = (Vec::new(), 0);
    for link in finder.links(&spaced).filter(|link| is_link(&link.as_str())) {
        if link.start() >= end {
            end = link.end() + unescaped_tail(link.as_str(), &text[link.end()..]).len();
            links.push(text[link.start()..end].to_owned());
        }
    }
    links
}

/// What belongs to a link beyond its ASCII, as in `/wiki/Zürich` and `/wiki/北京`. Chinese also goes on from a link
/// with no space, so it counts only as a whole part of the path or a query's value.
fn unescaped_tail<'a>(link: &str, after: &'a str) -> &'a str {
    let path = link.rsplit("://").next().and_then(|rest| rest.split_once('/')).map(|(_, path)| path);
    let goes_on = ["的", "然后", "这", "并", "里", "帮", "给", "讲", "说", "是", "总结"];
    let takes_chinese =
        path.is_some_and(|path| path.ends_with(['/', '=', '_'])) && !goes_on.iter().any(|word| after.starts_with(word));
    let belongs = |c: char| c.is_ascii_graphic() || (c.is_alphanumeric() && (takes_chinese || !is_cjk(c)));
    let tail = after.split(|c| !belongs(c)).next().unwrap_or_default();
    let tail = tail.trim_end_matches(['.', ',', ';', ':', '!', '?', '"', '\'', '>']);
    let tail = if tail.contains('(') || link.contains('(') { tail } else { tail.trim_end_matches(')') };
    if path.is_some() && !tail.is_ascii() { tail } else { "" }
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
    fn links_keep_their_unescaped_letters() {
        for link in ["https://a.org/wiki/北京", "https://a.org/Zürich.html", "https://a.org/s?q=水獭"] {
            assert_eq!(find_all(&format!("Read {link}, please")), [link]);
            assert_eq!(find_all(&format!("总结{link}。")), [link]);
        }
        assert_eq!(find_all("总结https://a.org/post/的内容"), ["https://a.org/post/"]);
    }

    #[test]
    fn links_end_where_the_sentence_goes_on() {
        assert_eq!(find_all("看看https://example.com/a?b=1然后总结"), ["https://example.com/a?b=1"]);
        assert_eq!(find_all("Add 3.5 to example.org/a. Thanks"), ["example.org/a"]);
    }
}
