"""A stream of records gathered into whole lexicons, for formats that have no extensions."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field

from pipeline.errors import InputError
from pipeline.formats.base import Report
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.wordnet.index import Wordnet, senses_by_synset
from pipeline.wordnet.mending import mend_members
from pipeline.wordnet.records import Entry, Extra, Lexicon, Record, Sense, Synset, append_text

UNPLACED = gettext_noop("Additions to a base lexicon that is not in this export, left out")
FOLDED = gettext_noop(
    "Extensions written into their base, as WN-LMF allows no file to hold both (a .zip export "
    "keeps them apart)"
)


@dataclass
class Whole:
    lexicon: Lexicon
    entries: list[Entry] = field(default_factory=list)
    synsets: list[Synset] = field(default_factory=list)

    def records(self) -> list[Record]:
        return [self.lexicon, *self.entries, *self.synsets]


def whole_lexicons(records: Iterable[Record], report: Report) -> list[Whole]:
    """What an extension adds to an entry, sense or synset of its base is moved there."""
    stream = list(records)
    if not stream:
        raise InputError(_("There is no wordnet to write."))
    wholes = by_lexicon(_without_stubs(stream, report))
    _add_absent_synsets(wholes, report)
    return wholes


def by_lexicon(records: Iterable[Record]) -> list[Whole]:
    wholes: list[Whole] = []
    for record in records:
        if isinstance(record, Lexicon):
            wholes.append(Whole(record))
        elif isinstance(record, Entry):
            wholes[-1].entries.append(record)
        else:
            wholes[-1].synsets.append(record)
    return wholes


def extensions_folded(records: list[Record], report: Report) -> list[Record]:
    """Each lexicon and its extensions as one lexicon. An extension of an absent base stays one."""
    families: list[list[Whole]] = []
    family_of: dict[str, list[Whole]] = {}
    for whole in by_lexicon(records):
        if (family := family_of.get(whole.lexicon.extends)) is None:
            families.append(family := [])
        family.append(whole)
        family_of[whole.lexicon.id] = family
    return [record for family in families for record in _as_one(family, report)]


def _as_one(family: list[Whole], report: Report) -> list[Record]:
    base, *extensions = family
    if not extensions:
        return base.records()
    lexicon = deepcopy(base.lexicon)
    for extension in (whole.lexicon for whole in extensions):
        # Holding more than the base, it needs a version of its own.
        lexicon.version += f"+{extension.id}.{extension.version}"
        lexicon.lmf_version = max(lexicon.lmf_version, extension.lmf_version)
        credit = ", ".join(filter(None, [extension.label, extension.email, extension.license]))
        named = f"{extension.id}:{extension.version}"
        append_text(lexicon.extra, "dc:relation", f"includes {named} ({credit})")
        for name in ("Requires", "SyntacticBehaviour"):
            for item in extension.extra.get(name, ()):
                if item not in lexicon.extra.setdefault(name, []):
                    lexicon.extra[name].append(item)
        report.add(_(FOLDED), named)
    entries = [entry for whole in family for entry in whole.entries]
    synsets = [synset for whole in family for synset in whole.synsets]
    folded = Wordnet(_without_stubs([lexicon, *entries, *synsets], report))
    added_to = [synset.id for synset in synsets if synset.external]
    mend_members(folded, {id: () for id in added_to if id in folded.synset_by_id})
    return folded.records


def lemmas_by_synset(entries: Iterable[Entry], synsets: Iterable[Synset]) -> dict[str, list[str]]:
    """Each synset's words, in the order of its members."""
    senses = senses_by_synset(entries, synsets)
    return {id: [entry.lemma for entry, _ in members] for id, members in senses.items()}


def _add_absent_synsets(wholes: list[Whole], report: Report) -> None:
    known = {synset.id for whole in wholes for synset in whole.synsets}
    for whole in wholes:
        for entry in whole.entries:
            for sense in (sense for sense in entry.senses if sense.synset not in known):
                report.add(
                    _(
                        "Synsets of a lexicon that is not in this export, written "
                        "with only their id"
                    ),
                    sense.synset,
                )
                whole.synsets.append(Synset(sense.synset, entry.pos))
                known.add(sense.synset)


def _without_stubs(records: list[Record], report: Report) -> list[Record]:
    """What an external entry or synset says is moved into a copy of the one that it stands for."""
    added_to = {record.id for record in records if getattr(record, "external", False)}
    if not added_to:
        return records
    records = [deepcopy(record) if record.id in added_to else record for record in records]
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
                    senses[sense.id] = sense
                elif sense.id in senses:
                    _add(senses[sense.id], sense)
        else:
            report.add(_(UNPLACED), record.id)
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
