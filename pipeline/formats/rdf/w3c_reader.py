"""The W3C WordNet model: a synset contains senses of words or, in the basic form, labels."""

from collections.abc import Iterator
from typing import NoReturn

from pipeline.errors import InputError
from pipeline.files.decoding import clean
from pipeline.formats.base import Reading
from pipeline.formats.common.builder import Builder
from pipeline.formats.common.glosses import add_dannet_gloss, add_passages, add_princeton_gloss
from pipeline.formats.common.names import pos_named, relation_kind, shortest_tag
from pipeline.formats.rdf.triples import Text, Triples, local_name
from pipeline.messages import gettext as _
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.records import Record, Sense, Synset

READ = {
    "type",
    "label",
    "containsWordSense",
    "inSynset",
    "word",
    "lexicalForm",
    "lemma",
    "senseLabel",
    "gloss",
}
READ |= {"example", "partOfSpeech", "synsetId", "ili", "dc:identifier"}


def records(triples: Triples, reading: Reading) -> Iterator[Record]:
    builder = _builder(triples, reading)
    members = triples.both_ways("containsWordSense", "inSynset")
    for node in triples["type"]:
        if any(type.endswith("Synset") for type in triples.types(node)):
            _add_synset(builder, triples, node, members.pop(node, []))
    if not builder.entries:
        _refuse_incomplete(triples, bool(builder.synsets))
    for node, senses in members.items():
        reading.report.add(
            _("Senses dropped, because their synset is absent"), local_name(node), len(senses)
        )
    _add_links(builder, triples)
    _report_unused(builder, triples, {sense for senses in members.values() for sense in senses})
    return builder.records()


def _builder(triples: Triples, reading: Reading) -> Builder:
    ontology = next(iter(triples.of_type("Ontology")), "")
    stated = {
        name: clean(triples.one(ontology, name))
        for name in ("dc:identifier", "dc:language", "label")
    }
    language = shortest_tag(stated["dc:language"] or triples.language())
    builder = Builder(reading, triples.source, language, stated["dc:identifier"])
    lexicon = builder.lexicon
    lexicon.label = stated["label"] or lexicon.label
    lexicon.version = (
        clean(triples.one(ontology, "versionInfo")).removeprefix("Ver. ") or lexicon.version
    )
    lexicon.email = clean(triples.one(ontology, "email"))
    lexicon.license = clean(triples.one(ontology, "license", "dc:license", "dc:rights"))
    return builder


def _add_synset(builder: Builder, triples: Triples, node: str, senses: list[str]) -> None:
    pos = _typed_pos(triples, node, "Synset")
    if not pos:
        pos = next(filter(None, (_sense_pos(triples, sense) for sense in senses)), "u")
        if pos == "u":
            mended = _("Synsets without a part of speech, marked “u”")
        else:
            mended = _("Synsets without a part of speech, given that of their words")
        builder.report.add(mended, local_name(node))
    synset = builder.synset(node, pos, local_name(node))
    synset.ili = local_name(triples.one(node, "ili"))
    number = triples.one(node, "synsetId")
    # A ninth digit, in front, codes the part of speech.
    if number.isdecimal() and len(number) in (8, 9):
        version = "ENG20-" if "/wn20/" in node else ""
        synset.extra["dc:identifier"] = f"{version}{number[-8:]}-{word_class(pos)}"
    elif identifier := triples.one(node, "dc:identifier"):
        synset.extra["dc:identifier"] = clean(identifier)
    for gloss in dict.fromkeys(triples.all(node, "gloss")):
        if len(number) in (8, 9):
            add_princeton_gloss(synset, gloss[1:-1] if gloss[:1] + gloss[-1:] == "()" else gloss)
        else:
            add_dannet_gloss(synset, gloss)
    add_passages(synset, [], triples.all(node, "example"))
    for sense in senses:
        _add_sense(builder, triples, synset, sense)
    for label in triples.all(node, "senseLabel"):
        if clean(label).strip() and (label, synset.id) not in builder.senses:
            builder.sense(label, synset)


