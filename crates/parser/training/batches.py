"""Turns examples into tensors, and scores the parser against them."""

from dataclasses import dataclass

import torch
from markup import FLAGS, INTENTS, SOURCES, Example
from network import ENCODER, HINTS, SCORES, known_as
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers
from torch import Tensor
from torch.nn import functional

START, PADDING, END, UNKNOWN = range(4)
MAX_PIECES = 128
IGNORED = -100
# As in the encoder's `tuned.rs`.
APART = "我的给把他她它了.,"


def _splitter() -> Tokenizer:
    """Splits text as the encoder's `pieces.rs` does."""
    lines = (line.split("\t") for line in (ENCODER / "pieces.tsv").read_text(encoding="utf-8").split("\n") if line)
    # No word holds a space, so a piece that has one is never used.
    pieces = [
        (f" {piece}" if len(piece) > 1 and {*piece} & {*APART} else piece, float(score)) for piece, score in lines
    ]
    made = Tokenizer(models.Unigram(pieces, UNKNOWN, False))
    made.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.Lowercase()])
    made.pre_tokenizer = pre_tokenizers.Sequence([pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()])
    return made


SPLITTER = _splitter()


@dataclass
class Split:
    example: Example
    pieces: list[int]
    # For each piece: its step, whether a step starts there, whether a mark does, its tag and its source.
    labels: list[tuple[int, int, int, int, int]]


def split(example: Example) -> Split:
    found, outside = SPLITTER.encode(example.text), (IGNORED,) * 5
    parts = [(number, part) for number, step in enumerate(example.steps) for part in step.parts]
    owners = [place for place, (_, part) in enumerate(parts) for _ in part.text]
    labels, last = [outside], None
    for start, end in found.offsets[: MAX_PIECES - 2]:
        # A piece that lies across an edge goes to the mark.
        place = max(owners[start:end], key=lambda place: bool(parts[place][1].tag))
        number, part = parts[place]
        starts_step = IGNORED if last is None else int(parts[last][0] != number)
        tag = IGNORED if part.tag is None else SCORES["tag"].index(part.tag)
        labels.append(
            (number, starts_step, int(place != last), tag, SOURCES.index(part.source))
            if part.tag
            else (number, starts_step, IGNORED, tag, IGNORED)
        )
        last = place
    return Split(example, [START, *found.ids[: MAX_PIECES - 2], END], [*labels, outside])


class Batch:
    def __init__(self, rows: list[Split]) -> None:
        length = max(len(row.pieces) for row in rows)
        self.pieces = torch.tensor([row.pieces + [PADDING] * (length - len(row.pieces)) for row in rows])
        self.mask = self.pieces != PADDING
        labels = torch.tensor([row.labels + [(IGNORED,) * 5] * (length - len(row.labels)) for row in rows])
        places, self.starts_step, self.starts_mark, self.tags, self.sources = labels.unbind(2)
        hints = [{known_as(context) for context in row.example.contexts} for row in rows]
        self.hints = torch.tensor([[float(hint in own) for hint in HINTS] for own in hints])
        steps = [
            (row, number, step)
            for row, one in enumerate(rows)
            for number, step in enumerate(one.example.steps)
            if any(label[0] == number for label in one.labels)
        ]
        self.row_of_step = torch.tensor([row for row, _, _ in steps])
        inside = (places[self.row_of_step] == torch.tensor([number for _, number, _ in steps])[:, None]).float()
        self.shares = inside / inside.sum(1, keepdim=True)
        self.intents = torch.tensor([[intent in step.intents for intent in INTENTS] for _, _, step in steps])
        self.flags = torch.tensor([[float(flag in step.flags) for flag in FLAGS] for _, _, step in steps])

    def parts(self, scores: Tensor) -> list[Tensor]:
        """The scores by group. A step's intent and flags are the means over its pieces."""
        starts, intents, flags, tags, sources = scores.split([len(names) for names in SCORES.values()], 2)
        means = [(self.shares[:, None] @ each[self.row_of_step]).squeeze(1) for each in (intents, flags)]
        return [starts, *means, tags, sources]

    def intent_loss(self, intents: Tensor) -> Tensor:
        return -intents.log_softmax(1).masked_fill(~self.intents, -1e4).logsumexp(1).sum()

    def loss(self, scores: Tensor) -> Tensor:
        starts, intents, flags, tags, sources = self.parts(scores)

        def binary(score: Tensor, label: Tensor) -> Tensor:
            return functional.binary_cross_entropy_with_logits(
                score[label >= 0], label[label >= 0].float(), reduction="sum"
            )

        def one_of(score: Tensor, label: Tensor) -> Tensor:
            return functional.cross_entropy(score.flatten(0, 1), label.flatten(), reduction="sum")

        of_steps = self.intent_loss(intents) + binary(flags, self.flags) + binary(starts[..., 0], self.starts_step)
        of_marks = one_of(tags, self.tags) + binary(starts[..., 1], self.starts_mark) + one_of(sources, self.sources)
        return (of_steps + 0.6 * of_marks) / len(scores)

    def verdicts(self, scores: Tensor) -> dict[str, Tensor]:
        """For each row, whether each part of its program is right."""
        starts, intents, flags, tags, sources = self.parts(scores)

        def of_steps(is_wrong: Tensor) -> Tensor:
            return torch.zeros(len(scores)).index_add(0, self.row_of_step, is_wrong.float()) == 0

        def of_pieces(guess: Tensor, label: Tensor) -> Tensor:
            return ((guess == label) | (label < 0)).all(1)

        return {
            "steps": of_pieces(starts[..., 0] > 0, self.starts_step),
            "intents": of_steps(~self.intents.gather(1, intents.argmax(1, keepdim=True))[:, 0]),
            "flags": of_steps(((flags > 0) != self.flags).any(1)),
            "marks": of_pieces(tags.argmax(2), self.tags) & of_pieces(sources.argmax(2), self.sources),
        }
