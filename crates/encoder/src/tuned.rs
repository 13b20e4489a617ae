//! The encoder's lower layers, tuned to give a row of scores for each word piece.

use std::ops::Range;

use ndarray::Axis;

use crate::{
    Damaged, ENCODER, Encoder,
    layer::Layer,
    weights::{Dense, File, Matrix},
};

/// Pieces such as 给我 and "8." lie across the edge of an argument, so these characters stand alone.
const APART: &str = "我的给把他她它了.,";

pub struct Tuned {
    encoder: &'static Encoder,
    /// Vectors that tell the layers something beside the text.
    hints: Matrix,
    layers: Vec<Layer>,
    scores: Dense,
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Scored {
    /// The piece's bytes in the text. One that only starts a word has none.
    pub at: Range<usize>,
    pub scores: Vec<f32>,
}

impl Tuned {
    /// `bytes` are a safetensors file with what tuning has changed.
    pub fn read(bytes: &'static [u8]) -> Result<Self, Damaged> {
        let read = || {
            let (encoder, file) = (ENCODER.as_ref()?, File::read(bytes)?);
            let layers = encoder.layers.iter().enumerate().map_while(|(number, layer)| layer.tuned(&file, number));
            Some(Self {
                encoder,
                hints: file.matrix("hints")?,
                layers: layers.collect(),
                scores: file.dense("scores")?,
            })
        };
        read().ok_or(Damaged)
    }

    /// Reads the first hundred words or so. Each hint is a row of the file's `hints`.
    pub fn score(&self, text: &str, hints: &[usize]) -> Vec<Scored> {
        let split = [self.encoder.split(text, APART)];
        let (state, rows) = self.encoder.embed(&split);
        let state = state + self.hints.rows(hints).sum_axis(Axis(0));
        let scores = self.scores.apply(&self.layers.iter().fold(state, |state, layer| layer.apply(state, &rows)));
        let pieces = split[0].iter().zip(scores.rows()).take(scores.nrows() - 1).skip(1);
        pieces.map(|((_, at), scores)| Scored { at: at.clone(), scores: scores.to_vec() }).collect()
    }
}
