"""The parser: the lower layers of the sentence encoder, tuned, with a row of scores for each word piece."""

import torch
from markup import CONTEXTS, CRATE, FLAGS, INTENTS, SKILLS, SOURCES, TAGS
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

ENCODER = CRATE.parent / "encoder" / "weights"
WEIGHTS = CRATE / "weights" / "parser.safetensors"
LAYERS, WIDTH, HEADS = 6, 384, 12
DENSES, NORMS = ["heads", "mix", "widen", "narrow"], ["mixed", "narrowed"]
# A tuned matrix is stored as its difference from the encoder's, in four bits for each number.
STEPS = 7


def known_as(context: str) -> str:
    """Atlan knows the last turn by its skill."""
    intent = context.removeprefix("after ")
    return f"after {SKILLS[intent]}" if intent in SKILLS else context


HINTS = list(dict.fromkeys(map(known_as, CONTEXTS)))
# The scores of a piece, in order. `start` has whether a step starts there, and whether a mark does.
SCORES = {"start": ["step", "mark"], "intent": [*INTENTS], "flag": FLAGS, "tag": ["", *TAGS], "source": SOURCES}


_KEPT = functional.dropout(torch.ones(4_000_000), 0.05)


def dropped(state: Tensor, is_training: bool) -> Tensor:
    """Dropout by a stretch of one long mask, since drawing a new one is slow."""
    if not is_training:
        return state
    return state * _KEPT.narrow(0, int(torch.randint(len(_KEPT) - state.numel(), [])), state.numel()).view(state.shape)


def matrix(file: dict[str, Tensor], name: str) -> Tensor:
    return file[f"{name}.weight"].float() * file[f"{name}.scale"][:, None]


def in_eight_bits(name: str, weight: Tensor) -> dict[str, Tensor]:
    scales = weight.abs().amax(1).clamp(min=1e-12) / 127
    return {f"{name}.weight": (weight / scales[:, None]).round().to(torch.int8), f"{name}.scale": scales}


class Layer(nn.Module):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.file = load_file(ENCODER / f"layer-{number}.safetensors")
        self.weights = nn.ParameterDict(
            {name: matrix(self.file, name) for name in DENSES}
            | {name: self.file[f"{name}.scale"].clone() for name in NORMS}
        )
        self.biases = nn.ParameterDict({name: self.file[f"{name}.bias"].clone() for name in DENSES + NORMS})

    def dense(self, name: str, state: Tensor) -> Tensor:
        return functional.linear(state, self.weights[name], self.biases[name])

    def norm(self, name: str, state: Tensor, change: Tensor) -> Tensor:
        return functional.layer_norm(
            state + dropped(change, self.training), [WIDTH], self.weights[name], self.biases[name], 1e-12
        )

    def forward(self, state: Tensor, mask: Tensor) -> Tensor:
        queries, keys, values = self.dense("heads", state).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        # On short texts, this is several times faster than PyTorch's own attention.
        scores = queries @ keys.transpose(2, 3) * keys.shape[3] ** -0.5
        attended = scores.masked_fill(~mask[:, None, None], -1e4).softmax(3) @ values
        state = self.norm("mixed", state, self.dense("mix", attended.transpose(1, 2).flatten(2)))
        return self.norm("narrowed", state, self.dense("narrow", functional.gelu(self.dense("widen", state))))

    @torch.no_grad()
    def restore(self, stored: dict[str, Tensor]) -> None:
        for name, bias in self.biases.items():
            bias.copy_(stored[f"{name}.bias"])
        for name in NORMS:
            self.weights[name].copy_(stored[f"{name}.scale"])
        for name in DENSES:
            steps = torch.cat([stored[f"{name}.steps"] // 16, stored[f"{name}.steps"] % 16], 1).float() - STEPS
            self.weights[name].copy_(matrix(self.file, name) + steps * stored[f"{name}.scale"][:, None])

    @torch.no_grad()
    def rounded(self) -> dict[str, Tensor]:
        """Rounds the layer to what is stored of it, and returns that."""
        stored = {f"{name}.bias": bias.clone() for name, bias in self.biases.items()} | {
            f"{name}.scale": self.weights[name].clone() for name in NORMS
        }
        for name in DENSES:
            change = self.weights[name] - matrix(self.file, name)
            scales = (change.std(1) * 2.7).clamp(min=1e-12) / STEPS
            steps = (change / scales[:, None]).round().clamp(-STEPS, STEPS)
            self.weights[name].copy_(matrix(self.file, name) + steps * scales[:, None])
            first, second = (steps + STEPS).to(torch.uint8).chunk(2, 1)
            stored |= {f"{name}.steps": (first * 16 + second).contiguous(), f"{name}.scale": scales}
        return stored


class Parser(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.file = load_file(ENCODER / "words.safetensors")
        self.words = matrix(self.file, "words")
        self.hints = nn.Parameter(torch.zeros(len(HINTS), WIDTH))
        self.layers = nn.ModuleList(Layer(number) for number in range(LAYERS))
        self.scores = nn.Linear(WIDTH, sum(map(len, SCORES.values())))

    def forward(self, pieces: Tensor, mask: Tensor, hints: Tensor) -> Tensor:
        placed = self.words[pieces] + self.file["positions"][: pieces.shape[1]]
        state = functional.layer_norm(placed, [WIDTH], self.file["norm.scale"], self.file["norm.bias"], 1e-12)
        state = dropped(state, self.training) + (hints @ self.hints)[:, None]
        for layer in self.layers:
            state = layer(state, mask)
        return self.scores(state).float()

    @torch.no_grad()
    def restore(self) -> None:
        """Takes the crate's present weights, which must have the same intents, tags and hints."""
        stored = load_file(WEIGHTS)
        self.hints.copy_(matrix(stored, "hints"))
        self.scores.weight.copy_(matrix(stored, "scores"))
        self.scores.bias.copy_(stored["scores.bias"])
        for number, layer in enumerate(self.layers):
            layer.restore({name.removeprefix(f"{number}."): tensor for name, tensor in stored.items()})

    @torch.no_grad()
    def save(self, temperature: float) -> None:
        """Afterwards the model is as the crate will read it."""
        first = len(SCORES["start"])
        for part in (self.scores.weight, self.scores.bias):
            part[first : first + len(INTENTS)] /= temperature
        stored = (
            in_eight_bits("hints", self.hints)
            | in_eight_bits("scores", self.scores.weight)
            | {"scores.bias": self.scores.bias.clone()}
        )
        self.hints.copy_(matrix(stored, "hints"))
        self.scores.weight.copy_(matrix(stored, "scores"))
        for number, layer in enumerate(self.layers):
            stored |= {f"{number}.{name}": tensor for name, tensor in layer.rounded().items()}
        save_file(stored, WEIGHTS)
        lines = ("\t".join([group, *names]) + "\n" for group, names in {"hint": HINTS, **SCORES}.items())
        (CRATE / "weights" / "names.tsv").write_text("".join(lines), encoding="utf-8")
