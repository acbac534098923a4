"""Walks through the stored hierarchy. All end, though an imported wordnet may hold cycles."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet

from pipeline.wordnet.relations import UPWARD
from pipeline.wordnet.rules import Hierarchy
from wordnet_app.db import bulk
from wordnet_app.db.keyed import rows_for
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Relation

IS_UPWARD = "kind IN ('hypernym', 'instance_hypernym') AND target_id IS NOT NULL"
# Given = in place of BETWEEN, PostgreSQL would hash the whole table to take a dozen steps.
ABOVE = f"""
    WITH RECURSIVE above(id, source, kind, target) AS (
        SELECT id, source_id, kind, target_id FROM wordnet_app_relation
        WHERE source_id IN ({{keys}}) AND {IS_UPWARD}
        UNION
        SELECT link.id, source_id, link.kind, target_id
        FROM above CROSS JOIN wordnet_app_relation AS link
        WHERE source_id BETWEEN above.target AND above.target AND link.{IS_UPWARD}
    )
    SELECT * FROM above ORDER BY id
"""
BELOW = f"""
    SELECT id,
        (SELECT count(*) FROM wordnet_app_relation WHERE target_id = parent.id AND {IS_UPWARD}),
        (SELECT {{join}}(CAST(source_id AS text), ' ') FROM (
            SELECT source_id FROM wordnet_app_relation
            WHERE target_id = parent.id AND {IS_UPWARD} LIMIT {{most:d}}
        ) AS few)
    FROM wordnet_app_synset AS parent WHERE id IN ({{keys}})
"""
POINT_OUTSIDE = """
    UPDATE wordnet_app_relation SET target_id = NULL, outside = %s WHERE target_id = %s
"""


class Link(NamedTuple):
    pk: int
    child: int
    kind: str
    parent: int


def links_above(keys: Iterable[int]) -> list[Link]:
    """Every link on a way up from these synsets, oldest first."""
    return [Link(*row) for row in rows_for(ABOVE, keys)]


def links_around(keys: Iterable[int]) -> list[Link]:
    """All that the hierarchy's rules ask about these synsets: the links above, and some below.

    A child with one parent can break a rule only by hanging below an instance, and then one such
    child is proof enough. The others come with all the links above them.
    """
    keys = list(keys)
    others = Relation.objects.filter(source=OuterRef("source"), kind__in=UPWARD)
    has_other_parent = Exists(others.exclude(pk=OuterRef("pk")))
    children = [child for _count, few in some_children(keys, 1).values() for child in few]
    for piece in pieces(keys):
        below = Relation.objects.filter(has_other_parent, target__in=piece, kind__in=UPWARD)
        children += below.values_list("source", flat=True)
    return links_above([*keys, *children])


def hierarchy_of(links: Iterable[Link]) -> Hierarchy[int]:
    return Hierarchy((link.child, link.kind, link.parent) for link in links)


def parents_in(links: Iterable[Link]) -> dict[int, list[int]]:
    """In the form that pipeline.wordnet.hierarchy walks."""
    return hierarchy_of(links).parents


def ancestors(synset_id: int) -> set[int]:
    return {link.parent for link in links_above([synset_id])}


def some_children(keys: Iterable[int], most: int) -> dict[int, tuple[int, list[int]]]:
    """How many children each synset has, and a few of them."""
    join = "string_agg" if connection.vendor == "postgresql" else "group_concat"
    rows = rows_for(BELOW, keys, join=join, most=most)
    return {key: (count, [int(child) for child in (few or "").split()]) for key, count, few in rows}


def links_below(synset_id: int) -> QuerySet[Relation]:
    return Relation.objects.filter(target=synset_id, kind__in=UPWARD)


def point_outside(ids: Mapping[int, str]) -> None:
    """The links to these keys, which an import gave to no synset, lead to their ids instead."""
    bulk.execute_many(POINT_OUTSIDE, [(id, key) for key, id in ids.items()])
