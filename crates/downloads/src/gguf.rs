//! Writes the head of a GGUF file, version 3.

pub const ALIGNMENT: usize = 32;

pub enum Value<'a> {
    U32(u32),
    F32(f32),
    Bool(bool),
    Text(&'a str),
    Texts(Vec<String>),
    I32s(Vec<i32>),
}

pub struct Tensor {
    pub name: String,
    /// Outermost first, as checkpoints give it.
    pub shape: Vec<usize>,
}

impl Tensor {
    /// Matrices are stored in 16 bits and vectors in 32.
    pub fn is_matrix(&self) -> bool {
        self.shape.len() > 1
    }

    pub fn padded_bytes(&self) -> usize {
        (self.shape.iter().product::<usize>() * if self.is_matrix() { 2 } else { 4 }).next_multiple_of(ALIGNMENT)
    }
}

#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn raw(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend_from_slice(bytes.as_ref());
        self
    }

    fn u32(&mut self, number: u32) -> &mut Self {
        self.raw(number.to_le_bytes())
    }

    fn size(&mut self, size: usize) -> &mut Self {
        self.raw((size as u64).to_le_bytes())
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.size(text.len()).raw(text)
    }

    /// Each value starts with the number of its type.
    fn value(&mut self, value: &Value<'_>) -> &mut Self {
        match value {
            Value::U32(number) => self.u32(4).u32(*number),
            Value::F32(number) => self.u32(6).raw(number.to_le_bytes()),
            Value::Bool(flag) => self.u32(7).raw([u8::from(*flag)]),
            Value::Text(text) => self.u32(8).text(text),
            Value::Texts(texts) => {
                texts.iter().fold(self.u32(9).u32(8).size(texts.len()), |bytes, text| bytes.text(text))
            }
            Value::I32s(numbers) => numbers
                .iter()
                .fold(self.u32(9).u32(5).size(numbers.len()), |bytes, number| bytes.raw(number.to_le_bytes())),
        }
    }
}

/// All that comes before the tensors' data, which follows in the same order.
pub fn head(metadata: &[(String, Value<'_>)], tensors: &[&Tensor]) -> Vec<u8> {
    let mut bytes = Bytes::default();
    bytes.raw("GGUF").u32(3).size(tensors.len()).size(metadata.len());
    for (key, value) in metadata {
        bytes.text(key).value(value);
    }
    let mut offset = 0;
    for tensor in tensors {
        bytes.text(&tensor.name).u32(tensor.shape.len() as u32);
        tensor
            .shape
            .iter()
            .rev()
            .fold(&mut bytes, |bytes, length| bytes.size(*length))
            .u32(tensor.is_matrix().into())
            .size(offset);
        offset += tensor.padded_bytes();
    }
    bytes.0.resize(bytes.0.len().next_multiple_of(ALIGNMENT), 0);
    bytes.0
}
