"""Wiktionary as wiktextract writes it (kaikki.org): a JSON object on each line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from pipeline.dictionaries.languages import same_language
from pipeline.dictionaries.records import Options, WrittenSense
from pipeline.errors import InputError
from pipeline.files.decoding import read_lines
from pipeline.files.member import Member
from pipeline.files.places import line_namer
from pipeline.messages import gettext as _

LABEL = "wiktextract JSON Lines"
# An entry's first keys vary, and its senses may lie beyond the start of the file.
KEYS = re.compile(r'"(senses|glosses|lang_code|head_templates|etymology_templates|word|pos)"\s*:')
# These are words of their own, though Wiktionary files them as forms of another.
DERIVED = {"agent", "diminutive", "augmentative"}

Json = dict[str, Any]


def recognises(member: Member) -> bool:
    start = member.start.lstrip()
    keys = set(KEYS.findall(start))
    return start.startswith("{") and len(keys) > 1 and bool(keys - {"word", "pos", "senses"})


def read(files: Sequence[Member], options: Options) -> Iterator[WrittenSense]:
    """The project's language's own entries, or else its translations in the pivot language's."""
    others: Counter[str] = Counter()
    found = False
    for sense in _read(files, options.language, options, others):
        found = True
        yield sense
    if found:
        for language, count in others.most_common():
            options.report.add(_("Entries in other languages, left out"), language[:20], count)
    elif len(others) == 1 and not same_language(only := next(iter(others)), options.pivot_language):
        yield from _read(files, only, options, Counter())
    elif others:
        yield from _translations(files, options)


def _read(
    files: Sequence[Member], language: str, options: Options, others: Counter[str]
) -> Iterator[WrittenSense]:
    for place, entry in _entries(files):
        stated = _string(entry, "lang_code").strip()
        if stated in ("", language) or same_language(stated, language):
            yield from _senses(entry, place, options)
        else:
            others[stated] += 1


def _entries(files: Sequence[Member]) -> Iterator[tuple[str, Json]]:
    for member in files:
        name_line = line_namer(member.name)
        for number, line in enumerate(read_lines(member), 1):
            if not line.strip():
                continue
            place = name_line(number)
            try:
                entry = orjson.loads(line)
            except orjson.JSONDecodeError:
                entry = None
            if not isinstance(entry, dict):
                raise InputError(
                    _("%(place)s is not a whole JSON object. Get the file again.", place=place)
                )
            # A redirect has no word.
            if _string(entry, "word"):
                yield place, entry


def _senses(entry: Json, place: str, options: Options) -> Iterator[WrittenSense]:
    for sense in _items(entry, "senses", dict):
        is_form = sense.get("form_of") or sense.get("alt_of")
        if is_form and not DERIVED.intersection(_items(sense, "tags", str)):
            options.report.add(_("Inflected forms and other spellings, left out"), entry["word"])
            continue
        # A subsense lists its parents' glosses before its own.
        glosses = _items(sense, "glosses", str)
        examples = [ex for ex in _items(sense, "examples", dict) if not ex.get("ref")]
        yield WrittenSense(
            place,
            entry["word"],
            _string(entry, "pos"),
            _string(entry, "lang_code"),
            definition=glosses[-1] if glosses else "",
            examples=[_string(example, "text") for example in examples],
            domains=_items(sense, "topics", str),
        )


def _translations(files: Sequence[Member], options: Options) -> Iterator[WrittenSense]:
    for place, entry in _entries(files):
        language = _string(entry, "lang_code")
        if not same_language(language, options.pivot_language):
            continue
        for holder in (entry, *_items(entry, "senses", dict)):
            for translation in _items(holder, "translations", dict):
                code = _string(translation, "lang_code") or _string(translation, "code")
                if same_language(code, options.language):
                    yield WrittenSense(
                        place,
                        entry["word"],
                        _string(entry, "pos"),
                        language,
                        equivalents=[_string(translation, "word")],
                        own_definition=_string(translation, "sense"),
                    )


def _string(holder: Json, key: str) -> str:
    value = holder.get(key)
    return value if isinstance(value, str) else ""


def _items(holder: Json, key: str, kind: type) -> list[Any]:
    value = holder.get(key)
    return [item for item in value if isinstance(item, kind)] if isinstance(value, list) else []
