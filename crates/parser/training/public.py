"""Turns rows of the public data sets into examples. What their labels do not say is left unknown."""

import json
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from markup import INTENTS, SKILLS, Example, Part, Step

Row: TypeAlias = dict[str, Any]

# For each label of TOPv2 and SMCalFlow: the intents, and the tag of each slot. `None` is a tag that varies.
_TIMES = {
    "DATE_TIME": "when",
    "DATE_TIME_RECURRING": "when",
    "RECURRING_DATE_TIME": "when",
    "PERIOD": "when",
    "DURATION": "when",
}
_NAMED = {**_TIMES, "TODO": "item", "ALARM_NAME": None}
_CHANGED = {**_NAMED, "DATE_TIME_NEW": "new_when", "RECURRING_DATE_TIME_NEW": "new_when", "TODO_NEW": "new_text"}
_TIMER = {"DATE_TIME": "duration", "TIMER_NAME": "item"}
CALLS: dict[str, tuple[str, Mapping[str, str | None]]] = {
    "GET_WEATHER": ("weather", {"DATE_TIME": "when", "LOCATION": "place"}),
    "GET_SUNRISE": ("weather unable", {"DATE_TIME": "when", "LOCATION": "place"}),
    "GET_SUNSET": ("weather unable", {"DATE_TIME": "when", "LOCATION": "place"}),
    "CREATE_ALARM": ("alarm_set", {**_TIMES, "ALARM_NAME": "text"}),
    "CREATE_REMINDER": ("reminder_set", {**_TIMES, "TODO": "text"}),
    "CREATE_TIMER": ("timer_set", {"DATE_TIME": "duration", "TIMER_NAME": "text"}),
    "SEND_MESSAGE": ("message_draft", {"RECIPIENT": "who", "GROUP": "who", "CONTENT_EXACT": "body"}),
    "GET_DIRECTIONS": ("open_map", {"DESTINATION": "place"}),
    "DELETE_REMINDER": ("reminder_cancel", _NAMED),
    "DELETE_ALARM": ("alarm_cancel alarm_skip", _NAMED),
    "DELETE_TIMER": ("timer_cancel", {"TIMER_NAME": "item", "DATE_TIME": "item"}),
    "SILENCE_ALARM": ("silence alarm_cancel", _NAMED),
    "SNOOZE_ALARM": ("snooze", {"DATE_TIME": None}),
    "UPDATE_ALARM": ("alarm_update", {"DATE_TIME": None, "ALARM_NAME": None, "PERIOD": None}),
    "UPDATE_TIMER": ("timer_restart", {"DATE_TIME": None, "TIMER_NAME": "item"}),
    "ADD_TIME_TIMER": ("timer_add", _TIMER),
    "SUBTRACT_TIME_TIMER": ("timer_subtract", _TIMER),
    "RESTART_TIMER": ("timer_restart", {"TIMER_NAME": "item", "DATE_TIME": None}),
    "PAUSE_TIMER": ("timer_pause silence", {"TIMER_NAME": "item"}),
    "RESUME_TIMER": ("timer_resume", {"TIMER_NAME": "item"}),
    "GET_ALARM": ("reminder_list", _NAMED),
    "GET_TIMER": ("reminder_list", {"TIMER_NAME": "item"}),
    **dict.fromkeys(
        ["GET_REMINDER", "GET_REMINDER_DATE_TIME", "GET_REMINDER_AMOUNT", "GET_REMINDER_LOCATION"],
        ("reminder_list", _NAMED),
    ),
    **dict.fromkeys(
        ["UPDATE_REMINDER", "UPDATE_REMINDER_DATE_TIME", "UPDATE_REMINDER_TODO"], ("reminder_update", _CHANGED)
    ),
    "HELP_REMINDER": ("talk", {}),
}
# Words that the data sets count to a slot, and the examples do not.
LEADS = re.compile(r"((for|to|of|the|my|about|that) )+", re.IGNORECASE)
LEADS_OF_LENGTH = re.compile(r"((for|to|of|by|at|with|from) )+", re.IGNORECASE)

