//! Turning pages and files into text, a page at a time.

use atlan_core::text::pages;

use crate::{
    pdf::{self, Fault},
    prelude::*,
};

pub const PDF_SIGNATURE: &[u8] = b"%PDF-";

pub async fn pdf_text(bytes: Vec<u8>, cx: &Context<'_>) -> SkillResult<String> {
    // A damaged file can make the reader panic, which ends only its own task.
    match tokio::task::spawn_blocking(move || pdf::text(&bytes)).await {
        Ok(Ok(text)) if !text.trim().is_empty() => Ok(text),
        Ok(Ok(_)) => {
            Err(tr!(cx.lang, "The PDF holds no text; it may be a scan.", "这个 PDF 不含文字，可能是扫描件。").into())
        }
        Ok(Err(Fault::Size)) => Err(tr!(
            cx.lang,
            "Unpacked, the PDF is larger than the limit of 64 MB, or of 4 MB for a page; export fewer or simpler pages.",
            "这个 PDF 解压后超过 64 MB（或单页 4 MB）的上限，请导出较少或较简单的页面。"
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
    let text = lines.join("\n");
    let all = pages(&text, cx.settings.page_tokens);
    let (page, count) = (page.map_or(1, |page| page.0.max(1)), all.len());
    let shown = all.get(page - 1).ok_or_else(|| match count {
        0 => tr!(cx.lang, "It holds no text.", "其中没有文字。"),
        _ => {
            tr!(cx.lang, "There is no page {page}; the last is {count}.", "没有第 {page} 页，最后一页是第 {count} 页。")
        }
    })?;
    (data["page"], data["pages"]) = (page.into(), count.into());
    let next = page + 1;
    let note = match count {
        1 => String::new(),
        _ if page == count => tr!(cx.lang, "\n[Page {page} of {count}.]", "\n[第 {page} 页，共 {count} 页。]"),
        _ => tr!(
            cx.lang,
            "\n[Cut here: page {page} of {count}. Ask for page {next} to go on.]",
            "\n[此处截断：第 {page} 页，共 {count} 页。可继续读第 {next} 页。]"
        ),
    };
    Ok(Output::new(format!("{}{note}", shown.trim()), data))
}
