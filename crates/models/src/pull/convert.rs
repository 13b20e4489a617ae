//! Turns a SmolLM2 checkpoint into a quantised GGUF file.

use std::{
    collections::HashMap,
    error::Error,
    ffi::CString,
    fs::{self, File},
    io::{BufWriter, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use half::{bf16, f16, slice::HalfFloatSliceExt};
use safetensors::{Dtype, tensor::Metadata};
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    Progress, PullError, Report, Stage,
    gguf::{self, Tensor, Value},
};

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
struct Config {
    bos_token_id: u32,
    eos_token_id: u32,
    hidden_size: u32,
    intermediate_size: u32,
    max_position_embeddings: u32,
    num_attention_heads: u32,
    num_hidden_layers: u32,
    num_key_value_heads: u32,
    rms_norm_eps: f32,
    rope_theta: f32,
    vocab_size: u32,
}

const LAYER_PARTS: [(&str, &str); 9] = [
    ("input_layernorm", "attn_norm"),
    ("self_attn.q_proj", "attn_q"),
    ("self_attn.k_proj", "attn_k"),
    ("self_attn.v_proj", "attn_v"),
    ("self_attn.o_proj", "attn_output"),
    ("post_attention_layernorm", "ffn_norm"),
    ("mlp.gate_proj", "ffn_gate"),
    ("mlp.up_proj", "ffn_up"),
    ("mlp.down_proj", "ffn_down"),
];

pub fn quantised(checkpoint: &Path, report: &Report) -> Result<PathBuf, PullError> {
    let (wide, narrow) = (checkpoint.join("f16.gguf"), checkpoint.join("q4_k_m.gguf"));
    let made = write_f16(checkpoint, &wide, report).and_then(|()| {
        report(Progress { stage: Stage::Quantising, done: 0, total: 0 });
        quantise(&wide, &narrow)
    });
    fs::remove_file(wide).ok();
    made.map(|()| narrow).map_err(|error| match error.downcast() {
        Ok(disk) => PullError::Disk(*disk),
        Err(other) => PullError::Conversion(other.to_string()),
    })
}

fn read<T: DeserializeOwned>(path: PathBuf) -> Outcome<T> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

fn write_f16(checkpoint: &Path, target: &Path, report: &Report) -> Outcome<()> {
    let config: Config = read(checkpoint.join("config.json"))?;
    let mut source = File::open(checkpoint.join("model.safetensors"))?;
    let mut length = [0; 8];
    source.read_exact(&mut length)?;
    let table_bytes = u64::from_le_bytes(length);
    let table: Metadata = serde_json::from_reader(std::io::BufReader::new((&source).take(table_bytes)))?;

    let layer = |index: u32| {
        LAYER_PARTS.map(|(theirs, ours)| (format!("model.layers.{index}.{theirs}"), format!("blk.{index}.{ours}")))
    };
    let ends = [("model.embed_tokens", "token_embd"), ("model.norm", "output_norm")]
        .map(|(theirs, ours)| (theirs.to_owned(), ours.to_owned()));
    let mut tensors = Vec::new();
    for (theirs, ours) in ends.into_iter().chain((0..config.num_hidden_layers).flat_map(layer)) {
        let info = table
            .info(&format!("{theirs}.weight"))
            .filter(|info| info.dtype == Dtype::BF16)
            .ok_or(format!("no 16-bit tensor {theirs}"))?;
        tensors.push((Tensor { name: format!("{ours}.weight"), shape: info.shape.clone() }, info.data_offsets));
    }

    let mut output = BufWriter::new(File::create(target)?);
    output.write_all(&head(checkpoint, &config, &tensors.iter().map(|(tensor, _)| tensor).collect::<Vec<_>>())?)?;
    for (index, (tensor, (start, end))) in tensors.iter().enumerate() {
        let mut bytes = vec![0; end - start];
        source.seek(SeekFrom::Start(8 + table_bytes + *start as u64))?;
        source.read_exact(&mut bytes)?;
        output.write_all(&stored(tensor, &bytes, (config.hidden_size / config.num_attention_heads.max(1)) as usize))?;
        report(Progress { stage: Stage::Converting, done: index as u64 + 1, total: tensors.len() as u64 });
    }
    Ok(output.flush()?)
}

fn stored(tensor: &Tensor, bytes: &[u8], head_size: usize) -> Vec<u8> {
    let columns = tensor.shape.last().copied().unwrap_or(1);
    let rows: Vec<&[u8]> = bytes.chunks(2 * columns).collect();
    let is_rotary = tensor.name.contains(".attn_q.") || tensor.name.contains(".attn_k.");
    let (mut narrow, mut wide, mut half) = (vec![bf16::ZERO; columns], vec![0f32; columns], vec![f16::ZERO; columns]);
    let mut stored = Vec::with_capacity(tensor.padded_bytes());
    for row in 0..rows.len() {
        // A checkpoint keeps the two members of each rotary pair half a head apart; llama.cpp wants them side by side.
        let within = row % head_size;
        let from = if is_rotary { row - within + within / 2 + within % 2 * head_size / 2 } else { row };
        bytemuck::cast_slice_mut(&mut narrow).copy_from_slice(rows[from]);
        narrow.convert_to_f32_slice(&mut wide);
        half.convert_from_f32_slice(&wide);
        stored.extend_from_slice(if tensor.is_matrix() {
            bytemuck::cast_slice(&half)
        } else {
            bytemuck::cast_slice(&wide)
        });
    }
    stored.resize(tensor.padded_bytes(), 0);
    stored
}

fn head(checkpoint: &Path, config: &Config, tensors: &[&Tensor]) -> Outcome<Vec<u8>> {
    const NORMAL: i32 = 1;
    const CONTROL: i32 = 3;
    let mut tokenizer: serde_json::Value = read(checkpoint.join("tokenizer.json"))?;
    let template: serde_json::Value = read(checkpoint.join("tokenizer_config.json"))?;
    let vocabulary: HashMap<String, u64> = serde_json::from_value(tokenizer["model"]["vocab"].take())?;
    let mut tokens: Vec<(u64, String)> = vocabulary.into_iter().map(|(text, id)| (id, text)).collect();
    tokens.sort();
    let special: Vec<u64> =
        tokenizer["added_tokens"].as_array().into_iter().flatten().filter_map(|token| token["id"].as_u64()).collect();
    let kinds = tokens.iter().map(|(id, _)| if special.contains(id) { CONTROL } else { NORMAL }).collect();
    let metadata = [
        ("general.architecture", Value::Text("llama")),
        ("general.name", Value::Text("SmolLM2")),
        ("general.file_type", Value::U32(1)),
        ("llama.vocab_size", Value::U32(config.vocab_size)),
        ("llama.context_length", Value::U32(config.max_position_embeddings)),
        ("llama.embedding_length", Value::U32(config.hidden_size)),
        ("llama.feed_forward_length", Value::U32(config.intermediate_size)),
        ("llama.block_count", Value::U32(config.num_hidden_layers)),
        ("llama.attention.head_count", Value::U32(config.num_attention_heads)),
        ("llama.attention.head_count_kv", Value::U32(config.num_key_value_heads)),
        ("llama.attention.layer_norm_rms_epsilon", Value::F32(config.rms_norm_eps)),
        ("llama.rope.dimension_count", Value::U32(config.hidden_size / config.num_attention_heads.max(1))),
        ("llama.rope.freq_base", Value::F32(config.rope_theta)),
        ("tokenizer.ggml.model", Value::Text("gpt2")),
        ("tokenizer.ggml.pre", Value::Text("smollm")),
        ("tokenizer.ggml.tokens", Value::Texts(tokens.into_iter().map(|(_, text)| text).collect())),
        ("tokenizer.ggml.token_type", Value::I32s(kinds)),
        ("tokenizer.ggml.merges", Value::Texts(serde_json::from_value(tokenizer["model"]["merges"].take())?)),
        ("tokenizer.ggml.bos_token_id", Value::U32(config.bos_token_id)),
        ("tokenizer.ggml.eos_token_id", Value::U32(config.eos_token_id)),
        ("tokenizer.ggml.unknown_token_id", Value::U32(0)),
        ("tokenizer.ggml.add_bos_token", Value::Bool(false)),
        ("tokenizer.chat_template", Value::Text(template["chat_template"].as_str().ok_or("no chat template")?)),
    ];
    Ok(gguf::head(&metadata, tensors))
}

#[allow(unsafe_code, reason = "llama-cpp-2 has no wrapper for quantising")]
fn quantise(source: &Path, target: &Path) -> Outcome<()> {
    crate::local::llama::backend()?;
    let name = |path: &Path| CString::new(path.as_os_str().as_encoded_bytes());
    let (source, target) = (name(source)?, name(target)?);
    // SAFETY: the two strings and the parameters outlive the call, which keeps no pointer to them.
    let status = unsafe {
        let mut parameters = llama_cpp_sys_2::llama_model_quantize_default_params();
        parameters.ftype = llama_cpp_sys_2::LLAMA_FTYPE_MOSTLY_Q4_K_M;
        llama_cpp_sys_2::llama_model_quantize(source.as_ptr(), target.as_ptr(), &raw const parameters)
    };
    if status == 0 { Ok(()) } else { Err("quantising failed".into()) }
}
