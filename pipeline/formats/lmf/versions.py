"""Fitting records to one version of WN-LMF."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace

from pipeline.errors import InputError
from pipeline.formats.base import Report
from pipeline.wordnet.records import Entry, Extra, Lexicon, Record, Relation, Synset
from pipeline.wordnet.relations import SENSE_RELATIONS, SYNSET_RELATIONS

# attribute or element -> the first version that has it
SINCE = dict.fromkeys(["logo", "Requires", "Pronunciation", "id", "subcat", "lexfile"], "1.1")
SINCE |= {"xml:space": "1.3", "index": "1.4", "n": "1.4"}
REPORTED_AS_FEATURES = ("Requires", "Pronunciation", "lexfile")


def fitted(records: Iterable[Record], version: str, report: Report) -> Iterator[Record]:
    """The records less what this version lacks. A lexicon that is in this version already keeps all its details."""
    converting = False
    frames: dict[str, str] = {}
    for record in records:
        if isinstance(record, Lexicon):
            if record.extends and version == "1.0":
                raise InputError(
                    f"WN-LMF 1.0 cannot hold the extension {record.id}. Choose a later version."
                )
            converting = record.lmf_version != version
            if converting and version == "1.0":
                record = deepcopy(record)
                behaviours = record.extra.pop("SyntacticBehaviour", [])
                frames = {
                    frame.get("id", ""): frame["subcategorizationFrame"] for frame in behaviours
                }
                _drop_newer(record.extra, version, record.id, report)
            yield record
            continue
        if converting and _has_details(record):
            record = deepcopy(record)
            if isinstance(record, Entry) and version == "1.0":
                _move_frames_into(record, frames)
            for extra in _extras(record):
                _drop_newer(extra, version, record.id, report)
        if isinstance(record, Synset):
            yield _fit_synset(record, version, report)
        else:
            yield _fit_entry(record, version, report)


def _fit_synset(synset: Synset, version: str, report: Report) -> Synset:
    if any(SYNSET_RELATIONS.get(relation.kind, "9") > version for relation in synset.relations):
        synset = deepcopy(synset)
        _rename_relations(synset.relations, SYNSET_RELATIONS, version, report)
    return replace(synset, members=[]) if version == "1.0" and synset.members else synset


def _fit_entry(entry: Entry, version: str, report: Report) -> Entry:
    if any(
        SENSE_RELATIONS.get(r.kind, "9") > version
        for sense in entry.senses
        for r in sense.relations
    ):
        entry = deepcopy(entry)
        for sense in entry.senses:
            _rename_relations(sense.relations, SENSE_RELATIONS, version, report)
    return entry


def _rename_relations(
    relations: list[Relation], since: dict[str, str], version: str, report: Report
) -> None:
    for relation in relations:
        if since.get(relation.kind, "9") > version:
            report.add(
                f"Relations that WN-LMF {version} lacks, written as “other” with a dc:type",
                relation.kind,
            )
            relation.extra.setdefault("dc:type", relation.kind)
            relation.kind = "other"


def _extras(record: Entry | Synset) -> list[Extra]:
    if isinstance(record, Synset):
        return [record.extra, *record.definitions, *record.examples]
    return [
        record.extra,
        *(extra for sense in record.senses for extra in (sense.extra, *sense.examples)),
    ]


def _has_details(record: Entry | Synset) -> bool:
    return any(len(extra) > ("text" in extra) for extra in _extras(record))


def _drop_newer(extra: Extra, version: str, owner: str, report: Report) -> None:
    for key, value in list(extra.items()):
        if SINCE.get(key, "1.0") > version:
            del extra[key]
            if key not in REPORTED_AS_FEATURES:
                report.add(
                    f"WN-LMF {version} cannot hold the attribute “{key}” where it stood", owner
                )
        elif isinstance(value, dict | list):
            for child in value if isinstance(value, list) else [value]:
                _drop_newer(child, version, owner, report)


def _move_frames_into(entry: Entry, frames: dict[str, str]) -> None:
    """Version 1.0 lists frames in each entry, where later ones let a sense refer to the lexicon's."""
    users: dict[str, list[str]] = {}
    for sense in entry.senses:
        if (names := sense.extra.get("subcat", "").split()) and all(
            name in frames for name in names
        ):
            del sense.extra["subcat"]
            for name in names:
                users.setdefault(frames[name], []).append(sense.id)
    for frame, senses in users.items():
        behaviour = {"subcategorizationFrame": frame, "senses": " ".join(senses)}
        entry.extra.setdefault("SyntacticBehaviour", []).append(behaviour)
