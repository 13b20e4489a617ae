# /// script
# requires-python = ">=3.11"
# dependencies = ["huggingface_hub", "numpy", "safetensors", "snowballstemmer==2.2.0", "tokenizers==0.22.1"]
# ///
"""Writes vectors.bin, the word vectors that match requests to MCP tools. See README.md."""

import json
import re
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import snowballstemmer
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Floats: TypeAlias = NDArray[np.floating[Any]]

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Its vocabulary has the words of the web, which the English model's lacks.
WEB = "openai-community/gpt2"
DIMENSIONS = 192
# The step that loses least when a normal distribution is cut into 16 levels.
STEP = 0.335
# The word at this place in the order of frequency has half of the full weight.
HALF_WEIGHT_RANK = 100
# A vocabulary's order tells little about its very first words.
FIRST_RANK, LAST_RANK = 20, 30_000
# The number of English words by which the two models' spaces are aligned.
ANCHORS = 8000
HEADS, WIDTH, BATCH = 12, 384, 128

# Version 2 of the algorithm, as in the rust-stemmers crate.
stem = snowballstemmer.stemmer("english").stemWord


def encode(weights: dict[str, Floats], ids: NDArray[np.int64]) -> Floats:
    """BERT with mean pooling, for texts of equal length."""
    count, length = ids.shape

    def dense(x: Floats, name: str) -> Floats:
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x: Floats, name: str) -> Floats:
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-12)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    x: Floats = weights["embeddings.word_embeddings.weight"][ids]
    x = x + weights["embeddings.position_embeddings.weight"][:length]
    x = norm(x.reshape(-1, WIDTH) + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
    for number in range(sum(name.endswith("query.bias") for name in weights)):
        layer = f"encoder.layer.{number}"
        query, key, value = (
            dense(x, f"{layer}.attention.self.{part}").reshape(count, length, HEADS, -1).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        scores = query @ key.swapaxes(2, 3) / (WIDTH / HEADS) ** 0.5
        scores = np.exp(scores - scores.max(-1, keepdims=True))
        mixed = (scores / scores.sum(-1, keepdims=True) @ value).swapaxes(1, 2).reshape(-1, WIDTH)
        x = norm(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        inner = dense(x, f"{layer}.intermediate.dense")
        inner = 0.5 * inner * (1 + np.tanh(0.7978846 * (inner + 0.044715 * inner * inner * inner)))
        x = norm(x + dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    return x.reshape(count, length, WIDTH).mean(1)


def unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def embed(model: str, words: list[str]) -> Floats:
    """Each word as a sentence of its own, less what all of them have in common."""
    weights = load_file(hf_hub_download(model, "model.safetensors"))
    tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
    tokenizer.no_padding()
    ids = [encoding.ids for encoding in tokenizer.encode_batch(words)]
    vectors = np.zeros((len(words), WIDTH), np.float32)
    for length in set(map(len, ids)):
        rows = [row for row, tokens in enumerate(ids) if len(tokens) == length]
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            vectors[batch] = encode(weights, np.array([ids[row] for row in batch]))
    vectors = unit(vectors)
    return vectors - vectors.mean(0)


def read(model: str, name: str) -> Any:
    return json.loads(Path(hf_hub_download(model, name)).read_bytes())


def english_words() -> dict[str, int]:
    """Each word with its rank. Both vocabularies are roughly in order of frequency."""
    own, web = read(ENGLISH, "tokenizer.json")["model"]["vocab"], read(WEB, "vocab.json")
    own = [word for word in sorted(own, key=own.get) if re.fullmatch("[a-z]{2,}", word)]
    web = [word[1:].lower() for word in sorted(web, key=web.get) if re.fullmatch("Ġ[A-Za-z]{2,}", word)]
    ranks = {word: rank for rank, word in enumerate(own)}
    stems = set(map(stem, own))
    for rank, word in enumerate(dict.fromkeys(web)):
        if word in ranks or stem(word) not in stems:
            ranks[word] = min(rank, ranks.get(word, LAST_RANK))
            stems.add(stem(word))
    return ranks


def chinese_words() -> list[str]:
    """Words in simplified characters, the most frequent first."""
    pieces = sorted(read(MULTILINGUAL, "tokenizer.json")["model"]["vocab"], key=lambda piece: -piece[1])
    words = dict.fromkeys(piece.lstrip("▁") for piece, _ in pieces if re.fullmatch("▁?[\u4e00-\u9fff]{1,4}", piece))
    return [word for word in words if b"?" not in word.encode("gb2312", "replace")]


def main() -> None:
    ranks, chinese = english_words(), chinese_words()
    english = embed(ENGLISH, list(ranks))
    # A rotation into the English model's space lets a request in one language find a tool in the other.
    left, _, right = np.linalg.svd(embed(MULTILINGUAL, list(ranks)[:ANCHORS]).T @ english[:ANCHORS])
    rotated = embed(MULTILINGUAL, chinese) @ left @ right

    sums: dict[str, Floats] = {}
    frequencies: dict[str, float] = {}
    keys = [*map(stem, ranks), *chinese]
    for key, rank, vector in zip(keys, [*ranks.values(), *range(len(chinese))], [*english, *rotated], strict=True):
        frequency = 1 / (rank + FIRST_RANK)
        sums[key] = sums.get(key, 0) + frequency * vector
        frequencies[key] = frequencies.get(key, 0) + frequency
    keys = sorted(sums)
    vectors = unit(np.array([sums[key] for key in keys]))
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    # Half-way whitening keeps the broadest topics from drowning the rest.
    vectors = unit(vectors @ axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** 0.25)

    levels = (np.clip(np.floor(vectors * DIMENSIONS**0.5 / STEP), -8, 7) + 8).astype(np.uint8)
    weights = np.array([[round(255 / (1 + HALF_WEIGHT_RANK * frequencies[key]))] for key in keys], np.uint8)
    rows = np.hstack([weights, levels[:, 0::2] << 4 | levels[:, 1::2]])
    Path(__file__).with_name("vectors.bin").write_bytes(" ".join(keys).encode() + b"\n" + rows.tobytes())


if __name__ == "__main__":
    main()
