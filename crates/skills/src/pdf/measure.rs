//! Goes through a page as the interpreter will, to refuse one that would take it too much time or memory.

use hayro_interpret::hayro_syntax::{
    content::{TypedIter, ops::TypedInstruction},
    object::{self, Array, Stream, dict::keys},
    page::{Page, Resources},
};

use super::Fault;

const MAX_FORM_DEPTH: usize = 16;
/// What drawing even an empty page or form is counted as.
const LEAST_BYTES: usize = 1024;
/// The interpreter holds a whole path, a whole string of glyphs, and every saved state in memory.
const MAX_PAGE_OPERATIONS: usize = 2_000_000;
const MAX_STRING_BYTES: usize = 32 * 1024;
const MAX_SAVED_STATES: usize = 10_000;

pub struct Budget {
    bytes: usize,
    glyphs: usize,
    operations: usize,
    saved_states: usize,
}

fn spend(left: &mut usize, amount: usize) -> Result<(), Fault> {
    left.checked_sub(amount).map(|rest| *left = rest).ok_or(Fault::Size)
}

impl Budget {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, glyphs: super::lines::MAX_BYTES, operations: 0, saved_states: 0 }
    }

    pub fn spend_on(&mut self, page: &Page<'_>) -> Result<(), Fault> {
        let several = page.raw().get::<Array<'_>>(keys::CONTENTS);
        let streams = several.iter().flat_map(Array::filter_iter::<Stream<'_>>).chain(page.raw().get(keys::CONTENTS));
        for stream in streams {
            spend(&mut self.bytes, stream.raw_data().len())?;
        }
        (self.operations, self.saved_states) = (MAX_PAGE_OPERATIONS, 0);
        self.follow(page.typed_operations(), page.resources(), 0)
    }

    fn follow(&mut self, mut drawing: TypedIter<'_>, resources: &Resources<'_>, depth: usize) -> Result<(), Fault> {
        spend(&mut self.bytes, LEAST_BYTES)?;
        while let Some(operation) = drawing.next() {
            let mut glyphs = 0;
            match operation {
                TypedInstruction::ShowText(shown) => glyphs = shown.0.len(),
                TypedInstruction::NextLineAndShowText(shown) => glyphs = shown.0.len(),
                TypedInstruction::ShowTextWithParameters(shown) => glyphs = shown.2.len(),
                TypedInstruction::ShowTexts(shown) => {
                    glyphs = shown.0.filter_iter::<object::String<'_>>().map(|string| string.len()).sum();
                }
                TypedInstruction::SaveState(_) => self.saved_states += 1,
                TypedInstruction::RestoreState(_) => self.saved_states = self.saved_states.saturating_sub(1),
                TypedInstruction::XObject(_) if depth == MAX_FORM_DEPTH => return Err(Fault::Depth),
                TypedInstruction::XObject(name) => {
                    if let Some(form) = resources.get_x_object(name.0) {
                        let (content, own) = (form.raw_data(), form.dict().get(keys::RESOURCES).map(Resources::new));
                        spend(&mut self.bytes, content.len())?;
                        self.follow(TypedIter::new(&content), own.as_ref().unwrap_or(resources), depth + 1)?;
                    }
                }
                _ => {}
            }
            if glyphs > MAX_STRING_BYTES || self.saved_states > MAX_SAVED_STATES {
                return Err(Fault::Size);
            }
            spend(&mut self.glyphs, glyphs)?;
            spend(&mut self.operations, 1)?;
        }
        Ok(())
    }
}
