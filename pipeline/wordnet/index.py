"""A whole wordnet in memory, for the questions that need all of it at once."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from pipeline.wordnet.graph import word_class
from pipeline.wordnet.records import Entry, Lexicon, Record, Sense, Synset
from pipeline.wordnet.relations import SENSE_INVERSES, SYNSET_INVERSES, UPWARD
from pipeline.wordnet.rules import Breach, Hierarchy, Rule

Link = tuple[str, str, str]  # source, kind, target


def senses_by_synset(
    entries: Iterable[Entry], synsets: Iterable[Synset]
) -> dict[str, list[tuple[Entry, Sense]]]:
    """In the order that each synset states. Those that it leaves out come last."""
    found = defaultdict(list)
    for entry in entries:
        for sense in entry.senses:
            found[sense.synset].append((entry, sense))
    for synset in synsets:
        if synset.members and len(found.get(synset.id, ())) > 1:
            place = {id: number for number, id in enumerate(synset.members)}
            last = len(synset.members)
            found[synset.id].sort(key=lambda m: place.get(m[1].id, place.get(m[0].id, last)))
    return dict(found)


class Wordnet:
    def __init__(self, records: Iterable[Record]) -> None:
        self.records = list(records)
        self.lexicons = [record for record in self.records if isinstance(record, Lexicon)]
        self.entries = [record for record in self.records if isinstance(record, Entry)]
        self.synsets = [record for record in self.records if isinstance(record, Synset)]

    @cached_property
    def senses(self) -> list[Sense]:
        return [sense for entry in self.entries for sense in entry.senses]

    @cached_property
    def meanings(self) -> list[Synset | Sense]:
        """All that can have relations and examples."""
        return [*self.synsets, *self.senses]

    @cached_property
    def synset_by_id(self) -> dict[str, Synset]:
        """Where an extension adds to a synset that is here too, this is the synset itself."""
        stubs = {synset.id: synset for synset in self.synsets if synset.external}
        return stubs | {synset.id: synset for synset in self.synsets if not synset.external}

    @cached_property
    def own_ids(self) -> list[str]:
        """Every id that is given to something here, as often as it is given."""
        things: list[Entry | Synset | Sense] = [*self.entries, *self.meanings]
        return [lexicon.id for lexicon in self.lexicons] + [
            thing.id for thing in things if not thing.external
        ]

    @cached_property
    def sense_ids(self) -> set[str]:
        return {sense.id for sense in self.senses}

    @cached_property
    def synset_links(self) -> list[Link]:
        return [
            (s.id, relation.kind, relation.target) for s in self.synsets for relation in s.relations
        ]

    @cached_property
    def sense_links(self) -> list[Link]:
        return [
            (s.id, relation.kind, relation.target) for s in self.senses for relation in s.relations
        ]

    @cached_property
    def distinct_links(self) -> set[Link]:
        return {*self.synset_links, *self.sense_links}

    @cached_property
    def upward_links(self) -> list[Link]:
        """From child to parent, among the synsets that are here, whichever way each is stated."""
        here = self.synset_by_id
        stated = [link for link in self.synset_links if link[1] in UPWARD and link[2] in here]
        implied = [link for link in self.missing_inverses if link[1] in UPWARD]
        return list(dict.fromkeys(stated + implied))

    @cached_property
    def hierarchy(self) -> Hierarchy[str]:
        return Hierarchy(self.upward_links)

    @property
    def parents(self) -> dict[str, list[str]]:
        return self.hierarchy.parents

    def breaches_of(self, rule: Rule) -> list[Breach[str]]:
        return [breach for breach in self._breaches if breach.rule is rule]

    @cached_property
    def _breaches(self) -> list[Breach[str]]:
        return list(self.hierarchy.breaches())

    @cached_property
    def lemmas(self) -> dict[str, list[str]]:
        """Each synset's words."""
        lemmas = defaultdict(list)
        for entry in self.entries:
            for sense in entry.senses:
                lemmas[sense.synset].append(entry.lemma)
        return dict(lemmas)

    @cached_property
    def members(self) -> dict[str, list[tuple[Entry, Sense]]]:
        return senses_by_synset(self.entries, self.synsets)

    @cached_property
    def synsets_by_lexicon(self) -> list[list[Synset]]:
        groups: list[list[Synset]] = []
        for record in self.records:
            if isinstance(record, Synset):
                groups[-1].append(record)
            elif isinstance(record, Lexicon):
                groups.append([])
        return groups

    @cached_property
    def top_synsets(self) -> list[Synset]:
        """Those with no hypernym, here or in another file."""
        return [
            synset
            for synset in self.synsets
            if synset.id not in self.parents
            and not synset.external
            and not any(relation.kind in UPWARD for relation in synset.relations)
        ]

    @cached_property
    def missing_inverses(self) -> list[Link]:
        missing: list[Link] = []
        stated = self.distinct_links
        for links, inverses, here in (
            (self.synset_links, SYNSET_INVERSES, self.synset_by_id),
            (self.sense_links, SENSE_INVERSES, self.sense_ids),
        ):
            wanted = [
                link
                for a, kind, b in links
                if kind in inverses and (link := (b, inverses[kind], a)) not in stated
            ]
            missing += dict.fromkeys(link for link in wanted if link[0] in here)
        return missing

    def name(self, id: str) -> str:
        """A synset, sense or entry as a reader knows it: by its words."""
        words = [lemma for lemma in self.lemmas.get(id, ()) if lemma]
        if words:
            return "{" + ", ".join(words[:3]) + "}"
        lemma_of = self._lemma_of_sense if id in self.sense_ids else self._lemma_of_entry
        return lemma_of.get(id) or id

    def describe(self, link: Link) -> str:
        return f"{self.name(link[0])} {link[1]} {self.name(link[2])}"

    @cached_property
    def _lemma_of_entry(self) -> dict[str, str]:
        return {entry.id: entry.lemma for entry in self.entries if entry.lemma}

    @cached_property
    def _lemma_of_sense(self) -> dict[str, str]:
        return {
            sense.id: entry.lemma for entry in self.entries if entry.lemma for sense in entry.senses
        }

    def pos_of(self, synset: Synset) -> str:
        """A synset need not state its part of speech; then it has that of its words."""
        return word_class(synset.pos or self._pos_of_members.get(synset.id, "u"))

    @cached_property
    def _pos_of_members(self) -> dict[str, str]:
        return {
            sense.synset: entry.pos for entry in self.entries if entry.pos for sense in entry.senses
        }
