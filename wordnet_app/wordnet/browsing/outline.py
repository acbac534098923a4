"""What only a scan of a whole wordnet tells. A process scans once, then follows the change log."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from uuid import UUID

from django.db.models import Exists, Max, OuterRef, QuerySet

from pipeline.wordnet.graph import word_class
from pipeline.wordnet.relations import UPWARD
from wordnet_app.db.extensions import added_glosses
from wordnet_app.db.pieces import pieces
from wordnet_app.db.reading import snapshot
from wordnet_app.models import Project, Relation, Sense, Synset
from wordnet_app.models.lexicon import NUMBER_BITS

USUAL_ORDER = {"n": 0, "v": 1, "a": 2, "r": 3}
MOST_CHANGES_FOLLOWED = 500  # past this, a scan is quicker


@dataclass(frozen=True)
class Outline:
    revision: int
    last_change: int
    synsets: int
    senses: int
    tops: dict[int, tuple[str, bool]]  # each with its part of speech, and whether it has children
    glossless: frozenset[int]

    @cached_property
    def tops_by_pos(self) -> dict[str, list[int]]:
        """Those that head a hierarchy come before those that stand alone."""
        grouped = defaultdict(list)
        for key in sorted(self.tops, key=lambda key: (not self.tops[key][1], key)):
            grouped[self.tops[key][0]].append(key)
        return dict(grouped)

    @property
    def classes(self) -> list[str]:
        """The parts of speech that have top synsets."""
        return sorted(
            self.tops_by_pos, key=lambda pos: (USUAL_ORDER.get(pos, len(USUAL_ORDER)), pos)
        )

    @cached_property
    def newest_glossless(self) -> list[int]:
        return sorted(self.glossless, reverse=True)


@lru_cache(maxsize=32)
def _latest(project: UUID) -> list[Outline]:
    """Holds the project's latest outline, once there is one."""
    return []


def outline_of(project: Project) -> Outline:
    latest = _latest(project.key)
    with snapshot():
        project.refresh_from_db(fields=["revision"])
        outline = _followed(project, latest[0]) if latest else _scanned(project)
    latest[:] = [outline]
    return outline


def _scanned(project: Project) -> Outline:
    current = Project.objects.values_list("wordnet", flat=True).get(pk=project.pk)
    synsets = Synset.objects.of(current)
    return Outline(
        revision=project.revision,
        last_change=project.changes.aggregate(last=Max("pk", default=0))["last"],
        synsets=synsets.count(),
        senses=Sense.objects.of(current).count(),
        tops=_tops(synsets),
        glossless=frozenset(_glossless(synsets, current)),
    )


def _followed(project: Project, old: Outline) -> Outline:
    if not (revisions := project.revision - old.revision):
        return old
    changes = project.changes.filter(pk__gt=old.last_change, edits_wordnet=True).order_by("pk")
    # An import or a new pivot makes a revision that is not in the log.
    if revisions > MOST_CHANGES_FOLLOWED or revisions != changes.count():
        return _scanned(project)
    rows = changes.values_list("pk", "synsets_gained", "senses_gained", "steps")
    keys, synsets, senses, steps = zip(*rows, strict=True)
    touched = {
        key
        for some in steps
        for key in _synsets_in(some)
        if key >> NUMBER_BITS == project.wordnet_id
    }
    tops = {key: top for key, top in old.tops.items() if key not in touched}
    glossless = old.glossless - touched
    for piece in pieces(touched):
        tops |= _tops(Synset.objects.filter(pk__in=piece))
        glossless = glossless.union(
            _glossless(Synset.objects.filter(pk__in=piece), project.wordnet_id)
        )
    sizes = {"synsets": old.synsets + sum(synsets), "senses": old.senses + sum(senses)}
    return Outline(project.revision, keys[-1], tops=tops, glossless=glossless, **sizes)


def _synsets_in(steps: list) -> Iterable[int]:
    for model, key, before, after in steps:
        if model == "synset":
            yield key
        elif model == "relation":
            ends = (
                (fields or {}).get(end)
                for fields in (before, after)
                for end in ("source_id", "target_id")
            )
            yield from filter(None, ends)


def _tops(synsets: QuerySet) -> dict[int, tuple[str, bool]]:
    links = Relation.objects.filter(kind__in=UPWARD).exclude(target=None)
    tops = synsets.filter(~Exists(links.filter(source=OuterRef("pk"))))
    rows = tops.values_list("pk", "pos", Exists(links.filter(target=OuterRef("pk"))))
    return {key: (word_class(pos), heads) for key, pos, heads in rows}


@lru_cache(maxsize=8)
def pivot_outline(project: UUID, pivot: int) -> Outline:
    """Only its tops. A pivot never changes."""
    return Outline(0, 0, 0, 0, _tops(Synset.objects.of(pivot)), frozenset())


def _glossless(synsets: QuerySet, wordnet: int) -> Iterable[int]:
    added = added_glosses(wordnet)
    rows = synsets.filter(definitions=[]).values_list("pk", "uid")
    return (key for key, id in rows if id not in added)