def _add_sense(builder: Builder, triples: Triples, synset: Synset, node: str) -> None:
    word = triples.one(node, "word")
    lemma = triples.one(word, "lexicalForm", "lemma")
    if not clean(lemma).strip():
        builder.report.add(_("Senses dropped, because their word is absent"), local_name(node))
        return
    if word_class(_sense_pos(triples, node)) not in ("", word_class(synset.pos)):
        builder.report.add(
            _("Senses of another part of speech than their synset, given the synset's"),
            local_name(node),
        )
    sense = builder.sense(lemma, synset, node, local_name(node), local_name(word))
    sense.examples += [{"text": clean(text).strip()} for text in triples.all(node, "example")]


def _typed_pos(triples: Triples, node: str, suffix: str) -> str:
    named = {pos_named(type.removesuffix(suffix)) for type in triples.types(node)}
    return max(named, default="")  # "s" rather than "a", where a satellite has both types


def _sense_pos(triples: Triples, sense: str) -> str:
    of_word = triples.one(triples.one(sense, "word"), "partOfSpeech")
    return _typed_pos(triples, sense, "WordSense") or pos_named(local_name(of_word))


def _add_links(builder: Builder, triples: Triples) -> None:
    for name in [name for name in triples if name not in READ]:
        is_relation = bool(relation_kind(name))
        for node, values in triples[name].items():
            source: Synset | Sense | None = builder.synsets.get(node) or builder.keyed_senses.get(
                node
            )
            for value in values:
                known = value in builder.synsets or value in builder.keyed_senses
                if source and not isinstance(value, Text) and (known or is_relation):
                    builder.link(source, name, value if known else local_name(value))
                elif source:
                    builder.report.add(
                        _(
                            "Values of %(name)s, which WN-LMF has no place for, left out",
                            name=name[:40],
                        )
                    )
                elif is_relation and (known or name == "hyponymOf"):
                    builder.report.add(
                        _("Links dropped, because their source is absent"), local_name(node)
                    )


def _report_unused(builder: Builder, triples: Triples, reported: set[str]) -> None:
    used = {triples.one(sense, "word") for sense in builder.keyed_senses}
    for word, forms in triples["lexicalForm"].items():
        if word not in used:
            builder.report.add(_("Words dropped, because they have no sense"), clean(forms[0][:40]))
    for sense, words in triples["word"].items():
        if (
            sense not in builder.keyed_senses
            and sense not in reported
            and words[0] in triples["lexicalForm"]
        ):
            builder.report.add(
                _("Senses dropped, because no synset contains them"), local_name(sense)
            )
    if negations := triples.of_type("NegativeObjectPropertyAssertion", "NegativePropertyAssertion"):
        builder.report.add(
            _("Negative assertions, which deny a link, left out"), count=len(negations)
        )
    for name in _absent_imports(triples):
        builder.report.add(_("Files that the header names, but that were not given"), name)


def _absent_imports(triples: Triples) -> list[str]:
    given = {local_name(name).lower() for name in triples.files}
    named = [
        local_name(address) for addresses in triples["imports"].values() for address in addresses
    ]
    return [name for name in dict.fromkeys(named) if name.lower() not in given]


def _refuse_incomplete(triples: Triples, has_synsets: bool) -> NoReturn:
    if not has_synsets and (triples["prefLabel"] or triples.of_type("Concept")):
        raise InputError(
            _(
                "%(file)s is a SKOS thesaurus, not a wordnet, and SKOS is not read. Save it as a "
                "spreadsheet with the columns id, lemmas and hypernym, and import that.",
                file=triples.source,
            )
        )
    has_words = triples["senseLabel"] or triples["lexicalForm"]
    has_senses = triples["senseLabel"] or triples["containsWordSense"]
    parts = {
        _("no synsets"): has_synsets,
        _("no words"): has_words,
        _("no word senses"): has_senses,
    }
    has = ", ".join(lack for lack, present in parts.items() if not present)
    has = has or _("no word that is in a synset")
    if links := sum(map(len, triples["hyponymOf"].values())):
        has = _("%(count)s hypernym links, but %(lack)s", count=f"{links:,}", lack=has)
    message = _(
        "This RDF (%(file)s) is only a part of a wordnet: it has %(contents)s. "
        "Import all the wordnet's files together, or their archive.",
        file=triples.source,
        contents=has,
    )
    if absent := ", ".join(_absent_imports(triples)[:20]):
        message += " " + _("Its header names these, which were not given: %(files)s.", files=absent)
    raise InputError(message)
