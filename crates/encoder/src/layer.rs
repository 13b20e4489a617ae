//! One layer of BERT.

use std::ops::Range;

use ndarray::{Array2, s};

use crate::{
    WIDTH,
    weights::{Dense, File, Norm},
};

const HEAD_WIDTH: usize = 32;

pub struct Layer {
    /// Queries, keys and values, side by side.
    heads: Dense,
    mix: Dense,
    mixed: Norm,
    widen: Dense,
    narrow: Dense,
    narrowed: Norm,
}

impl Layer {
    pub fn read(file: &File) -> Option<Self> {
        Some(Self {
            heads: file.dense("heads")?,
            mix: file.dense("mix")?,
            mixed: file.norm("mixed")?,
            widen: file.dense("widen")?,
            narrow: file.dense("narrow")?,
            narrowed: file.norm("narrowed")?,
        })
    }

    /// The same layer as the file has tuned it.
    pub fn tuned(&self, file: &File, number: usize) -> Option<Self> {
        let dense = |own: &Dense, name: &str| file.tuned(own, &format!("{number}.{name}"));
        Some(Self {
            heads: dense(&self.heads, "heads")?,
            mix: dense(&self.mix, "mix")?,
            mixed: file.norm(&format!("{number}.mixed"))?,
            widen: dense(&self.widen, "widen")?,
            narrow: dense(&self.narrow, "narrow")?,
            narrowed: file.norm(&format!("{number}.narrowed"))?,
        })
    }

    /// Each range has the rows of one text.
    pub fn apply(&self, state: Array2<f32>, texts: &[Range<usize>]) -> Array2<f32> {
        let attended = attend(&self.heads.apply(&state), texts);
        let state = self.mixed.apply(self.mix.apply(&attended) + state);
        let wide = self.widen.apply(&state).mapv_into(gelu);
        self.narrowed.apply(self.narrow.apply(&wide) + state)
    }
}

fn attend(heads: &Array2<f32>, texts: &[Range<usize>]) -> Array2<f32> {
    let mut attended = Array2::zeros((heads.nrows(), WIDTH));
    for rows in texts {
        for first in (0..WIDTH).step_by(HEAD_WIDTH) {
            let [queries, keys, values] = [first, first + WIDTH, first + 2 * WIDTH]
                .map(|first| heads.slice(s![rows.clone(), first..first + HEAD_WIDTH]));
            let mut shares = queries.dot(&keys.t()) / (HEAD_WIDTH as f32).sqrt();
            for mut row in shares.rows_mut() {
                let most = row.fold(f32::MIN, |most, score| most.max(*score));
                row.mapv_inplace(|score| (score - most).exp());
                row /= row.sum();
            }
            attended.slice_mut(s![rows.clone(), first..first + HEAD_WIDTH]).assign(&shares.dot(&values));
        }
    }
    attended
}

fn gelu(x: f32) -> f32 {
    x / (1.0 + (-1.595_769 * (x + 0.044_715 * x * x * x)).exp())
}
