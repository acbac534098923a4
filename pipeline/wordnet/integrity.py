"""Faults that keep a wordnet from being stored: an id that names two things, and a sense whose synset is absent."""

from collections.abc import Iterable, Iterator
from typing import NoReturn

from pipeline import limits
from pipeline.errors import InputError
from pipeline.wordnet.ids import valid_id
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import PARTS_OF_SPEECH, Entry, Lexicon, Record, Sense, Synset
from pipeline.wordnet.report import Report

SHOWN = 10
KIND_CHARACTERS = 40


class Repairable(InputError):
    """Faults that `repaired` would mend."""


def verified(records: Iterable[Record]) -> Iterator[Record]:
    """Pass the records on and, after the last, refuse them if they have faults. Each lexicon has its own ids."""
    faults: list[str] = []
    lines: dict[str, int] = {}
    synsets: set[str] = set()
    awaited: dict[str, tuple[str, int]] = {}  # a synset not yet seen -> the first sense that needs it
    for record in records:
        named: tuple[Record | Sense, ...] = (record,)
        if isinstance(record, Entry):
            named = (record, *record.senses)
            if len(record.lemma) > limits.LEMMA_CHARACTERS:
                _refuse(record, f"its lemma is longer than {limits.LEMMA_CHARACTERS} characters")
            for sense in record.senses:
                if sense.synset not in synsets and not sense.external:
                    awaited.setdefault(sense.synset, (sense.id, sense.line))
        elif isinstance(record, Synset):
            synsets.add(record.id)
            awaited.pop(record.id, None)
        else:
            lines = {}
        if len(pos := getattr(record, "pos", "")) > 1:
            faults.append(f"{_at(record.line)}{record.id} has “{pos}” where WN-LMF has a letter such as n (E103)")
        for thing in named:
            if len(thing.id) > limits.LEMMA_CHARACTERS:
                _refuse(thing, f"its id is longer than {limits.LEMMA_CHARACTERS} characters")
            if thing.id in lines:
                first = f", first on line {lines[thing.id]}" if lines[thing.id] else ""
                faults.append(f"{_at(thing.line)}the id {thing.id} is used twice{first} (E101)")
            lines[thing.id] = thing.line
            for relation in getattr(thing, "relations", ()):
                if len(relation.kind) > KIND_CHARACTERS or not 0 < len(relation.target) <= limits.LEMMA_CHARACTERS:
                    _refuse(thing, f"“{relation.kind[:50]}” to “{relation.target[:50]}” is no relation of WN-LMF")
        yield record
    faults += [f"{_at(line)}the sense {id} needs the absent synset {s} (E204)" for s, (id, line) in awaited.items()]
    if faults:
        more = [f"and {len(faults) - SHOWN:,} more"] * (len(faults) > SHOWN)
        raise Repairable("\n".join(["Nothing was imported, because the file has faults:", *faults[:SHOWN], *more]))


def _refuse(thing: Record | Sense, cause: str) -> NoReturn:
    raise InputError(f"{_at(thing.line)}{thing.id[:60]} cannot be imported: {cause}. Correct it and import again.")


def _at(line: int) -> str:
    return f"line {line}: " if line else ""


def repaired(records: Iterable[Record], report: Report) -> Iterator[Record]:
    """The records with those faults mended, and with only ids and parts of speech that WN-LMF allows."""
    wordnet = Wordnet(records)
    renamed: dict[str, str] = {}
    for record in wordnet.records:
        if isinstance(record, Lexicon):
            taken: set[str] = set()
        _rename(record, taken, renamed, report)
        for sense in record.senses if isinstance(record, Entry) else ():
            _rename(sense, taken, renamed, report)
    here = {synset.id for synset in wordnet.synsets}
    for source in wordnet.meanings:
        for relation in source.relations:
            relation.target = renamed.get(relation.target, relation.target)
    for synset in wordnet.synsets:
        synset.members = [renamed.get(member, member) for member in synset.members]
    missing: dict[str, Synset] = {}
    for record in wordnet.records:
        if isinstance(record, Lexicon):
            yield from missing.values()
            missing = {}
        elif record.pos not in PARTS_OF_SPEECH and (record.pos or (isinstance(record, Entry) and not record.external)):
            report.add("Unknown parts of speech changed to “u”", f"{record.pos or '?'} in {record.id}")
            record.pos = "u"
        for sense in record.senses if isinstance(record, Entry) else ():
            sense.synset = renamed.get(sense.synset, sense.synset)
            if sense.synset not in here and not sense.external:
                sense.synset = valid_id(sense.synset)
                report.add("Absent synsets made anew, so that their words are kept", sense.synset)
                missing[sense.synset] = Synset(sense.synset, "")
                here.add(sense.synset)
        yield record
    yield from missing.values()


def _rename(thing: Record | Sense, taken: set[str], renamed: dict[str, str], report: Report) -> None:
    """What refers to a repeated id goes on referring to its first bearer."""
    id = stem = valid_id(thing.id)
    if id != thing.id:
        report.add("Ids changed, because XML does not allow them", thing.id)
    if id in taken:
        report.add("Repeated ids numbered", thing.id)
        number = len(taken)
        while (id := f"{stem}-{number}") in taken:
            number += 1
    if stem != thing.id:
        renamed.setdefault(thing.id, id)
    taken.add(id)
    thing.id = id
