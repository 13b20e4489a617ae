//! Takes the text out of a PDF. The extractor has no limits of its own, so it gets only a copy that has been unpacked
//! and checked.

use lopdf::{DecompressError, Dictionary, Document, LoadOptions, Object, content::Content};

const MAX_UNPACKED_BYTES: usize = 64 * 1024 * 1024;
/// Parsed, a page's drawing takes many times its size.
const MAX_DRAWING_BYTES: usize = 4 * 1024 * 1024;
const MAX_DEPTH: usize = 16;
/// What drawing even an empty form is counted as.
const FORM_BYTES: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Damaged,
    Size,
    Depth,
}

impl From<lopdf::Error> for Fault {
    fn from(error: lopdf::Error) -> Self {
        match error {
            lopdf::Error::Decompress(DecompressError::MemoryLimitExceeded { .. }) => Self::Size,
            _ => Self::Damaged,
        }
    }
}

pub fn text(bytes: &[u8]) -> Result<String, Fault> {
    let options = LoadOptions { max_decompressed_size: Some(MAX_DRAWING_BYTES), ..LoadOptions::default() };
    let mut document = Document::load_mem_with_options(bytes, options)?;
    if document.is_encrypted() {
        return Err(Fault::Damaged);
    }
    unpack(&mut document)?;
    let mut left = MAX_UNPACKED_BYTES;
    for id in document.page_iter() {
        let page = document.get_dictionary(id).ok();
        let parents = std::iter::successors(page, |node| document.get_dict_in_dict(node, b"Parent").ok());
        let line: Vec<&Dictionary> = parents.take(4 * MAX_DEPTH + 1).collect();
        if line.len() > 4 * MAX_DEPTH {
            return Err(Fault::Depth);
        }
        let resources = line.into_iter().find_map(|node| document.get_dict_in_dict(node, b"Resources").ok());
        check(&document, &document.get_page_content_with_limit(id, MAX_DRAWING_BYTES)?, resources, 0, &mut left)?;
    }
    let mut copy = Vec::new();
    document.save_to(&mut copy).map_err(|_| Fault::Damaged)?;
    drop(document);
    pdf_extract::extract_text_from_mem(&copy).map_err(|_| Fault::Damaged)
}

/// Pictures hold no text, and are emptied, as is what cannot be unpacked.
fn unpack(document: &mut Document) -> Result<(), Fault> {
    let mut left = MAX_UNPACKED_BYTES;
    for stream in document.objects.values_mut().filter_map(|object| object.as_stream_mut().ok()) {
        let is_picture = stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Image");
        let content = match (!is_picture).then(|| stream.get_plain_content_with_limit(left).map_err(Fault::from)) {
            Some(Err(Fault::Size)) => return Err(Fault::Size),
            content => content.and_then(Result::ok).unwrap_or_default(),
        };
        left = left.checked_sub(content.len()).ok_or(Fault::Size)?;
        stream.set_plain_content(content);
    }
    Ok(())
}

/// Follows the forms that a drawing draws, as the extractor will.
fn check(
    document: &Document,
    drawing: &[u8],
    resources: Option<&Dictionary>,
    depth: usize,
    left: &mut usize,
) -> Result<(), Fault> {
    *left = left
        .checked_sub(drawing.len() + FORM_BYTES)
        .filter(|_| drawing.len() <= MAX_DRAWING_BYTES)
        .ok_or(Fault::Size)?;
    if depth > MAX_DEPTH {
        return Err(Fault::Depth);
    }
    let forms = resources.and_then(|resources| document.get_dict_in_dict(resources, b"XObject").ok());
    let Some(forms) = forms.filter(|_| drawing.windows(2).any(|word| word == b"Do")) else { return Ok(()) };
    let drawn = Content::decode(drawing)?.operations.into_iter().filter(|operation| operation.operator == "Do");
    let names: Vec<Object> = drawn.filter_map(|operation| operation.operands.into_iter().next()).collect();
    for form in names.iter().filter_map(|name| forms.get_deref(name.as_name().ok()?, document).ok()?.as_stream().ok()) {
        let own = document.get_dict_in_dict(&form.dict, b"Resources").ok();
        check(document, &form.content, own.or(resources), depth + 1, left)?;
    }
    Ok(())
}
