"""Checks request bodies and stream events against the types in the providers' own SDKs.

Reads JSON Lines of {"kind", "name", "body", "allow"} on stdin, prints one line for each fault, and exits 1 if
there is any. "allow" names the unknown keys to accept, at any depth. A stream event may hold any unknown key.

The types are walked here because pydantic checks an `Iterable` only when it is read, and skips unknown keys.
"""

import json
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from os import PathLike
from types import NoneType, UnionType
from typing import (
    IO,
    Annotated,
    Any,
    Literal,
    NamedTuple,
    Required,
    Union,
    get_args,
    get_origin,
)

import ollama
from anthropic.types import ErrorResponse, RawMessageStreamEvent, message_create_params
from ollama._types import ChatRequest
from openai.types.chat import ChatCompletionChunk, completion_create_params
from openai.types.responses import ResponseStreamEvent, response_create_params
from pydantic import BaseModel, TypeAdapter, ValidationError
from typing_extensions import TypeAliasType, get_type_hints, is_typeddict


class Ping(BaseModel):
    """Anthropic's SDK skips this event by name, and has no type for it."""

    type: Literal["ping"]


KINDS: dict[str, Any] = {
    "chat": completion_create_params.CompletionCreateParamsStreaming,
    "responses": response_create_params.ResponseCreateParamsStreaming,
    "anthropic": message_create_params.MessageCreateParamsStreaming,
    "ollama": ChatRequest,
    "chat-event": ChatCompletionChunk,
    "responses-event": ResponseStreamEvent,
    "anthropic-event": RawMessageStreamEvent | ErrorResponse | Ping,
    "ollama-event": ollama.ChatResponse,
}
OLLAMA_SCHEMAS = (ollama.Tool.Function.Parameters, ollama.Tool.Function.Parameters.Property)


class Fault(NamedTuple):
    path: str
    problem: str


class Field(NamedTuple):
    hint: Any
    required: bool


def bare(hint: Any) -> Any:
    """The type of the JSON value behind a hint's wrappers."""
    if get_origin(hint) in (Annotated, Required):
        return bare(get_args(hint)[0])
    if isinstance(hint, TypeAliasType):
        return bare(hint.__value__)
    # The SDKs send a file as a string of Base64.
    return str if (get_origin(hint) or hint) in (IO, PathLike, ollama.Image) else hint


def is_record(hint: Any) -> bool:
    return is_typeddict(hint) or (isinstance(hint, type) and issubclass(hint, BaseModel))


def is_a(hint: Any, container: type) -> bool:
    origin = get_origin(hint)
    return isinstance(origin, type) and issubclass(origin, container)


def takes_any_key(record: Any) -> bool:
    return record in OLLAMA_SCHEMAS or getattr(record, "__pydantic_config__", {}).get("extra") == "allow"


@cache
def fields(record: Any) -> dict[str, Field]:
    if not is_typeddict(record):
        record.model_rebuild()
        return {f.alias or name: Field(f.annotation, f.is_required()) for name, f in record.model_fields.items()}
    # The SDKs' annotations are strings, so `__required_keys__` alone misses every `Required`.
    return {
        name: Field(hint, get_origin(hint) is Required or name in record.__required_keys__)
        for name, hint in get_type_hints(record, include_extras=True).items()
    }


def choices(hint: Any) -> list[Any]:
    hint = bare(hint)
    if get_origin(hint) not in (Union, UnionType):
        return [hint]
    members = [choice for member in get_args(hint) for choice in choices(member)]
    # A free mapping beside a record, as in Ollama's messages, would let every object through.
    return [m for m in members if not is_a(m, Mapping)] if any(map(is_record, members)) else members


def check(hint: Any, value: Any, path: str, allowed: Callable[[str], bool]) -> list[Fault]:
    """No faults if one of the hint's choices fits, and otherwise those of the nearest."""

    def distance(faults: list[Fault]) -> tuple[bool, int, int]:
        paths = [fault.path for fault in faults]
        return path in paths, paths.count(f"{path}.type") + paths.count(f"{path}.role"), len(faults)

    return min((check_choice(choice, value, path, allowed) for choice in choices(hint)), key=distance)


def check_choice(hint: Any, value: Any, path: str, allowed: Callable[[str], bool]) -> list[Fault]:
    def unless(fits: bool, expected: str) -> list[Fault]:
        return [] if fits else [Fault(path, f"expected {expected[:80]}, got {json.dumps(value)[:40]}")]

    if is_record(hint):
        return unless(isinstance(value, dict), "an object") or check_record(hint, value, path, allowed)
    if is_a(hint, Mapping):
        return unless(isinstance(value, dict), "an object") or [
            fault for key, item in value.items() for fault in check(get_args(hint)[1], item, f"{path}.{key}", allowed)
        ]
    if is_a(hint, Iterable):
        return unless(isinstance(value, list), "an array") or [
            fault for i, item in enumerate(value) for fault in check(get_args(hint)[0], item, f"{path}[{i}]", allowed)
        ]
    if get_origin(hint) is Literal:
        options = [json.dumps(option) for option in get_args(hint)]
        return unless(json.dumps(value) in options, " or ".join(options))
    return unless(is_scalar(hint, value), "null" if hint is NoneType else hint.__name__)


def check_record(record: Any, value: dict[str, Any], path: str, allowed: Callable[[str], bool]) -> list[Fault]:
    known = fields(record)
    faults = [Fault(f"{path}.{key}", "missing") for key, field in known.items() if field.required and key not in value]
    for key, item in value.items():
        if key in known:
            faults += check(known[key].hint, item, f"{path}.{key}", allowed)
        elif not (allowed(key) or takes_any_key(record)):
            faults.append(Fault(f"{path}.{key}", "unknown key"))
    return faults


adapter = cache(TypeAdapter)


def is_scalar(hint: Any, value: Any) -> bool:
    try:
        adapter(hint).validate_json(json.dumps(value), strict=True)
    except ValidationError:
        return False
    return True


def check_case(case: dict[str, Any]) -> list[Fault]:
    kind = case["kind"]
    if kind not in KINDS:
        return [Fault("kind", f"unknown kind {kind}")]
    return check(KINDS[kind], case["body"], "body", lambda key: kind.endswith("-event") or key in case.get("allow", []))


def main() -> int:
    cases = [json.loads(line) for line in sys.stdin.buffer if line.strip()]
    report = [f"{case['name']}: {fault.path}: {fault.problem}" for case in cases for fault in check_case(case)]
    for line in report:
        print(line)
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
