"""What the wordnet has of a word already."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pipeline.text.normalise import search_key
from pipeline.wordnet.lemmas import spelling
from pipeline.wordnet.relations import UPWARD
from pipeline.wordnet.rules import classes_differ
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Entry, Relation, Sense


@dataclass
class Namesake:
    """An entry that differs from a lemma in no more than case and accents."""

    entry: Entry
    next_position: int = 0
    synsets: set[int] = field(default_factory=set)


def read_namesakes(wordnet: int, lemmas: Iterable[str]) -> dict[str, list[Namesake]]:
    """By search key, oldest first."""
    by_key: dict[str, list[Namesake]] = {search_key(lemma): [] for lemma in lemmas}
    by_entry = {}
    for keys in pieces(by_key):
        for entry in Entry.objects.filter(wordnet=wordnet, key__in=keys).order_by("pk"):
            by_entry[entry.pk] = Namesake(entry)
            by_key[entry.key].append(by_entry[entry.pk])
    for entries in pieces(by_entry):
        senses = Sense.objects.filter(entry__in=entries)
        for key, synset, position in senses.values_list("entry", "synset", "position"):
            namesake = by_entry[key]
            namesake.synsets.add(synset)
            namesake.next_position = max(namesake.next_position, position + 1)
    return by_key


def own_entry(namesakes: list[Namesake], lexicon: int, lemma: str, pos: str) -> Namesake | None:
    """The word's entry in the base lexicon, since that must be complete without its extensions."""
    for known in namesakes:
        entry = known.entry
        same_word = spelling(entry.lemma) == spelling(lemma) and not classes_differ(entry.pos, pos)
        if same_word and entry.lexicon_id == lexicon:
            return known
    return None


def upward_links(synsets: Iterable[int]) -> dict[int, dict[int, str]]:
    """Each synset's parents, with the kind of the link."""
    parents: dict[int, dict[int, str]] = {key: {} for key in synsets}
    for keys in pieces(parents):
        links = Relation.objects.filter(source__in=keys, kind__in=UPWARD)
        for child, kind, parent in links.values_list("source", "kind", "target"):
            parents[child][parent] = kind
    return parents
