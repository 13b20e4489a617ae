"""Multiplies the examples: by swapping values, by joining requests, by contexts that do not matter, and by noise."""

import random
import re
from collections import Counter, defaultdict
from dataclasses import replace

from markup import INTENTS, SKILLS, Example, Part, Step, is_chinese

JOINTS = {
    False: [
        " and ",
        ", and ",
        ", then ",
        " then ",
        ". Also ",
        ". ",
        ", ",
        " ",
        " ",
        " and then ",
        ", oh and ",
        "; ",
        " also ",
        ". And ",
        ", plus ",
        ". After that ",
    ],
    True: [
        "，",
        "，",
        "。",
        " ",
        "",
        "",
        "，然后",
        "然后",
        "，再",
        "再",
        "，另外",
        "，还有",
        "。对了，",
        "，顺便",
        "；",
        "，并且",
    ],
}
OPENINGS = {
    False: [
        "hey ",
        "ok ",
        "um ",
        "Atlan, ",
        "please ",
        "so ",
        "right, ",
        "Hi, ",
        "oh ",
        "quick one: ",
        "Morning! ",
        "Two things: ",
        "sorry, ",
    ],
    True: ["嗯", "那个", "对了，", "哎，", "你好，", "请", "麻烦", "呃 ", "喂，", "两件事：", "不好意思，"],
}
CLOSINGS = {
    False: [" please", ", thanks", " thx", ", please.", " ok", "!", "?", ".", ". Thank you"],
    True: ["，谢谢", "吧", "啊", "。", "！", "？", "哈", "，好吗", " 谢了"],
}
# These mean something else, or nothing, beside another request.
ALONE = {"talk", "drop", "answer", "change", "remove", "undo", "read_file", "routine_set"}
# With a file attached, these could as well be about the file.
QUESTIONS = {
    "talk",
    "recall",
    "web_search",
    "calculate",
    "unable",
    "memo_search",
    "memory_search",
    "calendar_query",
    "read_page",
    "contacts_search",
    "todo_list",
    "date_time",
}
# After any of these, the same words change or remove what was made or shown.
TIMED = ["reminder_set", "alarm_set", "calendar_add", "calendar_query", "calendar_update", "reminder_update"]
ASKED = ["when", "when", "duration", "text", "who", "item", "place"]


def is_known(example: Example) -> bool:
    return all(part.tag is not None for step in example.steps for part in step.parts)


class Variants:
    def __init__(self, examples: list[Example], chance: random.Random) -> None:
        self.chance = chance
        self.values: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self.joinable: dict[bool, list[Example]] = {False: [], True: []}
        for example in filter(is_known, examples):
            for step in example.steps:
                for part in self.swappable(step):
                    self.values[self.kind(step, part, example)].append(part.text)
            stands_alone = not example.contexts and all(
                part.source != "*" for step in example.steps for part in step.parts
            )
            if (
                stands_alone
                and len(example.steps) == 1
                and len(example.text) < 90
                and not ALONE & {*example.steps[0].intents}
            ):
                self.joinable[is_chinese(example.text)].append(example)

    @staticmethod
    def swappable(step: Step) -> list[Part]:
        """The halves of a time only make sense together."""
        counts = Counter(part.tag for part in step.parts)
        return [
            part
            for part in step.parts
            if part.tag and not part.source and (counts[part.tag] == 1 or part.tag == "item")
        ]

    @staticmethod
    def kind(step: Step, part: Part, example: Example) -> tuple[str, ...]:
        family = "" if part.tag == "who" else step.intents[0].split("_")[0]
        return (family, part.tag or "", str(is_chinese(example.text)))

    def swapped(self, example: Example) -> Example:
        def anew(step: Step, part: Part) -> Part:
            pool = self.values[self.kind(step, part, example)] if part in self.swappable(step) else []
            return replace(part, text=self.chance.choice(pool)) if pool and self.chance.random() < 0.6 else part

        return replace(
            example, steps=[replace(step, parts=[anew(step, part) for part in step.parts]) for step in example.steps]
        )

    def joined(self) -> Example:
        chinese = self.chance.random() < 0.45
        steps: list[Step] = []
        for example in self.chance.sample(self.joinable[chinese], self.chance.choice([2, 2, 2, 3])):
            step = self.swapped(example).steps[0]
            parts = [
                part
                for part in [*step.parts[:-1], replace(step.parts[-1], text=step.parts[-1].text.rstrip(".?!。？！"))]
                if part.text
            ]
            if steps:
                pause, words = re.findall(r"(\W*)(.*)", self.chance.choice(JOINTS[chinese]))[0]
                steps[-1].parts.append(Part(pause))
                parts.insert(0, Part(words))
            steps.append(replace(step, parts=parts))
        return Example(steps)

    def in_context(self, example: Example) -> Example:
        intents, draw = {intent for step in example.steps for intent in step.intents}, self.chance.random()
        if (
            intents <= {"change", "remove"}
            and any(context.removeprefix("after ") in TIMED for context in example.contexts)
            and draw < 0.5
        ):
            return replace(example, contexts=[f"after {self.chance.choice(TIMED)}"])
        points_back = any(part.source == "*" for part in example.steps[0].parts)
        if any(context != "file" for context in example.contexts) or points_back or draw < 0.55:
            return example
        if draw < 0.9:
            # A request is most easily taken for a follow-up after one of its own kind.
            context = f"after {self.chance.choice([*SKILLS] if draw < 0.75 else [*TIMED, 'todo_add', 'weather', *sorted(intents)])}"
        elif draw < 0.95:
            context = "" if intents & QUESTIONS else "file"
        else:
            context = (
                ""
                if intents & {*ALONE, "memory_save", "calendar_add", "unable"}
                else f"asked {self.chance.choice(ASKED)}"
            )
        return (
            replace(example, contexts=[*example.contexts, context])
            if context.removeprefix("after ") not in {*INTENTS} - {*SKILLS} | {""}
            else example
        )

    def noisy(self, example: Example) -> Example:
        chinese, chance = is_chinese(example.text), self.chance
        is_dictated, has_typos = chance.random() < 0.2, not chinese and chance.random() < 0.12

        def spoken(part: Part) -> Part:
            text = re.sub(r"[，。？！、；]|[,.?!;](?= |$)", "", part.text) if is_dictated else part.text
            return replace(part, text=re.sub(r"[a-z]{5,}", self.mistyped, text) if has_typos else text)

        steps = [replace(step, parts=[spoken(part) for part in step.parts]) for step in example.steps]
        if chance.random() < 0.08:
            steps[0].parts.insert(0, Part(chance.choice(OPENINGS[chinese])))
        if chance.random() < 0.15 and example.text[-1].isalnum():
            steps[-1].parts.append(Part(chance.choice(CLOSINGS[chinese])))
        return replace(example, steps=steps)

    def mistyped(self, found: re.Match[str]) -> str:
        word, at = found[0], self.chance.randrange(1, len(found[0]) - 1)
        slips = [
            word[:at] + word[at + 1 :],
            word[:at] + word[at] + word[at:],
            word[:at] + word[at + 1] + word[at] + word[at + 2 :],
        ]
        return self.chance.choice(slips) if self.chance.random() < 0.25 else word

    def of(self, example: Example, swap: bool) -> Example:
        return self.noisy(self.in_context(self.swapped(example) if swap else example))
