"""A stream of records gathered into whole lexicons, for formats that have no extensions."""

from collections import defaultdict
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field

from pipeline.errors import InputError
from pipeline.formats.base import Report
from pipeline.wordnet.records import Entry, Extra, Lexicon, Record, Sense, Synset

UNPLACED = "Additions to a base lexicon that is not in this export, left out"


@dataclass
class Whole:
    lexicon: Lexicon
    entries: list[Entry] = field(default_factory=list)
    synsets: list[Synset] = field(default_factory=list)


def whole_lexicons(records: Iterable[Record], report: Report) -> list[Whole]:
    """What an extension adds to an entry, sense or synset of its base is moved there."""
    stream = list(records)
    if not stream:
        raise InputError("There is no wordnet to write.")
    if any(not isinstance(record, Lexicon) and record.external for record in stream):
        stream = _folded(deepcopy(stream), report)
    wholes: list[Whole] = []
    for record in stream:
        if isinstance(record, Lexicon):
            wholes.append(Whole(record))
        elif isinstance(record, Entry):
            wholes[-1].entries.append(record)
        else:
            wholes[-1].synsets.append(record)
    _add_absent_synsets(wholes, report)
    return wholes


def lemmas_by_synset(entries: Iterable[Entry], synsets: Iterable[Synset]) -> dict[str, list[str]]:
    """Each synset's words, in the order of its members."""
    places = {
        (synset.id, member): at for synset in synsets for at, member in enumerate(synset.members)
    }
    placed = defaultdict(list)
    for entry in entries:
        for sense in entry.senses:
            at = places.get(
                (sense.synset, sense.id), places.get((sense.synset, entry.id), len(places))
            )
            placed[sense.synset].append((at, entry.lemma))
    return {
        id: [lemma for _, lemma in sorted(words, key=lambda word: word[0])]
        for id, words in placed.items()
    }


def _add_absent_synsets(wholes: list[Whole], report: Report) -> None:
    known = {synset.id for whole in wholes for synset in whole.synsets}
    for whole in wholes:
        for entry in whole.entries:
            for sense in (sense for sense in entry.senses if sense.synset not in known):
                report.add(
                    "Synsets of a lexicon that is not in this export, written with only their id",
                    sense.synset,
                )
                whole.synsets.append(Synset(sense.synset, entry.pos))
                known.add(sense.synset)


def _folded(records: list[Record], report: Report) -> list[Record]:
    own = [record for record in records if isinstance(record, Lexicon) or not record.external]
    entries = {record.id: record for record in own if isinstance(record, Entry)}
    senses = {sense.id: sense for entry in entries.values() for sense in entry.senses}
    synsets = {record.id: record for record in own if isinstance(record, Synset)}
    for record in records:
        if isinstance(record, Lexicon) or not record.external:
            continue
        if isinstance(record, Synset) and record.id in synsets:
            synsets[record.id].definitions += record.definitions
            _add(synsets[record.id], record)
        elif isinstance(record, Entry) and record.id in entries:
            _merge(entries[record.id].extra, record.extra)
            for sense in record.senses:
                if not sense.external:
                    entries[record.id].senses.append(sense)
                elif sense.id in senses:
                    _add(senses[sense.id], sense)
        else:
            report.add(UNPLACED, record.id)
    return own


def _add(base: Synset | Sense, addition: Synset | Sense) -> None:
    base.relations += addition.relations
    base.examples += addition.examples
    _merge(base.extra, addition.extra)


def _merge(base: Extra, addition: Extra) -> None:
    for key, value in addition.items():
        if isinstance(value, dict):
            _merge(base.setdefault(key, {}), value)
        elif isinstance(value, list):
            children = base.setdefault(key, [])
            for child in value:
                if not child.pop("external", False):
                    children.append(child)
                elif form := next(
                    (form for form in children if form.get("id") == child.get("id")), None
                ):
                    _merge(form, child)
