"""Records as the objects of WN-LMF's JSON form."""

from collections.abc import Iterator

from pipeline.files.decoding import clean
from pipeline.formats.base import Report
from pipeline.formats.common.lexicons import Whole
from pipeline.formats.common.names import POS_NAMES
from pipeline.formats.lmf_json.terms import ATTRIBUTES, CHILDREN, ID_LISTS, Object
from pipeline.messages import gettext as _
from pipeline.wordnet.records import Entry, Extra, Relation, Sense, Synset

KEYS = {kind: {name: key for key, name in names.items()} for kind, names in ATTRIBUTES.items()}


def lexicon_object(whole: Whole, report: Report) -> Object:
    """Its "entry" and "synset" are iterators."""
    lexicon = whole.lexicon
    made: Object = {
        "@context": {"@language": lexicon.language},
        "@id": lexicon.id,
        "@type": "lime:Lexicon",
    }
    made |= {
        name: getattr(lexicon, name)
        for name in ("label", "language", "email", "license", "version")
    }
    made |= _object("lexicon", lexicon.extra, report)
    if whole.entries:
        made["entry"] = _entries(whole, report)
    if whole.synsets:
        made["synset"] = (_synset(synset, report) for synset in whole.synsets)
    return made


def _entries(whole: Whole, report: Report) -> Iterator[Object]:
    """A lexicon has no frames here: each is spelt out in the first entry that uses it."""
    listed = whole.lexicon.extra.get("SyntacticBehaviour", ())
    frames = {frame.get("id", str(at)): frame for at, frame in enumerate(listed)}
    for entry in whole.entries:
        made = _entry(entry, report)
        for sense in made.get("sense", ()) if frames else ():
            for id in filter(frames.__contains__, sense.get("subcat", ())):
                made.setdefault("synBehavior", []).append(
                    _object("synBehavior", frames.pop(id), report)
                )
        yield made
    for frame in frames.values():
        report.add(
            _("Syntactic frames that no sense names, left out"),
            frame.get("subcategorizationFrame", ""),
        )


def _entry(entry: Entry, report: Report) -> Object:
    lemma = {"writtenForm": clean(entry.lemma)} | _object(
        "lemma", entry.extra.get("Lemma", {}), report
    )
    made = {"@id": entry.id, "lemma": lemma, "partOfSpeech": POS_NAMES.get(entry.pos, "unknown")}
    return (
        made
        | _object("entry", entry.extra, report)
        | _lists(sense=[_sense(s, report) for s in entry.senses])
    )


def _sense(sense: Sense, report: Report) -> Object:
    return (
        {"@id": sense.id, "synsetRef": sense.synset}
        | _object("sense", sense.extra, report)
        | _parts(sense, report)
    )


def _synset(synset: Synset, report: Report) -> Object:
    made: Object = {"@id": synset.id}
    if synset.pos:
        made["partOfSpeech"] = POS_NAMES.get(synset.pos, "unknown")
    if "ILIDefinition" in synset.extra:
        made["iliDefinition"] = _object("iliDefinition", synset.extra["ILIDefinition"], report)
    if synset.ili not in ("", "in"):
        made["ili"] = f"ili:{synset.ili}"
    elif (synset.ili == "in") != ("iliDefinition" in made):
        report.add(
            _(
                "A new interlingual id is requested by its definition alone; synsets "
                "where that differs"
            ),
            synset.id,
        )
    definitions = [_object("definition", passage, report) for passage in synset.definitions]
    made |= _object("synset", synset.extra, report) | _lists(
        definition=definitions, members=synset.members
    )
    return made | _parts(synset, report)


def _parts(owner: Sense | Synset, report: Report) -> Object:
    return _lists(
        relations=[_relation(relation, report) for relation in owner.relations],
        example=[_object("example", passage, report) for passage in owner.examples],
    )


def _relation(relation: Relation, report: Report) -> Object:
    made = {"relType": relation.kind, "target": relation.target}
    return made | _object("relations", relation.extra, report) if relation.extra else made


def _lists(**lists: list) -> Object:
    return {key: items for key, items in lists.items() if items}


def _object(kind: str, extra: Extra, report: Report) -> Object:
    made: Object = {}
    for name, value in extra.items():
        if name in KEYS[kind]:
            made[KEYS[kind][name]] = value.split() if name in ID_LISTS else clean(value)
        elif isinstance(value, str) and not name.startswith("xmlns"):
            report.add(
                _("Attributes “%(name)s”, which this format has no place for, left out", name=name)
            )
    for key, tag in CHILDREN.get(kind, {}).items():
        if extra.get(tag):
            made[key] = [_object(key, child, report) for child in extra[tag]]
    return made
