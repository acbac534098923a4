"""How many of some concepts have words."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from wordnet_app.concepts.inventory import Listed
from wordnet_app.models import Project, Sense, Synset
from wordnet_app.wordnet.gaps import gaps_of


@dataclass
class Tally:
    worded: int = 0
    gaps: int = 0
    missing: int = 0

    @property
    def total(self) -> int:
        return self.worded + self.gaps + self.missing

    @property
    def share(self) -> float:
        return self.worded / self.total if self.total else 0


class Coverage:
    """The keys of the pivot's concepts that have words, and of those marked as gaps."""

    def __init__(self, project: Project) -> None:
        linked = Synset.objects.of(project.wordnet_id).filter(counterpart__isnull=False)
        with_words = linked.filter(pk__in=Sense.objects.of(project.wordnet_id).values("synset"))
        self.worded = set(with_words.values_list("counterpart", flat=True))
        self.gaps = set(gaps_of(project).values_list("counterpart", flat=True)) - self.worded

    def lacks(self, concept: Listed) -> bool:
        return concept.key not in self.worded and concept.key not in self.gaps

    def tally(self, concepts: Iterable[Listed]) -> Tally:
        keys = {concept.key for concept in concepts}
        worded, gaps = len(keys & self.worded), len(keys & self.gaps)
        return Tally(worded, gaps, len(keys) - worded - gaps)

    def by_field(self, concepts: Iterable[Listed]) -> dict[str, Tally]:
        fields = defaultdict(list)
        for concept in concepts:
            fields[concept.field].append(concept)
        return {field: self.tally(fields[field]) for field in sorted(fields, key=str.lower)}
