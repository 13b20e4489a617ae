use std::sync::LazyLock;

use dom_smoothie::{Config, Readability, ReadabilityError, TextMode};
use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;
use reqwest::header;
use url::Url;

use crate::{
    Http, Unfetched, documents,
    html::{self, Excess, MAX_DEPTH, MAX_ELEMENTS},
    http,
    prelude::*,
    public_web::MAX_REDIRECTS,
};

pub struct ReadPage(pub Http);

#[derive(Deserialize, JsonSchema)]
pub struct Args {
    url: Link,
    page: Option<Page>,
}

#[async_trait]
impl Skill for ReadPage {
    const SPEC: Spec =
        Spec::new("read_page", SkillEffect::Network, "Read the text of a web page").needs_digest().examples(&[
            ("what is https://example.org/post about", r#"{"url": "https://example.org/post"}"#),
            ("总结 https://example.cn/a", r#"{"url": "https://example.cn/a"}"#),
        ]);
    type Args = Args;
    type Action = (String, Option<Page>);

    async fn resolve(&self, args: Args, cx: &Context<'_>) -> SkillResult<(Self::Action, String)> {
        let url = atlan_core::text::link::parse(&args.url)
            .filter(|url| http::is_web_link(url.as_str()))
            .ok_or_else(|| not_a_web_link(cx))?;
        Ok(((url.to_string(), args.page), tr!(cx.lang, "Read {url}", "读取 {url}")))
    }

    async fn run(&self, (url, page): Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let response =
            self.0.get_public(&url, &cx.settings.private_hosts).await.map_err(|cause| unfetched(cause, cx))?;
        let service = tr!(cx.lang, "The site", "该网站");
        if !response.status().is_success() {
            return Err(http::refused(response.status(), &[], &service, cx));
        }
        let url = response.url().to_string();
        let kind = response
            .headers()
            .get(header::CONTENT_TYPE)
            .and_then(|kind| kind.to_str().ok())
            .unwrap_or("text/html")
            .to_lowercase();
        let bytes = http::body(response, &service, cx).await?;
        let Article { title, text, image } = match kind.as_str() {
            _ if bytes.starts_with(documents::PDF_SIGNATURE) => Article::bare(documents::pdf_text(bytes, cx).await?),
            html if html.contains("html") => {
                let html = decode(html, &bytes, cx)?;
                match tokio::task::spawn_blocking(move || main_text(&html)).await {
                    Ok(Err(Excess::Depth)) => {
                        return Err(tr!(
                            cx.lang,
                            "The page is nested deeper than the limit of {MAX_DEPTH} levels; open it in a browser instead.",
                            "该页面的嵌套超过 {MAX_DEPTH} 层的上限，请改用浏览器打开。"
                        )
                        .into());
                    }
                    Ok(Err(Excess::Elements)) => {
                        return Err(tr!(
                            cx.lang,
                            "The page has more than the limit of 60,000 elements; open it in a browser instead.",
                            "该页面超过 60,000 个元素的上限，请改用浏览器打开。"
                        )
                        .into());
                    }
                    read => read.ok().and_then(Result::ok).unwrap_or_default(),
                }
            }
            text if ["text/", "json", "xml"].iter().any(|part| text.contains(part)) => {
                Article::bare(decode(text, &bytes, cx)?)
            }
            _ => {
                return Err(tr!(
                    cx.lang,
                    "The link is neither a page, a text nor a PDF; open it in a browser instead.",
                    "该链接不是网页、文本或 PDF，请改用浏览器打开。"
                )
                .into());
            }
        };
        let whole = if text.trim_start().starts_with(&title) { text } else { format!("{title}\n{text}") };
        let image = image.and_then(|image| Url::parse(&url).ok()?.join(&image).ok()).map(String::from);
        let data = json!({ "title": title, "url": url, "image": image.filter(|image| http::is_web_link(image)) });
        documents::page_of(&whole, page, data, cx)
    }
}

fn unfetched(cause: Unfetched, cx: &Context<'_>) -> SkillError {
    match cause {
        Unfetched::NotWeb => not_a_web_link(cx),
        Unfetched::Unreachable => http::unreachable(&tr!(cx.lang, "The site", "该网站"), cx),
        Unfetched::Private { host, redirected } => {
            let text = tr!(
                cx.lang,
                "{host} is a private address; to read from it, add it to the setting web.allow_private_hosts.",
                "{host} 是内网地址；如需读取，请将它加入设置 web.allow_private_hosts。"
            );
            if redirected { SkillError::quoting(text) } else { text.into() }
        }
        Unfetched::Redirects => tr!(
            cx.lang,
            "The link redirects more than {MAX_REDIRECTS} times; open it in a browser instead.",
            "该链接跳转超过 {MAX_REDIRECTS} 次，请改用浏览器打开。"
        )
        .into(),
    }
}

fn not_a_web_link(cx: &Context<'_>) -> SkillError {
    tr!(cx.lang, "Only http and https links can be read.", "只能读取 http 和 https 链接。").into()
}

/// In the encoding that the header or the page declares, or else in UTF-8.
fn decode(content_type: &str, bytes: &[u8], cx: &Context<'_>) -> SkillResult<String> {
    static CHARSET: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(r#"(?i-u)(?:^[\w/+]+|<meta\s|<\?xml\s)[^>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)"#).ok()
    });
    let declared = |text: &[u8]| Encoding::for_label(CHARSET.as_ref()?.captures(text)?.get(1)?.as_bytes());
    let encoding = declared(content_type.as_bytes())
        .or_else(|| declared(&bytes[..bytes.len().min(4096)]).map(Encoding::output_encoding));
    let (text, _, has_errors) = encoding.unwrap_or(UTF_8).decode(bytes);
    // A long page may hold a stray byte, as where a teaser is cut within a character.
    let allowed = (text.len() / 2000).min(3).max(text.chars().filter(|c| !c.is_ascii()).count() / 50);
    let allowed = allowed.max(if encoding.is_some() { (text.len() / 200).min(5) } else { 0 });
    if has_errors && text.matches(char::REPLACEMENT_CHARACTER).count() > allowed {
        return Err(tr!(
            cx.lang,
            "The page's text could not be read, since it names no encoding or the wrong one; open it in a browser instead.",
            "无法读取该页面的文字：它没有声明编码，或声明有误；请改用浏览器打开。"
        )
        .into());
    }
    Ok(text.into_owned())
}

#[derive(Default)]
struct Article {
    title: String,
    text: String,
    image: Option<String>,
}

impl Article {
    fn bare(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

/// Without menus and scripts.
fn main_text(page: &str) -> Result<Article, Excess> {
    let config = Config { text_mode: TextMode::Formatted, max_elements_to_parse: MAX_ELEMENTS, ..Config::default() };
    match Readability::with_document(html::parse(page)?, None, Some(config)).and_then(|mut page| page.parse()) {
        Ok(found) => Ok(Article { title: found.title, text: found.text_content.to_string(), image: found.image }),
        Err(ReadabilityError::TooManyElements(..)) => Err(Excess::Elements),
        Err(_) => Ok(Article::default()),
    }
}
