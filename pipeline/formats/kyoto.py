"""KYOTO's Wordnet-LMF, the forerunner of WN-LMF, used by the Japanese and Dutch wordnets."""

from collections.abc import Iterator, Sequence
from typing import Any

from pipeline.files.member import Member
from pipeline.formats.base import Format, Reading
from pipeline.formats.common.builder import Builder
from pipeline.formats.common.glosses import add_passages
from pipeline.formats.common.mended_xml import elements
from pipeline.formats.common.names import pos_in_id, pos_named, shortest_tag
from pipeline.messages import gettext as _
from pipeline.wordnet.records import Record


def recognises(member: Member) -> bool:
    return "<GlobalInformation" in member.start


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    builder = Builder(reading, files[0].name)
    lexicon = builder.lexicon
    for member in files:
        for element in elements(member, reading):
            if element.tag == "LexicalEntry":
                _add_entry(builder, element)
            elif element.tag == "Synset":
                _add_synset(builder, element)
            elif element.tag == "Lexicon":
                lexicon.label = element.get("label", lexicon.label)
                lexicon.version = element.get("version", lexicon.version)
                lexicon.language = shortest_tag(element.get("language", "")) or lexicon.language
            elif element.tag != "SenseAxis":
                continue
            element.clear()
    reading.report.note(
        _(
            "Words, synsets, glosses and links between synsets were read; other detail of "
            "this format is not."
        )
    )
    yield from builder.records()


def _add_entry(builder: Builder, entry: Any) -> None:
    heads = entry.xpath("Lemma[@writtenForm] | MultiwordExpression[@writtenForm]")
    for sense in entry.iterfind("Sense"):
        if not (heads and heads[0].get("writtenForm").strip() and (key := sense.get("synset"))):
            builder.report.add(
                _("Senses without a word or a synset, left out"), sense.get("id", "")
            )
            continue
        pos = (
            pos_in_id(key)
            or pos_named(heads[0].get("partOfSpeech") or entry.get("partOfSpeech", ""))
            or "u"
        )
        lemma = heads[0].get("writtenForm").replace("_", " ")
        builder.sense(
            lemma, builder.synset(key, pos), id=sense.get("id", ""), entry_id=entry.get("id", "")
        )


def _add_synset(builder: Builder, element: Any) -> None:
    key = element.get("id", "")
    synset = builder.synset(key, pos_in_id(key) or "u")
    synset.ili = element.get("ili", "")
    add_passages(
        synset, element.xpath(".//Definition/@gloss"), element.xpath(".//Statement/@example")
    )
    for relation in element.iter("SynsetRelation"):
        for target in (relation.get("targets") or relation.get("target", "")).split():
            builder.link(synset, relation.get("relType", "other"), target)


FORMATS = [Format("kyoto", "KYOTO Wordnet-LMF", recognises=recognises, read=read)]
