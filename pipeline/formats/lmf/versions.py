"""Choosing a version of WN-LMF, and fitting records to it."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from pipeline.errors import InputError
from pipeline.formats.base import Report
from pipeline.formats.lmf.schema import ATTRIBUTES, NEVER, Details, details_of, first_version
from pipeline.wordnet.ids import is_valid_id
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import (
    Entry,
    Extra,
    Lexicon,
    Record,
    Relation,
    Sense,
    Synset,
    append_text,
)
from pipeline.wordnet.relations import SENSE_RELATIONS, SYNSET_RELATIONS

REPORTED_AS_FEATURES = ("Requires", "Pronunciation", "lexfile")


def needs_of(wordnet: Wordnet, details: Details) -> dict[str, str]:
    """All that the wordnet says beyond WN-LMF 1.0, each with the first version that holds it."""
    needs: dict[str, str] = {}
    for element, extra in details:
        for name, value in extra.items():
            if (since := first_version(element, name, value)) > "1.0":
                needs[f"“{name}” in {element}"] = since
    for meanings, table in (wordnet.synsets, SYNSET_RELATIONS), (wordnet.senses, SENSE_RELATIONS):
        for kind in {relation.kind for meaning in meanings for relation in meaning.relations}:
            if (since := table.get(kind, NEVER)) > needs.get(f"the relation {kind}", "1.0"):
                needs[f"the relation {kind}"] = since
    if any(synset.members for synset in wordnet.synsets):
        needs["the order of a synset's words"] = "1.1"
    if any(_unnameable_requirements(wordnet.lexicons)):
        needs["two references to one lexicon"] = "1.4"
    return needs


def chosen_version(wordnet: Wordnet, needs: dict[str, str], report: Report) -> str:
    """The one that it came in or, if that would lose something, the first that would not."""
    own = max(lexicon.lmf_version for lexicon in wordnet.lexicons)
    beyond = {what: since for what, since in needs.items() if own < since < NEVER}
    version = max(beyond.values(), default=own)
    if beyond:
        report.note(
            f"Written as WN-LMF {version}, since {own} cannot hold {', '.join(sorted(beyond))}."
        )
    return version


def fitted(wordnet: Wordnet, version: str, needs: dict[str, str], report: Report) -> Wordnet:
    """The wordnet less what this version lacks."""
    for lexicon in wordnet.lexicons:
        if lexicon.extends and version == "1.0":
            raise InputError(
                f"WN-LMF 1.0 cannot hold the extension {lexicon.id}. Choose a later version."
            )
    if all(since <= version for since in needs.values()):
        return wordnet
    result = Wordnet(_fitted_records(wordnet.records, version, report))
    if version < "1.4":
        for lexicon, requirement in list(_unnameable_requirements(result.lexicons)):
            lexicon.extra["Requires"].remove(requirement)
            named = f"{requirement['ref']}:{requirement.get('version', '')}"
            append_text(lexicon.extra, "dc:relation", f"requires {named}")
            report.add(
                f"Requirements that WN-LMF {version} cannot repeat, kept as text in dc:relation",
                f"{named} of {lexicon.id}",
            )
    return result


def _unnameable_requirements(lexicons: list[Lexicon]) -> Iterator[tuple[Lexicon, Extra]]:
    """Before 1.4 a lexicon is referred to by an XML id, which may stand only once in a file."""
    taken = {id for lexicon in lexicons for id in (lexicon.id, lexicon.extends)}
    for lexicon in lexicons:
        for requirement in lexicon.extra.get("Requires", ()):
            if requirement["ref"] in taken or not is_valid_id(requirement["ref"]):
                yield lexicon, requirement
            taken.add(requirement["ref"])


def _fitted_records(records: list[Record], version: str, report: Report) -> Iterator[Record]:
    frames: dict[str, str] = {}
    for record in records:
        if isinstance(record, Lexicon) or details_of([record]) or any(_newer(record, version)):
            record = deepcopy(record)
            if version == "1.0" and isinstance(record, Lexicon):
                shared = record.extra.pop("SyntacticBehaviour", [])
                frames = {frame.get("id", ""): frame["subcategorizationFrame"] for frame in shared}
            elif version == "1.0" and isinstance(record, Entry):
                _move_frames_into(record, frames)
            for element, extra in details_of([record]):
                _fit_attributes(element, extra, version, record.id, report)
            for relation in _newer(record, version):
                report.add(
                    f"Relations that WN-LMF {version} lacks, written as “other” with a dc:type",
                    relation.kind,
                )
                relation.extra.setdefault("dc:type", relation.kind)
                relation.kind = "other"
        if version == "1.0" and isinstance(record, Synset) and record.members:
            record = replace(record, members=[])
        yield record


def _newer(record: Record, version: str) -> Iterator[Relation]:
    """Its relations that this version lacks."""
    meanings: list[Sense] | list[Synset] = []
    if isinstance(record, Entry):
        meanings = record.senses
    elif isinstance(record, Synset):
        meanings = [record]
    table = SENSE_RELATIONS if isinstance(record, Entry) else SYNSET_RELATIONS
    for meaning in meanings:
        for relation in meaning.relations:
            if table.get(relation.kind, NEVER) > version:
                yield relation


def _fit_attributes(element: str, extra: Extra, version: str, owner: str, report: Report) -> None:
    for name, value in list(extra.items()):
        since = first_version(element, name, value)
        if since <= version:
            continue
        del extra[name]
        if (name in REPORTED_AS_FEATURES and since < NEVER) or name.startswith("xmlns:"):
            continue
        if since == NEVER and "note" in ATTRIBUTES[element]:
            append_text(extra, "note", f"{name}: {value}")
            report.add(f"Attributes “{name}” that WN-LMF lacks, kept as text in a note", owner)
        else:
            report.add(f"WN-LMF {version} cannot hold the attribute “{name}” where it stood", owner)


def _move_frames_into(entry: Entry, frames: dict[str, str]) -> None:
    """Version 1.0 lists frames in each entry; later ones let a sense refer to the lexicon's."""
    users: dict[str, list[str]] = {}
    for sense in entry.senses:
        names = sense.extra.get("subcat", "").split()
        if names and all(name in frames for name in names):
            del sense.extra["subcat"]
            for name in names:
                users.setdefault(frames[name], []).append(sense.id)
    for frame, senses in users.items():
        behaviour = {"subcategorizationFrame": frame, "senses": " ".join(senses)}
        entry.extra.setdefault("SyntacticBehaviour", []).append(behaviour)
