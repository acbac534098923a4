"""Faults that keep a wordnet from being stored: a repeated id, and a sense without its synset."""

from collections.abc import Iterable, Iterator
from typing import NoReturn

from pipeline.errors import InputError
from pipeline.limits import LEMMA_CHARACTERS
from pipeline.messages import gettext as _
from pipeline.wordnet.ids import valid_id
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import (
    PARTS_OF_SPEECH,
    Entry,
    Lexicon,
    Record,
    Relation,
    Sense,
    Synset,
)
from pipeline.wordnet.report import Report

SHOWN = 10
KIND_CHARACTERS = 40


class Repairable(InputError):
    """Faults that `repaired` would mend."""


def verified(records: Iterable[Record]) -> Iterator[Record]:
    """Pass the records on and, after the last, refuse them if they have faults.

    Each lexicon has its own ids.
    """
    verifier = _Verifier()
    for record in records:
        if isinstance(record, Entry):
            verifier.add_entry(record)
        elif isinstance(record, Synset):
            verifier.add_synset(record)
        else:
            verifier.ids.clear()
            verifier.add(record)
        if not verifier.faults:  # the rest is read only for its faults
            yield record
    verifier.conclude()


class _Verifier:
    def __init__(self) -> None:
        self.faults: list[str] = []
        # This lexicon's, with their lines. Unhashed, they would be a third of the memory used.
        self.ids: dict[int, int] = {}
        self.synsets: set[str] = set()
        # Each synset not yet seen, with the first sense that needs it and that sense's line.
        self.awaited: dict[str, tuple[str, int]] = {}

    def add_entry(self, entry: Entry) -> None:
        self.add(entry, entry.pos)
        if len(entry.lemma) > LEMMA_CHARACTERS:
            _refuse(entry, _("its lemma is longer than %(most)s characters", most=LEMMA_CHARACTERS))
        for sense in entry.senses:
            self.add(sense, "", sense.relations)
            if (
                sense.synset not in self.awaited
                and sense.synset not in self.synsets
                and not sense.external
            ):
                self.awaited[sense.synset] = sense.id, sense.line

    def add_synset(self, synset: Synset) -> None:
        self.add(synset, synset.pos, synset.relations)
        if len(synset.ili) > LEMMA_CHARACTERS:
            _refuse(synset, _("its ili is longer than %(most)s characters", most=LEMMA_CHARACTERS))
        self.synsets.add(synset.id)
        self.awaited.pop(synset.id, None)

    def add(self, thing: Record | Sense, pos: str = "", relations: Iterable[Relation] = ()) -> None:
        id = thing.id
        if (key := hash(id)) in self.ids:
            fault = _("the id %(id)s is used a second time", id=id)
            if first := self.ids[key]:
                fault = _("%(fault)s, after line %(line)s", fault=fault, line=first)
            self.faults.append(f"{_at(thing.line)}{fault} (E101)")
        else:
            self.ids[key] = thing.line
        if len(id) > LEMMA_CHARACTERS:
            _refuse(thing, _("its id is longer than %(most)s characters", most=LEMMA_CHARACTERS))
        if len(pos) > 1:
            self.faults.append(
                _(
                    "%(place)s%(id)s has “%(pos)s” where WN-LMF has a letter such as n (E103)",
                    place=_at(thing.line),
                    id=id,
                    pos=pos,
                )
            )
        for relation in relations:
            if (
                len(relation.kind) > KIND_CHARACTERS
                or not 0 < len(relation.target) <= LEMMA_CHARACTERS
            ):
                _refuse(
                    thing,
                    _(
                        "“%(kind)s” to “%(target)s” is no relation of WN-LMF",
                        kind=relation.kind[:50],
                        target=relation.target[:50],
                    ),
                )

    def conclude(self) -> None:
        for synset, (sense, line) in self.awaited.items():
            self.faults.append(
                _(
                    "%(place)sthe sense %(sense)s needs the absent synset %(synset)s (E204)",
                    place=_at(line),
                    sense=sense,
                    synset=synset,
                )
            )
        if self.faults:
            shown = self.faults[:SHOWN]
            if len(self.faults) > SHOWN:
                shown.append(_("and %(count)s more", count=f"{len(self.faults) - SHOWN:,}"))
            raise Repairable(
                "\n".join([_("Nothing was imported, because the file has faults:"), *shown])
            )


def _refuse(thing: Record | Sense, cause: str) -> NoReturn:
    raise InputError(
        _(
            "%(place)s%(id)s cannot be imported: %(cause)s. Correct it and import again.",
            place=_at(thing.line),
            id=thing.id[:60],
            cause=cause,
        )
    )


def _at(line: int) -> str:
    return _("line %(line)s: ", line=line) if line else ""


def repaired(records: Iterable[Record], report: Report) -> Iterator[Record]:
    """With those faults mended, and only the ids and parts of speech that WN-LMF allows."""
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
            relation.target = renamed.get(relation.target) or valid_id(relation.target)
    for synset in wordnet.synsets:
        synset.members = [renamed.get(member, member) for member in synset.members]
    missing: dict[str, Synset] = {}
    for record in wordnet.records:
        if isinstance(record, Lexicon):
            yield from missing.values()
            missing = {}
        elif record.pos not in PARTS_OF_SPEECH and (
            record.pos or (isinstance(record, Entry) and not record.external)
        ):
            report.add(
                _("Unknown parts of speech changed to “u”"),
                _("%(value)s in %(id)s", value=record.pos or "?", id=record.id),
            )
            record.pos = "u"
        for sense in record.senses if isinstance(record, Entry) else ():
            sense.synset = renamed.get(sense.synset, sense.synset)
            if sense.synset not in here and not sense.external:
                sense.synset = valid_id(sense.synset)
                report.add(
                    _("Absent synsets made anew, so that their words are kept"), sense.synset
                )
                missing[sense.synset] = Synset(sense.synset, "")
                here.add(sense.synset)
        yield record
    yield from missing.values()


def _rename(
    thing: Record | Sense, taken: set[str], renamed: dict[str, str], report: Report
) -> None:
    """What refers to a repeated id goes on referring to its first bearer."""
    id = stem = valid_id(thing.id)
    if id != thing.id:
        report.add(_("Ids changed, because XML does not allow them"), thing.id)
    if id in taken:
        report.add(_("Repeated ids numbered"), thing.id)
        number = len(taken)
        while (id := f"{stem}-{number}") in taken:
            number += 1
    if stem != thing.id:
        renamed.setdefault(thing.id, id)
    taken.add(id)
    thing.id = id
