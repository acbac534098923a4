"""Choosing a version of WN-LMF, and fitting records to it."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from pipeline.errors import InputError
from pipeline.formats.base import Report
from pipeline.formats.lmf.schema import ATTRIBUTES, NEVER, Details, details_of, first_version
from pipeline.messages import gettext as _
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
    attributes: dict[tuple[str, str], str] = {}
    for element, extra in details:
        for name, value in extra.items():
            if (since := first_version(element, name, value)) > "1.0":
                attributes[name, element] = since
    needs = {
        _("“%(name)s” in %(element)s", name=name, element=element): since
        for (name, element), since in attributes.items()
    }
    for meanings, table in (wordnet.synsets, SYNSET_RELATIONS), (wordnet.senses, SENSE_RELATIONS):
        for kind in {relation.kind for meaning in meanings for relation in meaning.relations}:
            relation = _("the relation %(kind)s", kind=kind)
            if (since := table.get(kind, NEVER)) > needs.get(relation, "1.0"):
                needs[relation] = since
    if any(synset.members for synset in wordnet.synsets):
        needs[_("the order of a synset's words")] = "1.1"
    if any(_unnameable_requirements(wordnet.lexicons)):
        needs[_("two references to one lexicon")] = "1.4"
    return needs


def chosen_version(wordnet: Wordnet, needs: dict[str, str], report: Report) -> str:
    """The one that it came in or, if that would lose something, the first that would not."""
    own = max(lexicon.lmf_version for lexicon in wordnet.lexicons)
    beyond = {what: since for what, since in needs.items() if own < since < NEVER}
    version = max(beyond.values(), default=own)
    if beyond:
        report.note(
            _(
                "Written as WN-LMF %(version)s, since %(own)s cannot hold %(names)s.",
                version=version,
                own=own,
                names=", ".join(sorted(beyond)),
            )
        )
    return version


def fitted(wordnet: Wordnet, version: str, needs: dict[str, str], report: Report) -> Wordnet:
    """The wordnet less what this version lacks."""
    for lexicon in wordnet.lexicons:
        if lexicon.extends and version == "1.0":
            raise InputError(
                _(
                    "WN-LMF 1.0 cannot hold the extension %(id)s. Choose a later version.",
                    id=lexicon.id,
                )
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
                _(
                    "Requirements that WN-LMF %(version)s cannot repeat, kept as "
                    "text in dc:relation",
                    version=version,
                ),
                _("%(named)s of %(id)s", named=named, id=lexicon.id),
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
                    _(
                        "Relations that WN-LMF %(version)s lacks, written as "
                        "“other” with a dc:type",
                        version=version,
                    ),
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
            report.add(
                _("Attributes “%(name)s” that WN-LMF lacks, kept as text in a note", name=name),
                owner,
            )
        else:
            report.add(
                _(
                    "WN-LMF %(version)s cannot hold the attribute “%(name)s” where it stood",
                    version=version,
                    name=name,
                ),
                owner,
            )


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
