"""The objects of WN-LMF's JSON form as records. Nothing is assumed of their shape."""

from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from pipeline.errors import InputError
from pipeline.files.decoding import clean
from pipeline.formats.base import Reading
from pipeline.formats.common.names import pos_named, relation_kind
from pipeline.formats.lmf_json.schema import KINDS
from pipeline.formats.lmf_json.terms import ATTRIBUTES, CHILDREN, ID_LISTS, Object
from pipeline.messages import gettext as _
from pipeline.wordnet.records import Entry, Extra, Lexicon, Record, Relation, Sense, Synset
from pipeline.wordnet.relations import SENSE_RELATIONS, SYNSET_RELATIONS

SPELLINGS = {
    "synBehaviour": "synBehavior",
    "confidence": "confidenceScore",
    "iliDef": "iliDefinition",
    "id": "@id",
}
# What a bare string stands for, where an object is expected; without this key the object is
# incomplete.
CONTENT = {
    "lemma": "writtenForm",
    "form": "writtenForm",
    "synBehavior": "label",
    "definition": "gloss",
}
CONTENT |= {"iliDefinition": "gloss"} | dict.fromkeys(
    ["example", "count", "pronunciation", "tag"], "value"
)


class ObjectReader:
    def __init__(self, name: str, reading: Reading) -> None:
        self.name, self.reading, self.report = name, reading, reading.report
        self.within = ""  # the id last seen: there are no lines to name

    def records(self, lexicons: Any) -> Iterator[Record]:
        found = False
        for given in self._objects("lexicon", lexicons):
            entries = given.pop("entry", None)
            synsets = given.pop("synset", None)
            lexicon = self._lexicon(given)
            found = found or bool(entries or synsets)
            words = [self._entry(entry) for entry in self._objects("entry", entries)]
            _gather_frames(lexicon, words)
            yield lexicon
            yield from words
            yield from (self._synset(synset) for synset in self._objects("synset", synsets))
        if not found:
            self._refuse(_("there is no lexicon with “entry” or “synset”"))

    def _lexicon(self, given: Object) -> Lexicon:
        id = self._text(given, "@id", "") or self.reading.name
        context = given.pop("@context", None)
        language = self._text(context, "@language", "") if isinstance(context, dict) else ""
        language = self._text(given, "language", language) or self.reading.language
        license = self._text(given, "license" if "license" in given else "rights", "")
        label = self._text(given, "label", id)
        email = self._text(given, "email", "")
        lexicon = Lexicon(id, label, language, email, license, self._text(given, "version", "1.0"))
        lexicon.extra = self._extra("lexicon", given)
        return lexicon

    def _entry(self, given: Object) -> Entry:
        id = self.within = self._text(given, "@id")
        lemma = next(self._objects("lemma", given.pop("lemma", None)), {})
        pos = self._pos(given) or self._pos(lemma) or "u"
        senses = [self._sense(sense) for sense in self._objects("sense", given.pop("sense", None))]
        entry = Entry(
            id, self._text(lemma, "writtenForm"), pos, senses, self._extra("entry", given)
        )
        if details := self._extra("lemma", lemma):
            entry.extra["Lemma"] = details
        return entry

    def _sense(self, given: Object) -> Sense:
        id = self._text(given, "@id")
        synset = self._text(given, "synset" if "synset" in given else "synsetRef")
        relations = self._relations("sense", given)
        examples = self._children("example", given)
        return Sense(id, synset, relations, examples, self._extra("sense", given))

    def _synset(self, given: Object) -> Synset:
        self.within = self._text(given, "@id")
        synset = Synset(
            self.within,
            self._pos(given),
            self._text(given, "ili", "").rpartition(":")[2].split("/")[-1],
        )
        synset.definitions = self._children("definition", given)
        synset.examples = self._children("example", given)
        synset.relations = self._relations("synset", given)
        synset.members = self._ids(given, "members")
        requests = self._children("iliDefinition", given)
        synset.extra = self._extra("synset", given)
        if requests:
            synset.ili, synset.extra["ILIDefinition"] = synset.ili or "in", requests[0]
        return synset

    def _relations(self, owner: str, given: Object) -> list[Relation]:
        allowed = SYNSET_RELATIONS if owner == "synset" else SENSE_RELATIONS
        relations = []
        for link in self._objects("relations", given.pop("relations", None)):
            name = self._text(link, "relType").removeprefix("wn:")
            relation = Relation(
                relation_kind(name) or name,
                self._text(link, "target"),
                self._extra("relations", link),
            )
            type = relation.extra.get("dc:type")
            # As the schema has it written.
            if name == "other" and type in allowed and type not in KINDS[owner]:
                relation.kind = relation.extra.pop("dc:type")
            elif relation.kind not in allowed:
                self.report.add(
                    _("Links named %(name)s, kept as “other” with that dc:type", name=name[:40])
                )
                relation.kind, relation.extra = "other", {"dc:type": name} | relation.extra
            relations.append(relation)
        return relations

    def _pos(self, given: Object) -> str:
        name = self._text(given, "partOfSpeech", "").removeprefix("wn:")
        if name and not pos_named(name):
            self.report.add(
                _("Unknown parts of speech changed to “u”"),
                _("%(name)s in %(id)s", name=name[:40], id=self.within),
            )
        return pos_named(name) or ("u" if name else "")

    def _children(self, kind: str, parent: Object) -> list[Extra]:
        children = []
        for child in self._objects(kind, parent.pop(kind, None)):
            if CONTENT[kind] not in child:
                stand_in = min(child.keys() & {"value", "gloss"}, default=CONTENT[kind])
                child[CONTENT[kind]] = self._text(child, stand_in)
            children.append(self._extra(kind, ({"category": ""} if kind == "tag" else {}) | child))
        return children

    def _extra(self, kind: str, given: Object) -> Extra:
        """Whatever has not been taken from the object yet."""
        extra: Extra = {}
        for key in list(given):
            if key in CHILDREN.get(kind, ()):
                extra[CHILDREN[kind][key]] = self._children(key, given)
            elif key in ID_LISTS and key in ATTRIBUTES[kind]:
                if ids := self._ids(given, key):
                    extra[key] = " ".join(ids)
            elif key in ATTRIBUTES[kind]:
                extra[ATTRIBUTES[kind][key]] = self._text(given, key, "")
            elif key != "@type":
                example = _(
                    "%(key)s in %(file)s", key=clean(key[:40]), file=self.within or self.name
                )
                self.report.add(_("Properties that WN-LMF has no place for, left out"), example)
        return extra

    def _objects(self, kind: str, value: Any) -> Iterator[Object]:
        for item in _items(value):
            if isinstance(item, dict):
                yield {
                    SPELLINGS.get(key) or key: part
                    for key, part in item.items()
                    if part is not None
                }
            elif isinstance(item, str) and kind in CONTENT:
                yield {CONTENT[kind]: item}
            else:
                self._refuse(_("each “%(kind)s” must be an object, in curly brackets", kind=kind))

    def _ids(self, given: Object, key: str) -> list[str]:
        return [
            id
            for item in _items(given.pop(key, None))
            for id in self._text({key: item}, key).split()
        ]

    def _text(self, given: Object, key: str, default: str | None = None) -> str:
        value = given.pop(key, default)
        if isinstance(value, dict):
            value = value.get("@value", value.get("@id", value))
        if isinstance(value, bool):
            return str(value).lower()
        if not isinstance(value, str) or (
            default is None and not value and key in ("@id", "target", "synsetRef")
        ):
            self._refuse(
                _("“%(key)s” must be text", key=key)
                if value
                else _("“%(key)s” is missing", key=key)
            )
        return clean(value)

    def _refuse(self, cause: str) -> NoReturn:
        place = _(", at or after %(id)s", id=self.within) if self.within else ""
        raise InputError(
            _(
                "%(file)s%(place)s: %(cause)s. Correct it and import again.",
                file=self.name,
                place=place,
                cause=cause,
            )
        )


