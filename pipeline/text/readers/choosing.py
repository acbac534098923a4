"""Which of a file's columns, tiers or languages holds the project's text."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from pipeline import languages
from pipeline.errors import InputError
from pipeline.files.questions import Ambiguity
from pipeline.files.tables import heading_key
from pipeline.messages import gettext as _
from pipeline.text.readers.source import Source
from pipeline.text.segmentation import has_runs

USUAL = ("text", "content", "body", "sentence", "article", "tweet")
CLEAR_LEAD = 3  # times as many words as any other column
MOST_CHOICES = 50

Versions = Mapping[str, str]  # one passage, by language tag

_code_of = functools.lru_cache(maxsize=1024)(languages.code_of)


def is_in_language(tag: str, source: Source) -> bool:
    return _code_of(tag) == source.language


def which(source: Source, kind: str, samples: Mapping[str, str]) -> Ambiguity:
    """`kind` is "column", "tier" or "language"."""
    absent = {
        "column": _("%(file)s has no column %(name)s."),
        "tier": _("%(file)s has no tier %(name)s."),
        "language": _("%(file)s has no language %(name)s."),
    }
    unclear = {
        "column": _("It is unclear which column of %(file)s holds this project's text."),
        "tier": _("It is unclear which tier of %(file)s holds this project's text."),
        "language": _("It is unclear which language of %(file)s holds this project's text."),
    }
    wording = absent[kind] if source.column else unclear[kind]
    problem = wording % {"file": source.member.name, "name": source.column}
    return Ambiguity(problem, "column", dict(list(samples.items())[:MOST_CHOICES]))


def chosen_among(source: Source, kind: str, samples: Mapping[str, str]) -> str:
    """The name that the user gave, however it was typed."""
    if source.column in samples:
        return source.column
    for name in samples:
        if heading_key(name) == heading_key(source.column):
            return name
    raise which(source, kind, samples)


def text_column(source: Source, columns: Mapping[str, Sequence[str]]) -> str:
    """The user's choice; else the one that is headed by the project's language, or as text usually
    is; else the one with by far the most words."""
    words = {heading: sum(map(_length, cells)) for heading, cells in columns.items()}
    ranked = sorted(words, key=lambda heading: -words[heading])
    samples = {heading: next(filter(None, columns[heading]), "") for heading in ranked}
    if source.column:
        return chosen_among(source, "column", samples)
    if not any(samples.values()):
        raise InputError(_("%(file)s holds no text.", file=source.member.name))
    wordy = [heading for heading in ranked if words[heading] * CLEAR_LEAD >= words[ranked[0]]]
    own = [heading for heading in wordy if is_in_language(heading.rpartition(".")[2], source)]
    usual = [heading for key in USUAL for heading in wordy if heading_key(heading) == key]
    if not own and not usual and wordy[1:]:
        raise which(source, "column", samples)
    return (own or usual or wordy)[0]


def _length(cell: str) -> int:
    """Its words less one, so that ids and labels count for nothing."""
    return len(cell) // 4 if has_runs(cell) else max(0, len(cell.split()) - 1)


def own_language(source: Source, passages: Callable[[], Iterable[Versions]]) -> Iterator[str]:
    """Each passage in the chosen language, else in the project's, else in the file's only one."""
    samples: dict[str, str] = {}
    for versions in passages():
        for tag, text in versions.items():
            samples.setdefault(tag, text)
        if tag := _wanted(source, versions):
            source.taken = tag
            yield versions[tag]
    if samples and not source.taken:
        if source.column or len(samples) > 1:
            raise which(source, "language", samples)
        (source.taken,) = samples
        yield from (text for versions in passages() for text in versions.values())


def _wanted(source: Source, tags: Iterable[str]) -> str:
    if source.column:
        chosen = source.column.lower()
        matching = [tag for tag in tags if f"{tag.lower()}-".startswith(f"{chosen}-")]
        matching = matching or [tag for tag in tags if _code_of(tag) == _code_of(chosen) == chosen]
    else:
        matching = [tag for tag in tags if is_in_language(tag, source)]
    # The shortest tag is the orthography: a phonetic line is "apy-fonipa".
    return min(matching, key=len, default="")
