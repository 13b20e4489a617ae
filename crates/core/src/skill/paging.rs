//! One page of a long result, with a note that says where it was cut.

use crate::{
    skill::{Context, SkillResult, arguments::Page},
    text::pages,
    tr,
};

#[non_exhaustive]
pub struct Paged {
    pub text: String,
    /// Empty where there is only one page.
    pub note: String,
    pub page: usize,
    pub count: usize,
}

/// `go_on` says how to get the page with the given number.
pub fn page(whole: &str, Page(page): Page, cx: &Context<'_>, go_on: impl Fn(usize) -> String) -> SkillResult<Paged> {
    let all = pages(whole, cx.settings.page_tokens);
    let (page, count) = (page.max(1), all.len());
    let text = all.get(page - 1).ok_or_else(|| {
        tr!(cx.lang, "There is no page {page}; the last is {count}.", "没有第 {page} 页，最后一页是第 {count} 页。")
    })?;
    let note = match count {
        1 => String::new(),
        _ if page == count => tr!(cx.lang, "\n[Page {page} of {count}.]", "\n[第 {page} 页，共 {count} 页。]"),
        _ => {
            let way = go_on(page + 1);
            tr!(
                cx.lang,
                "\n[Cut here: page {page} of {count}. {way}]",
                "\n[此处截断：第 {page} 页，共 {count} 页。{way}]"
            )
        }
    };
    Ok(Paged { text: (*text).to_owned(), note, page, count })
}
