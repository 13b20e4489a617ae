//! The parts of the model, read in place from the bytes in the program.

use ndarray::{Array1, Array2, ArrayD, ArrayView2, Axis, linalg::general_mat_mul, s};
use safetensors::SafeTensors;

pub struct File(SafeTensors<'static>);

/// Eight bits for each number, and a scale for each row.
#[derive(Clone)]
pub struct Matrix {
    numbers: ArrayView2<'static, i8>,
    scales: Array1<f32>,
}

pub struct Dense {
    matrix: Matrix,
    change: Option<Change>,
    bias: Array1<f32>,
}

/// What tuning adds to a matrix: four bits for each number, and a scale for each row. The high halves of the bytes
/// are the first half of the row.
struct Change {
    steps: ArrayView2<'static, u8>,
    scales: Array1<f32>,
}

/// The four bits that stand for no change.
const UNCHANGED: f32 = 7.0;
/// So many rows of a tuned matrix are widened at once. They stay in the processor's cache.
const BLOCK: usize = 64;

pub struct Norm {
    scale: Array1<f32>,
    bias: Array1<f32>,
}

impl File {
    pub fn read(bytes: &'static [u8]) -> Option<Self> {
        SafeTensors::deserialize(bytes).ok().map(Self)
    }

    pub fn floats(&self, name: &str) -> Option<ArrayD<f32>> {
        let tensor = self.0.tensor(name).ok()?;
        ArrayD::from_shape_vec(tensor.shape(), bytemuck::pod_collect_to_vec(tensor.data())).ok()
    }

    fn row(&self, name: &str, part: &str) -> Option<Array1<f32>> {
        self.floats(&format!("{name}.{part}"))?.into_dimensionality().ok()
    }

    pub fn matrix(&self, name: &str) -> Option<Matrix> {
        let tensor = self.0.tensor(&format!("{name}.weight")).ok()?;
        let shape = <[usize; 2]>::try_from(tensor.shape()).ok()?;
        let numbers = ArrayView2::from_shape(shape, bytemuck::cast_slice(tensor.data())).ok()?;
        Some(Matrix { numbers, scales: self.row(name, "scale")? })
    }

    pub fn dense(&self, name: &str) -> Option<Dense> {
        Some(Dense { matrix: self.matrix(name)?, change: None, bias: self.row(name, "bias")? })
    }

    pub fn tuned(&self, base: &Dense, name: &str) -> Option<Dense> {
        let (rows, columns) = base.matrix.numbers.dim();
        let steps = ArrayView2::from_shape((rows, columns / 2), self.0.tensor(&format!("{name}.steps")).ok()?.data());
        let change = Change { steps: steps.ok()?, scales: self.row(name, "scale")? };
        Some(Dense { matrix: base.matrix.clone(), change: Some(change), bias: self.row(name, "bias")? })
    }

    pub fn norm(&self, name: &str) -> Option<Norm> {
        Some(Norm { scale: self.row(name, "scale")?, bias: self.row(name, "bias")? })
    }
}

impl Matrix {
    pub fn rows(&self, places: &[usize]) -> Array2<f32> {
        self.numbers.select(Axis(0), places).mapv(f32::from) * self.scales.select(Axis(0), places).insert_axis(Axis(1))
    }
}

impl Dense {
    /// The matrix is widened only while it is used, so the model takes almost no memory of its own.
    pub fn apply(&self, input: &Array2<f32>) -> Array2<f32> {
        let Some(change) = &self.change else {
            return input.dot(&self.matrix.numbers.mapv(f32::from).t()) * &self.matrix.scales + &self.bias;
        };
        let mut block = Array2::zeros((BLOCK, input.ncols()));
        let mut output = Array2::zeros((input.nrows(), self.bias.len()));
        for (number, mut columns) in output.axis_chunks_iter_mut(Axis(1), BLOCK).enumerate() {
            for (row, wide) in (number * BLOCK..self.bias.len()).zip(block.rows_mut()) {
                self.widen(change, row, wide.into_slice().unwrap_or_default());
            }
            general_mat_mul(1.0, input, &block.slice(s![..columns.ncols(), ..]).t(), 0.0, &mut columns);
        }
        output + &self.bias
    }

    fn widen(&self, change: &Change, row: usize, wide: &mut [f32]) {
        let numbers = self.matrix.numbers.row(row).to_slice().unwrap_or_default();
        let steps = change.steps.row(row).to_slice().unwrap_or_default();
        let (scale, step) = (self.matrix.scales[row], change.scales[row]);
        for ((wide, numbers), shift) in wide.chunks_mut(steps.len()).zip(numbers.chunks(steps.len())).zip([4, 0]) {
            for ((wide, number), steps) in wide.iter_mut().zip(numbers).zip(steps) {
                *wide = f32::from(*number) * scale + (f32::from(steps >> shift & 15) - UNCHANGED) * step;
            }
        }
    }
}

impl Norm {
    pub fn apply(&self, mut state: Array2<f32>) -> Array2<f32> {
        for mut row in state.rows_mut() {
            row -= row.sum() / row.len() as f32;
            row /= (row.dot(&row) / row.len() as f32 + 1e-12).sqrt();
        }
        state * &self.scale + &self.bias
    }
}
