//! Takes the text out of a PDF. The interpreter has no limits of size, so it gets only a copy that has been unpacked
//! and measured.

mod lines;
mod measure;

use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, RenderContent,
    hayro_syntax::Pdf,
    interpret_page,
    kurbo::{Affine, Rect},
};
use lopdf::{DecompressError, Document, LoadOptions, Object, Stream};

use self::{lines::Lines, measure::Budget};

const MAX_UNPACKED_BYTES: usize = 64 * 1024 * 1024;
/// Parsed, a stream of objects takes many times its size.
const MAX_OBJECT_STREAM_BYTES: usize = 4 * 1024 * 1024;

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
    let options = LoadOptions { max_decompressed_size: Some(MAX_OBJECT_STREAM_BYTES), ..LoadOptions::default() };
    let mut document = Document::load_mem_with_options(bytes, options)?;
    if document.is_encrypted() {
        return Err(Fault::Damaged);
    }
    unpack(&mut document)?;
    document.objects.values_mut().for_each(bound_numbers);
    let mut copy = Vec::new();
    document.save_to(&mut copy).map_err(|_| Fault::Damaged)?;
    drop(document);
    let pdf = Pdf::new(copy).map_err(|_| Fault::Damaged)?;
    let (cache, mut budget, mut text) = (InterpreterCache::new(), Budget::new(MAX_UNPACKED_BYTES), String::new());
    for page in pdf.pages().iter() {
        budget.spend_on(page)?;
        let settings = InterpreterSettings { render_content: RenderContent::PAGE, ..InterpreterSettings::default() };
        let (mut context, mut lines) = (
            Context::new(Affine::IDENTITY, Rect::new(0.0, 0.0, 1.0, 1.0), &cache, pdf.xref(), settings),
            Lines::new(&mut text),
        );
        interpret_page(page, &mut context, &mut lines);
        text.push('\n');
        if text.len() > lines::MAX_BYTES {
            return Err(Fault::Size);
        }
    }
    Ok(text)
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

/// No valid file needs more than 32 bits, and the interpreter's sums overflow on the largest numbers.
fn bound_numbers(object: &mut Object) {
    match object {
        Object::Integer(number) => *number = (*number).clamp(i32::MIN.into(), u32::MAX.into()),
        Object::Real(number) => *number = number.clamp(i32::MIN.into(), u32::MAX.into()),
        Object::Array(objects) => objects.iter_mut().for_each(bound_numbers),
        Object::Dictionary(fields) | Object::Stream(Stream { dict: fields, .. }) => {
            fields.iter_mut().for_each(|(_, object)| bound_numbers(object));
        }
        _ => {}
    }
}
