"""The relations of a synset and of senses, whichever end states them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Q

from pipeline.wordnet.relations import DOWNWARD, HIERARCHY, SENSE_INVERSES, SYNSET_INVERSES, UPWARD
from wordnet_app.models import Relation, Sense, SenseRelation, Synset
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets

MOST_OF_A_KIND = 20
MOST_ON_REQUEST = 1000


@dataclass
class Related:
    pk: int  # of the relation's row
    synset: SynsetSummary | None = None
    word: Sense | None = None  # with its entry, for a relation between senses
    outside: str = ""  # the id of something that is not in the wordnet
    borrowed: bool = False
    detail: str = ""  # what an "other" relation stands for


@dataclass
class Group:
    kind: str
    backwards: bool  # stated by the other end, in a kind that has no inverse
    count: int = 0
    items: list[Related] = field(default_factory=list)

    @property
    def more(self) -> int:
        return self.count - len(self.items)


def _as_seen(kind: str, outgoing: bool, inverses: dict[str, str]) -> tuple[str, bool]:
    return (kind, False) if outgoing else (inverses.get(kind, kind), kind not in inverses)


def synset_relations(synset: Synset, in_full: str = "") -> list[Group]:
    """All but its children, hypernyms first and the most numerous kinds last.

    The kind `in_full` is not cut short.
    """
    stated = Q(source=synset) & (~Q(kind__in=DOWNWARD) | Q(target=None))
    rows = Relation.objects.filter(stated | (Q(target=synset) & ~Q(kind__in=HIERARCHY)))
    found: dict[tuple[str, bool], dict[object, Relation]] = defaultdict(dict)
    for row in sorted(
        rows, key=lambda row: (row.source_id != synset.pk, row.kind not in UPWARD, row.pk)
    ):
        outgoing = row.source_id == synset.pk
        other = (
            (row.target_id if outgoing else row.source_id),
            row.outside,
            row.extra.get("dc:type", ""),
        )
        found[_as_seen(row.kind, outgoing, SYNSET_INVERSES)].setdefault(other, row)
    kept: dict[tuple[str, bool], list] = {
        how: list(others.items())[: MOST_ON_REQUEST if how[0] == in_full else MOST_OF_A_KIND]
        for how, others in found.items()
    }
    shown = read_synsets(other[0] for others in kept.values() for other, _row in others if other[0])
    return [
        Group(
            *how,
            len(found[how]),
            [
                Related(
                    row.pk,
                    shown.get(key),
                    None,
                    outside,
                    row.origin == Relation.Origin.BORROWED,
                    detail,
                )
                for (key, outside, detail), row in others
            ],
        )
        for how, others in sorted(
            kept.items(), key=lambda item: (item[0][0] not in UPWARD, len(found[item[0]]))
        )
    ]


def sense_relations(wordnet_id: int, senses: Sequence[Sense]) -> dict[int, list[Group]]:
    """By the key of the sense."""
    by_uid = {sense.uid: sense.pk for sense in senses}
    keys = {sense.pk for sense in senses}
    rows = SenseRelation.objects.select_related("source__entry").order_by("pk")
    outgoing = list(rows.filter(source__in=keys))
    incoming = list(rows.filter(wordnet=wordnet_id, target__in=by_uid))
    # An inverse spares the search for its sense.
    words = {row.source.uid: row.source for row in incoming}
    keys_by_uid = _look_up(wordnet_id, {row.target for row in outgoing} - words.keys(), words)
    shown = read_synsets([*keys_by_uid.values(), *(word.synset_id for word in words.values())])
    found: dict[int, dict[tuple[str, bool], dict[object, Related]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for row in outgoing:
        word = words.get(row.target)
        detail = row.extra.get("dc:type", "")
        synset = shown.get(word.synset_id if word else keys_by_uid.get(row.target, 0))
        related = Related(row.pk, synset, word, "" if synset else row.target, detail=detail)
        found[row.source_id][row.kind, False][row.target, detail] = related
    for row in incoming:
        how = _as_seen(row.kind, False, SENSE_INVERSES)
        detail = row.extra.get("dc:type", "")
        found[by_uid[row.target]][how].setdefault(
            (row.source.uid, detail),
            Related(row.pk, shown[row.source.synset_id], row.source, detail=detail),
        )
    return {
        key: [Group(*how, len(items), list(items.values())) for how, items in groups.items()]
        for key, groups in found.items()
    }


def _look_up(wordnet_id: int, uids: set[str], words: dict[str, Sense]) -> dict[str, int]:
    """Adds the senses with these ids to `words`, and gives the keys of the synsets."""
    synsets = dict(Synset.objects.filter(wordnet=wordnet_id, uid__in=uids).values_list("uid", "pk"))
    senses = (
        Sense.objects.of(wordnet_id).filter(uid__in=uids - synsets.keys()).select_related("entry")
    )
    words |= {sense.uid: sense for sense in senses}
    return synsets
