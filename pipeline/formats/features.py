"""The things that a wordnet can say and a format may be unable to hold."""

from collections.abc import Iterable, Iterator

from pipeline.formats.base import Format, Report
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.wordnet.records import Entry, Extra, Lexicon, Passage, Record, Relation, Synset
from pipeline.wordnet.relations import HIERARCHY

FEATURES = {
    "several_lexicons": gettext_noop("the division into several lexicons"),
    "extensions": gettext_noop("which lexicon extends or requires which"),
    "lexicon_metadata": gettext_noop("the lexicon's address, citation and other metadata"),
    "ids": gettext_noop("the ids of entries and senses"),
    "ili": gettext_noop("interlingual ids"),
    "ili_definitions": gettext_noop("definitions for proposed interlingual ids"),
    "definitions": gettext_noop("definitions"),
    "further_definitions": gettext_noop("a synset's definitions after its first"),
    "synset_examples": gettext_noop("examples of synsets"),
    "sense_examples": gettext_noop("examples of senses"),
    "hierarchy": gettext_noop("hypernyms and hyponyms"),
    "synset_relations": gettext_noop("relations between synsets, other than the hierarchy"),
    "sense_relations": gettext_noop("relations of senses"),
    "member_order": gettext_noop("the order of a synset's members"),
    "sense_order": gettext_noop("the order of a word's senses"),
    "empty_entries": gettext_noop("words without senses"),
    "forms": gettext_noop("inflected and variant forms"),
    "pronunciations": gettext_noop("pronunciations"),
    "tags": gettext_noop("grammatical tags"),
    "counts": gettext_noop("sense counts"),
    "frames": gettext_noop("syntactic frames"),
    "lexfiles": gettext_noop("lexicographer files"),
    "metadata": gettext_noop("sources, notes and other details of words, synsets and relations"),
}
FEATURE_OF_KEY = {
    "Form": "forms",
    "Pronunciation": "pronunciations",
    "Tag": "tags",
    "Count": "counts",
    "SyntacticBehaviour": "frames",
    "subcat": "frames",
    "ILIDefinition": "ili_definitions",
    "lexfile": "lexfiles",
}


def reporting_losses(records: Iterable[Record], format: Format, report: Report) -> Iterator[Record]:
    """Pass the records on, counting those that say something the format cannot hold."""
    if not format.cannot_hold:
        yield from records
        return
    losses = {
        feature: _(
            "%(format)s cannot hold %(what)s", format=_(format.label), what=_(FEATURES[feature])
        )
        for feature in format.cannot_hold
    }
    lexicons = 0
    for record in records:
        used = set(features_of(record))
        if isinstance(record, Lexicon) and (lexicons := lexicons + 1) > 1:
            used.add("several_lexicons")
        for feature in format.cannot_hold:
            if feature in used:
                report.add(losses[feature], record.id)
        yield record


def features_of(record: Record) -> Iterator[str]:
    if isinstance(record, Entry):
        yield from _of_entry(record)
    elif isinstance(record, Synset):
        yield from _of_synset(record)
    else:
        if record.extends or "Requires" in record.extra:
            yield "extensions"
        if any(isinstance(value, str) for value in record.extra.values()):
            yield "lexicon_metadata"


def _of_entry(entry: Entry) -> Iterator[str]:
    yield "ids"
    yield from _of_extra(entry.extra)
    if len(entry.senses) != 1:
        yield "sense_order" if entry.senses else "empty_entries"
    for sense in entry.senses:
        yield from _of_extra(sense.extra)
        yield from _of_parts(sense.relations, sense.examples)
        if sense.relations:
            yield "sense_relations"
        if sense.examples:
            yield "sense_examples"


def _of_synset(synset: Synset) -> Iterator[str]:
    yield from _of_extra(synset.extra)
    yield from _of_parts(synset.relations, synset.definitions + synset.examples)
    yield from (
        "hierarchy" if relation.kind in HIERARCHY else "synset_relations"
        for relation in synset.relations
    )
    present = {
        "ili": synset.ili,
        "definitions": synset.definitions,
        "further_definitions": synset.definitions[1:],
        "synset_examples": synset.examples,
        "member_order": synset.members[1:],
    }
    yield from (feature for feature, value in present.items() if value)


def _of_parts(relations: list[Relation], passages: list[Passage]) -> Iterator[str]:
    if any(relation.extra for relation in relations) or any(
        len(passage) > 1 for passage in passages
    ):
        yield "metadata"


def _of_extra(extra: Extra) -> Iterator[str]:
    for key, value in extra.items():
        if key == "Lemma":
            yield from _of_extra(value)
        else:
            yield FEATURE_OF_KEY.get(key, "metadata")
    for form in extra.get("Form", ()):
        yield from (FEATURE_OF_KEY[key] for key in ("Pronunciation", "Tag") if key in form)
