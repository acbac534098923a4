"""Bilingual dictionaries. A format is a module in READERS, with LABEL, recognises and read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from pipeline import limits
from pipeline.dictionaries import dictd, lift, table, toolbox, wiktextract
from pipeline.dictionaries.languages import same_language
from pipeline.dictionaries.records import Dictionary, DictionarySense, Options, WrittenSense
from pipeline.dictionaries.senses import runs_from_pivot, tidied, turned_round
from pipeline.errors import InputError
from pipeline.files.member import Member
from pipeline.files.unpack import members
from pipeline.messages import gettext as _
from pipeline.wordnet.report import Report

__all__ = [
    "MULTILINGUAL",
    "Dictionary",
    "DictionarySense",
    "Options",
    "is_dictionary",
    "read_dictionaries",
    "read_members",
]

READERS = (dictd, lift, wiktextract, toolbox)
# The formats that give a sense in several languages, of which the pivot's is read.
MULTILINGUAL = (lift.LABEL, toolbox.LABEL)
PROGRESS_EVERY = 1000


def is_dictionary(member: Member) -> bool:
    """Whether it is in a format that only dictionaries have, which a table is not."""
    return _reader_of(member) is not table


def read_dictionaries(paths: Sequence[Path], options: Options | None = None) -> list[Dictionary]:
    """One for each file, or for each pair of dictd files."""
    chosen: list[Member] = []
    for path in paths:
        files = list(members([path]))
        if not files:
            raise InputError(_("%(file)s holds no file.", file=path.name))
        # An export comes packed with pictures, settings and a licence.
        chosen += [file for file in files if is_dictionary(file)] or files
    return read_members(chosen, options or Options())


def read_members(files: Sequence[Member], options: Options) -> list[Dictionary]:
    pairs: dict[str, list[Member]] = defaultdict(list)
    dictionaries = []
    for member in files:
        if dictd.recognises(member):
            pairs[dictd.stem_of(member)].append(member)
        else:
            dictionaries.append(_read([member], member.name, options))
    return dictionaries + [_read(pair, stem, options) for stem, pair in pairs.items()]


def _read(files: Sequence[Member], name: str, options: Options) -> Dictionary:
    options = replace(options, report=Report())
    reader = _reader_of(files[0])
    if not files[0].head.strip():
        raise InputError(_("%(file)s is empty.", file=files[0].name))
    written: list[WrittenSense] = []
    for sense in reader.read(files, options):
        written.append(sense)
        if len(written) > limits.DICTIONARY_SENSES:
            raise InputError(
                _(
                    "%(name)s has more than %(most)s senses. Split it.",
                    name=name,
                    most=f"{limits.DICTIONARY_SENSES:,}",
                )
            )
        if len(written) % PROGRESS_EVERY == 0:
            options.progress(_("Reading %(file)s", file=name), files[-1].share_read(), 1)

    from_pivot = runs_from_pivot(written, options)
    language = written[0].language if written and not from_pivot else ""
    if language and options.language and not same_language(language, options.language):
        options.report.note(
            _(
                "%(name)s is in “%(language)s”, and the project in “%(own)s”.",
                name=name,
                language=language[:40],
                own=options.language,
            )
        )
    senses = tidied(turned_round(written) if from_pivot else written, options.report)
    if not senses:
        raise _nothing_usable(name, options)
    states_direction = options.from_pivot is not None or bool(written[0].language)
    notes = options.report.lines()
    file = files[0] if reader.LABEL in MULTILINGUAL else None
    return Dictionary(
        name, reader.LABEL, senses, language, from_pivot, notes, states_direction, file
    )


def _nothing_usable(name: str, options: Options) -> InputError:
    problem = _(
        "%(name)s has no noun, verb, adjective or adverb with a translation or a "
        "definition in the pivot's language (%(pivot_language)s).",
        name=name,
        pivot_language=options.pivot_language,
    )
    sentences = [problem, *(f"{line}." for line in options.report.lines())]
    if options.awaits_pivot:
        sentences.append(_("If the pivot will not be English, set it first."))
    return InputError(" ".join(sentences))


def _reader_of(member: Member) -> ModuleType:
    return next((reader for reader in READERS if reader.recognises(member)), table)
