"""Reads the marked examples, whose form is in ../examples/README.md. As a script, it checks the files that it is given."""

import re
import sys
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

CRATE = Path(__file__).parent.parent
_TABLE = [line.split("\t") for line in (CRATE / "intents.tsv").read_text(encoding="utf-8").splitlines()[1:]]
# The tags that each intent may have, and the skill that it calls.
INTENTS = {row[0]: row[4].strip("-").split() for row in _TABLE}
SKILLS = {row[0]: row[1] for row in _TABLE if row[1] != "-"}
TAGS = sorted({tag for tags in INTENTS.values() for tag in tags})
SOURCES = ["", "*", "@saved", "@clip", "@file", "@write"]
TESTS = ["rain", "snow", "sun", "wind", "any"]
FLAGS = ["all", "following", "same", "first", "second", "third", "last", "yes", "no", "high", "low", *TESTS]
CONTEXTS = ["file", *(f"after {intent}" for intent in INTENTS), *(f"asked {tag}" for tag in TAGS)]


@dataclass(frozen=True)
class Part:
    """A stretch of a request. A tag of `None` is not known, and an empty one marks no argument."""

    text: str
    tag: str | None = ""
    source: str = ""


@dataclass
class Step:
    # Any of these is right; a public row may allow several.
    intents: list[str]
    parts: list[Part]
    flags: list[str] = field(default_factory=list)


@dataclass
class Example:
    steps: list[Step]
    contexts: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(part.text for step in self.steps for part in step.parts)


def is_chinese(text: str) -> bool:
    return re.search("[\u3000-\u9fff\uff00-\uffef]", text) is not None


def read_step(written: str) -> Step:
    found = re.fullmatch(r"([a-z_]+)((?:\+[a-z]+)*): ?(.+)", written.strip())
    if not found or found[1] not in INTENTS:
        raise ValueError("a step has to start with a known intent and a colon")
    intent, flags, parts = found[1], found[2].split("+")[1:], []
    if unknown := set(flags) - set(FLAGS):
        raise ValueError(f"unknown flags {unknown}")
    for piece in filter(None, re.split(r"(\[[^\[\]]*\])", found[3])):
        mark = re.fullmatch(r"\[([a-z_]+)(\*|@[a-z]+)? +(\S.*?) *\]", piece)
        if mark and (mark[1] not in INTENTS[intent] or (mark[2] or "") not in SOURCES):
            raise ValueError(f"{intent} cannot have {piece}")
        if not mark and ("[" in piece or "]" in piece):
            raise ValueError(f"a broken mark in {piece}")
        parts.append(Part(mark[3], mark[1], mark[2] or "") if mark else Part(piece))
    return Step([intent], parts, flags)


def read_line(line: str) -> Example:
    contexts = []
    while found := re.match(r"\(([a-z_ ]+)\) *", line):
        if found[1] not in CONTEXTS:
            raise ValueError(f"unknown context {found[0]}")
        contexts.append(found[1])
        line = line[found.end() :]
    steps = [read_step(written) for written in line.split("||")]
    for before, step in pairwise(steps):
        if not is_chinese(before.parts[-1].text[-1] + step.parts[0].text[0]):
            before.parts.append(Part(" "))
    names = {name for step in steps for name in [*step.flags, *(part.tag for part in step.parts)]}
    if bool(names & {"yes", "no"}) != bool(names & {*TESTS, "above", "below", "claim"}):
        raise ValueError("a test needs a step with +yes or +no, and the other way round")
    return Example(steps, contexts)


def read_file(file: Path) -> tuple[list[Example], list[str]]:
    """The examples, and what is wrong with the other lines."""
    examples, faults = [], []
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        try:
            examples += [read_line(line)] if line.strip() else []
        except ValueError as error:
            faults.append(f"{file.name}:{number}: {error}")
    return examples, faults


def main() -> int:
    results = [read_file(Path(name)) for name in sys.argv[1:]]
    faults = [fault for _, found in results for fault in found]
    print(*faults, f"{sum(len(examples) for examples, _ in results)} examples, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
