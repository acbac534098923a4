"""The pivot's concepts, commonest first, each with its field."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count

from pipeline.allocation import bulk_allocation
from pipeline.wordnet import records
from pipeline.wordnet.graph import tagged_count, word_class
from pipeline.wordnet.linking import Concept, concept_of, find_concepts
from wordnet_app.models import Project, Relation, Sense, Synset
from wordnet_app.wordnet.pivoting import version_of

# As many as Princeton's list of core concepts has.
COMMONEST = 5000


class Listed(NamedTuple):
    key: int
    names: Concept
    # Its lexicographer's file, such as noun.animal, or else its part of speech.
    field: str


@dataclass(frozen=True)
class Inventory:
    # By their uses in tagged text, where the pivot counts those, and then by their relations.
    concepts: list[Listed]

    @cached_property
    def by_id(self) -> dict[str, Listed]:
        return {concept.names.id: concept for concept in self.concepts}

    def find(self, wanted: list[Concept]) -> list[Listed | None]:
        """Each by its ILI, its offset or its id."""
        links = {str(number): concept for number, concept in enumerate(wanted)}
        ids = find_concepts(links, (concept.names for concept in self.concepts))
        return [self.by_id.get(ids.get(number, link.id)) for number, link in links.items()]


def inventory_of(project: Project) -> Inventory:
    assert project.pivot_id
    return _inventory(project.key, project.pivot_id)


@lru_cache(maxsize=2)
def _inventory(project: UUID, pivot: int) -> Inventory:
    """A pivot never changes."""
    uses: Counter[int] = Counter()
    counted = Sense.objects.of(pivot).filter(extra__has_key="Count")
    for synset, extra in counted.values_list("synset", "extra"):
        uses[synset] += tagged_count(extra)
    links = Relation.objects.of(pivot).values_list("source").annotate(Count("pk")).order_by()
    relations = Counter(dict(links))

    version = version_of(pivot)
    concepts = []
    rows = Synset.objects.of(pivot).order_by("pk").values_list("pk", "uid", "pos", "ili", "extra")
    with bulk_allocation():
        for key, id, pos, ili, extra in rows:
            names = concept_of(records.Synset(id, pos, ili, extra=extra), version)
            field = extra.get("lexfile") or extra.get("dc:subject") or word_class(pos)
            concepts.append(Listed(key, names, str(field)))
    concepts.sort(key=lambda concept: (-uses[concept.key], -relations[concept.key]))
    return Inventory(concepts)
