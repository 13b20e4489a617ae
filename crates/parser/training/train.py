# /// script
# requires-python = ">=3.11"
# dependencies = ["numpy", "packaging", "safetensors", "tokenizers", "torch"]
# ///
"""Trains the parser and writes its weights. See ../README.md."""

import argparse
import json
import random
import time
import zlib
from pathlib import Path

import public
import torch
from batches import UNKNOWN, Batch, Split, split
from markup import CRATE, Example, Part, Step, read_file
from network import Parser
from variants import Variants

PIECES_IN_BATCH = 1400
LAYER_RATE, NEW_RATE = 3e-4, 2e-3
# One marked example in this many is kept out of training, to set the temperature and to report on.
HELD_OUT = 25
JOINED_SHARE = 0.1
# Examples with these are learnt slowly, and come twice.
HARD_FLAGS = {"same", "yes", "no"}
# In a short resumed run, new examples have to catch up with the others.
EXTRA_FOR_NEW = 2
# Hiding a few pieces teaches the parser to read a name from the words around it.
HIDDEN_SHARE = 0.02
# A resumed run forgets some of what it started with, so it ends this share of the way back.
START_SHARE = 1 / 3
REFERENCE = [("Wake me at 6:30, then add ＴＥＡ to the list 😀", []), ("不对，改到周五", ["after calendar_add"])]


def marked_examples() -> list[Example]:
    results = [read_file(file) for file in sorted((CRATE / "examples").glob("*.txt"))]
    if faults := [fault for _, found in results for fault in found]:
        print(*faults, sep="\n")
    return [example for examples, _ in results for example in examples]


def is_held_out(example: Example) -> bool:
    return zlib.crc32(example.text.encode()) % HELD_OUT == 0


def epoch(marked: list[Example], others: list[Example], variants: Variants, chance: random.Random) -> list[list[Split]]:
    """Each marked example, some joined ones, and a share of the public rows: the larger, the more their labels say."""
    hard = [example for example in marked if any(HARD_FLAGS & {*step.flags} for step in example.steps)]
    examples = [variants.of(example, chance.random() < 0.6) for example in marked + hard]
    examples += [variants.of(variants.joined(), False) for _ in range(int(JOINED_SHARE * len(marked)))]
    is_marked = [any(part.tag for part in example.steps[0].parts) for example in others]
    drawn = (
        example for example, full in zip(others, is_marked, strict=True) if chance.random() < (0.9 if full else 0.3)
    )
    examples += [variants.of(example, chance.random() < 0.3) for example in drawn]
    rows = sorted(
        (split(example) for example in examples if example.text.strip()),
        key=lambda row: len(row.pieces) + 6 * chance.random(),
    )
    batches: list[list[Split]] = [[]]
    for row in rows:
        if len(batches[-1]) * len(row.pieces) >= PIECES_IN_BATCH:
            batches.append([])
        batches[-1].append(row)
    chance.shuffle(batches)
    return batches


@torch.no_grad()
def report(model: Parser, batch: Batch) -> str:
    verdicts = batch.verdicts(model.eval()(batch.pieces, batch.mask, batch.hints))
    verdicts["whole"] = torch.stack([*verdicts.values()]).all(0)
    return ", ".join(f"{name} {right.float().mean():.1%}" for name, right in verdicts.items())


@torch.no_grad()
def temperature(model: Parser, batch: Batch) -> float:
    """The divisor of the intents' scores at which they best foretell the held-out rows."""
    intents = batch.parts(model.eval()(batch.pieces, batch.mask, batch.hints))[1]
    return min((tenths / 10 for tenths in range(10, 30)), key=lambda value: float(batch.intent_loss(intents / value)))


def train(model: Parser, marked: list[Example], others: list[Example], held_out: Batch, epochs: int) -> None:
    chance, began = random.Random(0), time.monotonic()
    variants = Variants(marked + chance.sample(others, len(others) // 4), chance)
    groups = [
        {"params": model.layers.parameters(), "peak": LAYER_RATE},
        {"params": [model.hints, *model.scores.parameters()], "peak": NEW_RATE},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    for number in range(epochs):
        batches = epoch(marked, others, variants, chance)
        model.train()
        for place, rows in enumerate(batches):
            done = (number + (place + 1) / len(batches)) / epochs
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * min(done / 0.04, (1 - done) / 0.96)
            batch = Batch(rows)
            pieces = batch.pieces.masked_fill(
                (torch.rand(batch.pieces.shape) < HIDDEN_SHARE) & (batch.pieces > UNKNOWN), UNKNOWN
            )
            with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
                scores = model(pieces, batch.mask, batch.hints)
            batch.loss(scores).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
        print(
            f"{(time.monotonic() - began) / 60:.1f} min, {sum(map(len, batches))} rows: {report(model, held_out)}",
            flush=True,
        )


@torch.no_grad()
def blend_with_stored(model: Parser) -> None:
    stored = Parser()
    stored.restore()
    for tuned, start in zip(model.parameters(), stored.parameters(), strict=True):
        tuned.lerp_(start, START_SHARE)


@torch.no_grad()
def write_reference(model: Parser) -> None:
    """What PyTorch makes of some texts, for the crate's test."""
    lines = []
    for text, contexts in REFERENCE:
        batch = Batch([split(Example([Step(["talk"], [Part(text)])], contexts))])
        means = model.eval()(batch.pieces, batch.mask, batch.hints)[0, 1:-1].mean(0)
        lines.append(
            json.dumps(
                [text, contexts, [round(mean, 2) for mean in means.tolist()]], ensure_ascii=False, separators=(",", ":")
            )
            + "\n"
        )
    (CRATE / "tests" / "reference.jsonl").write_text("".join(lines), encoding="utf-8")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder with calls-train.jsonl and requests-train.jsonl")
    options.add_argument("--epochs", type=int, default=11)
    options.add_argument("--resume", action="store_true", help="start from the present weights, not the encoder's")
    options.add_argument("--new", type=Path, nargs="+", default=[], help="files of examples that the weights have not seen")
    given = options.parse_args()
    torch.manual_seed(0)
    marked = marked_examples()
    others = [
        *public.calls(given.data / "calls-train.jsonl"),
        *public.requests(given.data / "requests-train.jsonl", random.Random(0)),
    ]
    others += public.unmarked(CRATE / "examples" / "skills-only.jsonl")
    held_out, model = Batch([split(example) for example in marked if is_held_out(example)]), Parser()
    if given.resume:
        model.restore()
        print(f"At the start: {report(model, held_out)}", flush=True)
    marked += [example for file in given.new for example in read_file(file)[0]] * EXTRA_FOR_NEW
    train(model, [example for example in marked if not is_held_out(example)], others, held_out, given.epochs)
    if given.resume:
        blend_with_stored(model)
    model.save(temperature(model, held_out))
    write_reference(model)
    print(f"As stored: {report(model, held_out)}")


if __name__ == "__main__":
    main()
