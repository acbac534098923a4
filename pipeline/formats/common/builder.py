"""Records for formats that list synsets with their words, and not words with their senses."""

from collections import defaultdict
from collections.abc import Iterator

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import clean
from pipeline.formats.base import Reading
from pipeline.formats.common.names import relation_kind
from pipeline.messages import gettext as _
from pipeline.wordnet.ids import is_valid_id, valid_id
from pipeline.wordnet.records import Entry, Lexicon, Record, Relation, Sense, Synset
from pipeline.wordnet.relations import SENSE_RELATIONS, SYNSET_INVERSES, SYNSET_RELATIONS


def spaced(word: str) -> str:
    """Formats that descend from Princeton's write "ice_cream".

    A word with a real space means its underscores.
    """
    return word if " " in word else word.replace("_", " ").strip() or word


def claim(id: str, taken: set[str]) -> str:
    """Take this id or, if it is taken, a numbered one like it."""
    while id in taken:
        id = f"{id}-{len(taken)}"
    taken.add(id)
    return id


class Builder:
    """Collects one lexicon.

    Synsets go by the keys that the file gives them, and get valid, distinct ids.
    """

    def __init__(
        self, reading: Reading, source: str, language: str = "", id: str = "", id_prefix: str = ""
    ) -> None:
        """`id_prefix` keeps its ids apart from those of another lexicon of the same files."""
        self.report, self.source, self.id_prefix = reading.report, source, id_prefix
        self.lexicon = Lexicon(
            valid_id(id or reading.name), id or reading.name, language or reading.language
        )
        self.synsets: dict[str, Synset] = {}
        self.entries: dict[tuple[str, str], Entry] = {}
        self.senses: dict[tuple[str, str], Sense] = {}  # by lemma and synset id
        self.keyed_senses: dict[str, Sense] = {}  # those that a link may lead to
        self.links: list[tuple[Synset | Sense, str, str]] = []
        self.ids = {self.lexicon.id}

    def synset(self, key: str, pos: str, id: str = "") -> Synset:
        """The synset with this key, made if it is new."""
        if key not in self.synsets:
            self.synsets[key] = Synset(self._claim(id or key), pos)
        return self.synsets[key]

    def sense(
        self, lemma: str, synset: Synset, key: str = "", id: str = "", entry_id: str = ""
    ) -> Sense:
        lemma = " ".join(clean(lemma).split())
        if len(lemma) > limits.LEMMA_CHARACTERS:
            raise InputError(
                _(
                    "%(file)s: a word of %(id)s is longer than %(most)s characters (%(lemma)s…). "
                    "Shorten it, or divide it into its words.",
                    file=self.source,
                    id=synset.id,
                    most=limits.LEMMA_CHARACTERS,
                    lemma=lemma[:40],
                )
            )
        if sense := self.senses.get((lemma, synset.id)):
            self.report.add(
                _("Repeated senses dropped"), _("%(lemma)s in %(id)s", lemma=lemma, id=synset.id)
            )
        else:
            # A file with ids for words may keep homographs apart.
            word = f"{lemma}\n{entry_id}" if entry_id else lemma
            if not (entry := self.entries.get((word, synset.pos))):
                entry_id = self._claim(
                    entry_id or f"{self.lexicon.id}-word-{len(self.entries) + 1}"
                )
                entry = self.entries[word, synset.pos] = Entry(entry_id, lemma, synset.pos)
            id = self._claim(id or f"{synset.id}-sense-{len(synset.members) + 1}")
            sense = self.senses[lemma, synset.id] = Sense(id, synset.id)
            entry.senses.append(sense)
            synset.members.append(id)
        if key:
            self.keyed_senses[key] = sense
        return sense

    def link(self, source: Synset | Sense, name: str, target_key: str) -> None:
        """State a relation by any project's name for it. Its target may come later in the file."""
        self.links.append((source, name, target_key))

    def records(self) -> Iterator[Record]:
        if not self.entries:
            raise InputError(
                _("%(file)s holds no words, so there is no wordnet to import.", file=self.source)
            )
        for synset in self.synsets.values():
            if synset.members and synset.extra.get("lexicalized") == "false":
                del synset.extra["lexicalized"]
                self.report.add(
                    _("Synsets that are marked as gaps but have words, taken as lexicalized"),
                    synset.id,
                )
        self._add_relations()
        yield self.lexicon
        yield from self.entries.values()
        yield from self.synsets.values()

    def _claim(self, id: str) -> str:
        if not id.startswith(self.id_prefix):
            id = f"{self.id_prefix}-{id}"
        if not is_valid_id(id):
            id = valid_id(f"{self.lexicon.id}-{id}" if id[:1].isdigit() else id)
        return claim(id, self.ids)

    def _add_relations(self) -> None:
        """These formats state a link one way and mean both, so synsets' links get inverses."""
        stated: set[tuple[str, str, str]] = set()
        inverses: list[tuple[Synset | Sense, str, str]] = []
        # As links they would make every export invalid.
        absent: dict[str, list[str]] = defaultdict(list)
        for source, name, key in self.links:
            of_synsets = isinstance(source, Synset)
            target = (
                self.synsets.get(key)
                if of_synsets
                else self.keyed_senses.get(key) or self.synsets.get(key)
            )
            if target is None:
                absent[source.id].append(clean(f"{name} {key}"))
                self.report.add(
                    _("Links whose target is absent, kept only as text in dc:relation"),
                    f"{source.id} {name} {key}",
                )
                continue
            relation = Relation(relation_kind(name), target.id)
            if relation.kind not in (SYNSET_RELATIONS if of_synsets else SENSE_RELATIONS):
                self.report.add(
                    _(
                        "Links named %(name)s, kept as “other” with that dc:type",
                        name=clean(name[:40]),
                    )
                )
                relation = Relation("other", target.id, {"dc:type": clean(name)})
            if (
                link := (source.id, name if relation.extra else relation.kind, target.id)
            ) in stated:
                self.report.add(_("Repeated links dropped"), " ".join(link))
                continue
            stated.add(link)
            source.relations.append(relation)
            if of_synsets and relation.kind in SYNSET_INVERSES:
                inverses.append((target, SYNSET_INVERSES[relation.kind], source.id))
        for source, _name, _key in self.links:
            if source.id in absent:
                source.extra["dc:relation"] = "; ".join(absent.pop(source.id))
        for source, kind, id in inverses:
            if (source.id, kind, id) not in stated:
                source.relations.append(Relation(kind, id))
