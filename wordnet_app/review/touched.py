"""What a change did to the wordnet's words and synsets, read from its steps."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pipeline.text.normalise import search_key
from pipeline.wordnet.relations import UPWARD
from wordnet_app.db.pieces import pieces
from wordnet_app.history.reverting.effects import Effect, effects_of
from wordnet_app.models import Change, Entry, Relation, Sense, Synset


class Touched:
    def __init__(self, change: Change) -> None:
        self.effects: dict[Any, list[Effect]] = defaultdict(list)
        for effect in effects_of(change).values():
            self.effects[effect.model].append(effect)
        # Altered in any way, or at either end of a relation that was.
        self.synsets = {effect.key for effect in self.effects[Synset]}
        self.deleted = {effect.key for effect in self.effects[Synset] if effect.after is None}
        # Those that lost their link to a concept, perhaps for another.
        self.unlinked = {
            one.key for one in self.effects[Synset] if (one.before or {}).get("concept")
        }
        # Those that lost a hypernym.
        self.detached: set[int] = set()
        # The lemmas that joined or left each synset.
        self.joined: dict[int, list[str]] = defaultdict(list)
        self.left: dict[int, list[str]] = defaultdict(list)
        # Each old spelling that the wordnet no longer has, with the new one.
        self.respelled: dict[str, str] = {}
        self._read_relations()
        self._read_senses()

    @property
    def gained_words(self) -> set[str]:
        """As search keys."""
        return _keys_of([*self.joined.values(), self.respelled.values()])

    @property
    def lost_words(self) -> set[str]:
        return _keys_of(self.left.values())

    def has_left(self, key: str, synset: int | None) -> bool:
        """Whether a word was taken out of a synset, with no other spelling in its place."""
        return key in _keys_of([self.left.get(synset or 0, ())]) and synset not in self.joined

    def _read_relations(self) -> None:
        for effect in self.effects[Relation]:
            for fields in effect.before or {}, effect.after or {}:
                self.synsets.update(filter(None, map(fields.get, ["source_id", "target_id"])))
            if effect.after is None and effect.before and effect.before["kind"] in UPWARD:
                self.detached.add(effect.before["source_id"])

    def _read_senses(self) -> None:
        lemmas, removed = self._read_entries()
        for effect in self.effects[Sense]:
            before, after = effect.before or {}, effect.after or {}
            lemma = lemmas.get(before.get("entry_id") or after.get("entry_id") or 0)
            self.synsets.update(filter(None, [before.get("synset_id"), after.get("synset_id")]))
            if lemma and not before:
                self.joined[after["synset_id"]].append(lemma)
            elif lemma and not after:
                self.left[before["synset_id"]].append(lemma)
        for synset, old in self.left.items():
            new = self.joined.get(synset, [])
            if len(old) == len(new) == 1 and old[0] in removed:
                self.respelled[old[0]] = new[0]

    def _read_entries(self) -> tuple[dict[int, str], set[str]]:
        """The lemma of each entry whose senses changed, and those that were deleted."""
        lemmas, removed = {}, set()
        for effect in self.effects[Entry]:
            old, new = (effect.before or {}).get("lemma"), (effect.after or {}).get("lemma")
            if old and new:
                self.respelled[old] = new
            elif old:
                removed.add(old)
            if lemma := new or old:
                lemmas[effect.key] = lemma
        senses = [effect.before or effect.after or {} for effect in self.effects[Sense]]
        for keys in pieces(
            {one["entry_id"] for one in senses if "entry_id" in one} - lemmas.keys()
        ):
            lemmas.update(Entry.objects.filter(pk__in=keys).values_list("pk", "lemma"))
        return lemmas, removed


def _keys_of(lists: Iterable[Iterable[str]]) -> set[str]:
    return {search_key(lemma) for lemmas in lists for lemma in lemmas}
