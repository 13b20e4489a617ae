use std::{net::SocketAddr, sync::LazyLock};

use dom_smoothie::{Config, Readability, TextMode};
use encoding_rs::{Encoding, UTF_8};
use regex::bytes::Regex;
use reqwest::{Response, header, redirect::Policy};
use url::{Host, Url};

use crate::{Http, address, documents, http, prelude::*};

const MAX_REDIRECTS: usize = 5;
const MAX_ELEMENTS: usize = 60_000;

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
        let url = atlan_core::link::parse(&args.url)
            .filter(|url| http::is_web_link(url.as_str()))
            .ok_or_else(|| not_a_web_link(cx))?;
        Ok(((url.to_string(), args.page), tr!(cx.lang, "Read {url}", "读取 {url}")))
    }

    async fn run(&self, (url, page): Self::Action, cx: &Context<'_>) -> SkillResult<Output> {
        let response = self.follow(Url::parse(&url).map_err(|_| not_a_web_link(cx))?, cx).await?;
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
        let (title, text) = match kind.as_str() {
            _ if bytes.starts_with(documents::PDF_SIGNATURE) => (String::new(), documents::pdf_text(bytes, cx).await?),
            html if html.contains("html") => {
                let html = decode(html, &bytes);
                tokio::task::spawn_blocking(move || main_text(&html)).await.unwrap_or_default()
            }
            text if ["text/", "json", "xml"].iter().any(|part| text.contains(part)) => {
                (String::new(), decode(text, &bytes))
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
        documents::page_of(&whole, page, json!({ "title": title, "url": url }), cx)
    }
}

impl ReadPage {
    /// Checks every hop, and connects only to the addresses that were checked, so a second lookup cannot differ.
    async fn follow(&self, mut url: Url, cx: &Context<'_>) -> SkillResult<Response> {
        let unreachable = || http::unreachable(&tr!(cx.lang, "The site", "该网站"), cx);
        for hop in 0..=MAX_REDIRECTS {
            let (host, port) = url
                .host()
                .zip(url.port_or_known_default())
                .filter(|_| http::is_web_link(url.as_str()))
                .ok_or_else(|| not_a_web_link(cx))?;
            let targets: Vec<SocketAddr> = match host {
                Host::Domain(name) => tokio::net::lookup_host((name, port)).await.map_err(|_| unreachable())?.collect(),
                Host::Ipv4(address) => vec![(address, port).into()],
                Host::Ipv6(address) => vec![(address, port).into()],
            };
            if !address::may_fetch(
                &url,
                &targets.iter().map(SocketAddr::ip).collect::<Vec<_>>(),
                &cx.settings.private_hosts,
            ) {
                let text = tr!(
                    cx.lang,
                    "{host} is a private address; to read from it, add it to the setting web.allow_private_hosts.",
                    "{host} 是内网地址；如需读取，请将它加入设置 web.allow_private_hosts。"
                );
                return Err(if hop == 0 { text.into() } else { SkillError::quoting(text) });
            }
            let client = (self.0.builder)()
                .no_proxy()
                .redirect(Policy::none())
                .resolve_to_addrs(&host.to_string(), &targets)
                .build();
            let response =
                client.map_err(|_| unreachable())?.get(url.clone()).send().await.map_err(|_| unreachable())?;
            let target = response
                .headers()
                .get(header::LOCATION)
                .and_then(|to| url.join(&String::from_utf8_lossy(to.as_bytes())).ok());
            match target {
                Some(target) if response.status().is_redirection() => url = target,
                _ => return Ok(response),
            }
        }
        Err(tr!(
            cx.lang,
            "The link redirects more than {MAX_REDIRECTS} times; open it in a browser instead.",
            "该链接跳转超过 {MAX_REDIRECTS} 次，请改用浏览器打开。"
        )
        .into())
    }
}

fn not_a_web_link(cx: &Context<'_>) -> SkillError {
    tr!(cx.lang, "Only http and https links can be read.", "只能读取 http 和 https 链接。").into()
}

/// In the encoding that the header or the page declares.
fn decode(content_type: &str, bytes: &[u8]) -> String {
    static CHARSET: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r#"(?i-u)(?:^[\w/+]+|<meta\s)[^>]*?charset\s*=\s*["']?([\w-]+)"#).ok());
    let declared = |text: &[u8]| Encoding::for_label(CHARSET.as_ref()?.captures(text)?.get(1)?.as_bytes());
    let encoding = declared(content_type.as_bytes())
        .or_else(|| declared(&bytes[..bytes.len().min(4096)]).map(Encoding::output_encoding));
    encoding.unwrap_or(UTF_8).decode(bytes).0.into_owned()
}

/// The title and the article, without menus and scripts.
fn main_text(html: &str) -> (String, String) {
    let config = Config { text_mode: TextMode::Formatted, max_elements_to_parse: MAX_ELEMENTS, ..Config::default() };
    let article = Readability::new(html, None, Some(config)).and_then(|mut page| page.parse());
    article.map(|article| (article.title, article.text_content.to_string())).unwrap_or_default()
}