def _items(value: Any) -> Iterable[Any]:
    """JSON-LD lets a list of one be written without its brackets."""
    return value if isinstance(value, list | map) else () if value is None else [value]


def _gather_frames(lexicon: Lexicon, entries: list[Entry]) -> None:
    """A frame with an id belongs to the lexicon, once.

    An entry that only names it means it for all its senses.
    """
    shared = {
        f["id"]: f
        for entry in entries
        for f in entry.extra.get("SyntacticBehaviour", ())
        if "id" in f
    }
    for entry in entries if shared else ():
        frames = entry.extra.pop("SyntacticBehaviour", [])
        ids = [frame.get("id", frame["subcategorizationFrame"]) for frame in frames]
        own = [frame for frame, id in zip(frames, ids, strict=True) if id not in shared]
        if not entry.senses:
            own += [
                {"subcategorizationFrame": shared[id]["subcategorizationFrame"]}
                for id in ids
                if id in shared
            ]
        named = [id for id in ids if id in shared and "senses" not in shared[id]]
        if named and not any("subcat" in sense.extra for sense in entry.senses):
            for sense in entry.senses:
                sense.extra["subcat"] = " ".join(named)
        if own:
            entry.extra["SyntacticBehaviour"] = own
    if shared:
        lexicon.extra["SyntacticBehaviour"] = list(shared.values())
