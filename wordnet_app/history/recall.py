"""What the checks on a new word ask the database, remembered during a change for as long as it holds."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Model

from pipeline.text.normalise import search_key
from wordnet_app.db.pending import batches
from wordnet_app.models import Entry, Relation, Sense
from wordnet_app.models.lexicon import HYPERNYM_KINDS


@dataclass
class Namesake:
    entry: Entry
    next_position: int = 0
    synsets: set[int] = field(default_factory=set)
    parents: set[int] = field(default_factory=set)  # of those synsets


class Recall:
    def __init__(self, wordnet_id: int) -> None:
        self.wordnet_id = wordnet_id
        self.forget()

    def forget(self) -> None:
        self._words: dict[str, list[Namesake]] = {}
        self._links: dict[int, list[tuple[str, int]]] = {}  # upwards

    def foresee(self, lemmas: Iterable[str], synsets: Iterable[int] = ()) -> None:
        """Read in three queries what would take as many for each word and parent."""
        keys = set(map(search_key, lemmas)) - self._words.keys()
        found = {
            entry.pk: Namesake(entry)
            for batch in batches(keys)
            for entry in Entry.objects.filter(wordnet=self.wordnet_id, key__in=batch).order_by("pk")
        }
        for batch in batches(found):
            for key, synset, place in Sense.objects.filter(entry__in=batch).values_list(
                "entry", "synset", "position"
            ):
                found[key].synsets.add(synset)
                found[key].next_position = max(found[key].next_position, place + 1)
        self._read_links(
            {*synsets, *(synset for namesake in found.values() for synset in namesake.synsets)}
        )
        self._words |= {key: [] for key in keys}
        for namesake in found.values():
            namesake.parents = {
                parent for synset in namesake.synsets for _kind, parent in self._links[synset]
            }
            self._words[namesake.entry.key].append(namesake)

    def _read_links(self, synsets: set[int]) -> None:
        for batch in batches(synsets - self._links.keys()):
            links = Relation.objects.filter(source__in=batch, kind__in=HYPERNYM_KINDS)
            self._links |= {key: [] for key in batch}
            for child, kind, parent in links.values_list("source", "kind", "target"):
                self._links[child].append((kind, parent))

    def namesakes(self, lemma: str) -> list[Namesake]:
        """The entries that differ from a lemma in no more than case and accents, oldest first."""
        self.foresee([lemma])
        return self._words[search_key(lemma)]

    def is_instance(self, synset: int) -> bool:
        self._read_links({synset})
        return any(kind == "instance_hypernym" for kind, _parent in self._links[synset])

    def notice(self, row: Model, created: bool) -> None:
        """Forget whatever a write to this row may have made untrue."""
        if not isinstance(row, Entry | Sense | Relation):
            return
        if isinstance(row, Relation):
            if not created or (row.kind in HYPERNYM_KINDS and row.source_id in self._links):
                self.forget()
        elif created and (
            entry := row if isinstance(row, Entry) else row._state.fields_cache.get("entry")
        ):
            self._words.pop(entry.key, None)
        else:
            self.forget()