# Labels of MASSIVE, SLURP and CLINC150 whose skills are missing, or too wide or narrow for the intents.
REQUESTS = {
    "alarm_set": "alarm_set",
    "alarm_query": "reminder_list",
    "alarm_remove": "alarm_cancel",
    "calendar": "calendar_query",
    "calendar_query": "calendar_query reminder_list calendar_free",
    "calendar_remove": "calendar_remove reminder_cancel",
    "calendar_update": "calendar_add calendar_update calendar_remove",
    "email_sendemail": "email_draft",
    "lists_remove": "todo_remove todo_done",
    "make_call": "call_dial",
    "meeting_schedule": "calendar_query",
    "news_query": "news",
    "shopping_list_update": "todo_add todo_remove todo_done",
    "todo_list_update": "todo_add todo_remove todo_done",
    "text": "message_draft",
    "timezone": "date_time web_search",
    "translate": "talk",
    "cancel": "drop undo remove silence",
    "qa_factoid": "talk web_search",
    "qa_definition": "talk web_search",
    "cooking_recipe": "talk web_search",
    "recommendation_locations": "unable open_map web_search",
    "schedule_meeting": "calendar_add unable",
    "distance": "unable open_map",
    "transport_query": "unable open_map web_search",
    "user_name": "memory_search recall",
    "change_user_name": "memory_save",
}
ORDERS_FOR_OTHERS = (
    "audio_",
    "iot_",
    "music_",
    "play_",
    "social_",
    "takeaway_",
    "transport_",
    "email_query",
    "update_playlist",
)
UNCLEAR = {
    "general_quirky",
    "email_addcontact",
    "yes",
    "no",
    "maybe",
    "next_holiday",
    "share_location",
    "music_likeness",
}
# Most rows ask for something that Atlan does not do, and a share of them is enough.
SHARE_OF_UNSERVED = 0.3
WEIGHT_OF_SERVED = 3


def rows(file: Path) -> list[Row]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def marked(text: str, slots: Sequence[tuple[str | None, str]], rest: str | None) -> list[Part]:
    """The text in parts, with each slot at the first place that is still free. Other words get the tag `rest`."""
    parts = [Part(text, rest)]
    for tag, words in sorted(slots, key=lambda slot: -len(slot[1])):
        lead = (LEADS_OF_LENGTH if tag == "duration" else LEADS).match(words) if tag not in ("body", "who") else None
        words = words[lead.end() :] if lead else words
        # The data sets put spaces around punctuation.
        pattern = r"(?<![a-z0-9])" + r"\s*".join(map(re.escape, words.replace(" ", ""))) + r"(?![a-z0-9])"
        free = (
            (place, re.search(pattern, part.text, re.IGNORECASE))
            for place, part in enumerate(parts)
            if part.tag == rest
        )
        place, found = next(((place, found) for place, found in free if found), (0, None))
        if not found:
            return [Part(text, None)]
        whole = parts[place].text
        parts[place : place + 1] = [
            Part(whole[: found.start()], rest),
            Part(found[0], tag),
            Part(whole[found.end() :], rest),
        ]
    return [part for part in parts if part.text]


def serving(skills: list[str]) -> list[str]:
    return [intent for intent, skill in SKILLS.items() if skill in skills]


def calls(file: Path) -> Iterator[Example]:
    for row in rows(file):
        text, slots = row["text"], row.get("slots", [])
        if row["label"] in CALLS:
            intents, tags = CALLS[row["label"]]
            is_all = intents.split()[0].endswith("_cancel") and any(name == "AMOUNT" for name, _ in slots)
            parts = marked(text, [(tags[name], words) for name, words in slots if name in tags], "")
            yield Example([Step(intents.split(), parts, ["all"] if is_all else [])])
        elif row["skills"]:
            titles = [("text", title) for title in row.get("args", {}).values()][:1]
            skills = row["skills"] if row["label"] == "FIND_EVENT" else row["skills"][:1]
            yield Example([Step(serving(skills), marked(text, titles, None))])
        else:
            yield Example([Step(["unable"], [Part(text)])])


def requests(file: Path, chance: random.Random) -> Iterator[Example]:
    for row in rows(file):
        label, skills = row["label"], row["skills"]
        if label in UNCLEAR or (skills is None and label not in REQUESTS and chance.random() > SHARE_OF_UNSERVED):
            continue
        if label in REQUESTS:
            intents = REQUESTS[label].split()
        elif skills is None:
            intents = ["unable"] if label.startswith(ORDERS_FOR_OTHERS) else ["unable", "talk", "web_search", "recall"]
        else:
            intents = serving(skills) or ["talk"]
        has_tags = any(INTENTS[intent] for intent in intents)
        example = Example([Step(intents, [Part(row["text"], None if has_tags else "")])])
        yield from [example] * (WEIGHT_OF_SERVED if skills else 1)


def unmarked(file: Path) -> Iterator[Example]:
    """Model-written rows that name only their skill."""
    kin = {
        "todo_done": "todo_remove",
        "memo_search": "recall",
        "memory_search": "recall",
        "reminder_cancel": "timer_control",
    }
    for row in rows(file):
        skill = (row["skills"] or [""])[0].replace("read_image", "read_file")
        intents = serving([skill, kin.get(skill, skill)]) or ["talk", "unable", "drop"]
        if len(row["skills"]) < 2:
            yield Example([Step(intents, [Part(row["text"], None)])], ["file"] if skill == "read_file" else [])
