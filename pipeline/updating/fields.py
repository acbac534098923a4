"""Merging the fields of one thing that both sides have changed."""

from collections.abc import Callable, Sequence
from typing import Any

import orjson

from pipeline.updating.version import Thing, as_text
from pipeline.wordnet.differences import is_reordered

Outcomes = tuple[
    Any, Any
]  # as our side would have it, and as theirs would; equal unless they clash


def merge_thing(base: Thing | None, ours: Thing, theirs: Thing) -> Outcomes:
    """With no base, both have added it: it takes their id, and keeps our attributes."""
    if ours == base:
        return theirs, theirs
    start = base or type(ours)(ours.id)
    for_us, for_them = [], []
    for name, *values in zip(ours._fields, start, ours, theirs, strict=True):
        mine, yours = MERGERS.get(name, merge_value)(*values)
        is_no_matter = name == "id" or (name == "extra" and base is None)
        for_us.append(mine)
        for_them.append(mine if is_no_matter else yours)
    return type(ours)(*for_us), type(ours)(*for_them)


def merge_value(base: Any, ours: Any, theirs: Any) -> Outcomes:
    if theirs == base:
        return ours, ours
    if ours == base:
        return theirs, theirs
    return ours, theirs


def merge_attributes(
    base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]
) -> Outcomes:
    for_us, for_them = {}, {}
    for name in ours | theirs:
        values = [side.get(name) for side in (base, ours, theirs)]
        mine, yours = merge_value(*values)
        if mine != yours and isinstance(mine or yours, list):
            mine = yours = _merge_items(*(value or [] for value in values))
        if mine is not None:
            for_us[name] = mine
        if yours is not None:
            for_them[name] = yours
    return for_us, for_them


def _merge_items(base: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any]:
    """What either side added is in, and what either removed is out."""
    if ours == base:
        return theirs
    kept = [item for item in ours if item in theirs or item not in base]
    return kept + [item for item in theirs if item not in base and item not in ours]


def _merge_examples(*texts: str) -> Outcomes:
    examples = as_text(_merge_items(*map(orjson.loads, texts)))
    return examples, examples


def _merge_definitions(*texts: str) -> Outcomes:
    """Only the wording can clash, and not who signed it."""
    wordings = [[passage["text"] for passage in orjson.loads(text)] for text in texts]
    mine, yours = merge_value(*texts)
    for_us, for_them = merge_value(*wordings)
    if mine == yours or for_us != for_them:
        return mine, yours
    return (mine, mine) if for_us == wordings[1] else (yours, yours)


def _merge_extra(*texts: str) -> Outcomes:
    mine, yours = merge_attributes(*map(orjson.loads, texts))
    return as_text(mine), as_text(yours)


def _merge_order(base: Sequence[Any], ours: Sequence[Any], theirs: Sequence[Any]) -> Outcomes:
    """Only the order: who belongs is for the senses to say, so nobody is left out here."""
    by_us = tuple(dict.fromkeys([*ours, *theirs]))
    by_them = tuple(dict.fromkeys([*theirs, *ours]))
    if theirs == base:
        return ours, ours
    if not is_reordered(base, ours):
        return by_them, by_them
    if is_reordered(base, theirs) and is_reordered(ours, theirs):
        return by_us, by_them
    return by_us, by_us


MERGERS: dict[str, Callable[..., Outcomes]] = {
    "definitions": _merge_definitions,
    "examples": _merge_examples,
    "extra": _merge_extra,
    "order": _merge_order,
}
