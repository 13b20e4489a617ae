//! Puts a page's glyphs together into words and lines, in the order in which they are drawn.

use atlan_core::text::{is_cjk, narrow};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask,
    font::{Glyph, GlyphRun},
    hayro_cmap::{BfString, WritingMode},
    kurbo::{Affine, BezPath, Point},
};

pub const MAX_BYTES: usize = 8 * 1024 * 1024;
/// In the units of a glyph.
const EM: f64 = 1000.0;

pub struct Lines<'a> {
    text: &'a mut String,
    /// The last glyph's place and width.
    last: Option<(Affine, f64)>,
    /// The last string's place and length.
    last_string: Option<(Affine, usize)>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a mut String) -> Self {
        Self { text, last: None, last_string: None }
    }

    /// What stands between the last glyph and one at this place.
    fn separator(&self, place: Affine, mode: WritingMode) -> Option<char> {
        let (last, width) = self.last?;
        let Point { x, y } = last.inverse() * place * Point::ZERO;
        // Some fonts have glyphs far larger than their stated size.
        let em = EM.max(width);
        let (gap, across) = if mode == WritingMode::Vertical { (0.0, x / em) } else { ((x - width) / em, y / em) };
        // Justified Chinese is spread between all its characters.
        let word_gap = if self.text.ends_with(is_cjk) { 0.5 } else { 0.12 };
        match (gap, across.abs()) {
            (_, 0.7..) => Some('\n'),
            _ if self.text.ends_with(char::is_whitespace) => None,
            _ => (!(-1.5..word_gap).contains(&gap)).then_some(' '),
        }
    }
}

impl Device<'_> for Lines<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        let string = run.glyphs().first().map(|first| (props.transform * first.transform(), run.glyphs().len()));
        // Outlined text comes twice: filled, and then stroked.
        if std::mem::replace(&mut self.last_string, string) == string {
            return;
        }
        for glyph in run.glyphs() {
            let Some(letters) = glyph.as_unicode().filter(|_| self.text.len() <= MAX_BYTES) else { continue };
            let place = props.transform * glyph.transform();
            self.text.extend(self.separator(place, run.writing_mode()));
            match letters {
                // Ligatures, and the radicals that share a glyph with 月, 日 and other characters.
                BfString::Char(form @ ('\u{fb00}'..='\u{fb06}' | '\u{2f00}'..='\u{2fd5}')) => {
                    self.text.push_str(&narrow(&form.to_string()));
                }
                BfString::Char(letter) => self.text.push(letter),
                BfString::String(letters) => self.text.push_str(&letters),
            }
            let width = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            self.last = Some((place, width.map_or(EM, f64::from)));
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}
    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
