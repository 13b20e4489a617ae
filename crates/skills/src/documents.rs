//! Turning pages and files into text, a page at a time.

use atlan_core::skill::{paging, paging::Paged};

use crate::{
    pdf::{self, Fault},
    prelude::*,
};

pub const PDF_SIGNATURE: &[u8] = b"%PDF-";

pub async fn pdf_text(bytes: Vec<u8>, cx: &Context<'_>) -> SkillResult<String> {
    match tokio::task::spawn_blocking(move || pdf::text(&bytes)).await {
        Ok(Ok(text)) if !text.trim().is_empty() => Ok(text),
        Ok(Ok(_)) => {
            Err(tr!(cx.lang, "The PDF holds no text; it may be a scan.", "这个 PDF 不含文字，可能是扫描件。").into())
        }
        Ok(Err(Fault::Size)) => Err(tr!(
            cx.lang,
            "The PDF is past the limit of 64 MB unpacked, 8 MB of text, or two million steps of drawing on a page; export fewer or simpler pages.",
            "这个 PDF 超过上限（解压后 64 MB、文字 8 MB 或单页两百万个绘图步骤），请导出较少或较简单的页面。"
        )
        .into()),
        Ok(Err(Fault::Depth)) => Err(tr!(
            cx.lang,
            "The PDF's parts are nested deeper than the limit of 16 levels; print it to a new PDF.",
            "这个 PDF 的嵌套超过 16 层的上限，请打印为新的 PDF。"
        )
        .into()),
        _ => Err(tr!(
            cx.lang,
            "The PDF is damaged or needs a password; export it again without one.",
            "这个 PDF 已损坏或需要密码，请重新导出。"
        )
        .into()),
    }
}

/// One page of a text. It says where it was cut, and adds `page` and `pages` to `data`.
pub fn page_of(text: &str, page: Option<Page>, mut data: Value, cx: &Context<'_>) -> SkillResult<Output> {
    let lines: Vec<&str> = text.split(['\r', '\n']).map(str::trim_end).filter(|line| !line.is_empty()).collect();
    if lines.is_empty() {
        return Err(tr!(cx.lang, "It holds no text.", "其中没有文字。").into());
    }
    let go_on = |next| tr!(cx.lang, "Ask for page {next} to go on.", "可继续读第 {next} 页。");
    let Paged { text, note, page, count, .. } = paging::page(&lines.join("\n"), page.unwrap_or(Page(1)), cx, go_on)?;
    (data["page"], data["pages"]) = (page.into(), count.into());
    Ok(Output::new(format!("{}{note}", text.trim()), data))
}
