"""What a new synset takes from its sisters, such as the lexicographer file."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models.fields.json import KeyTextTransform

from pipeline.entries.relations import INHERITED_ATTRIBUTES, shared_by
from pipeline.wordnet.relations import UPWARD
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Relation, Synset

Attributes = dict[str, str]


def inherited_below(parents: Iterable[int]) -> dict[int, Attributes]:
    """What all the children of each parent have. A first child has what its parent has.

    A child with none of these attributes was added without care for them, and has no say.
    """
    inherited: dict[int, Attributes] = {}
    for keys in pieces(parents):
        links = Relation.objects.filter(target__in=keys, kind__in=UPWARD)
        children = defaultdict(list)
        for parent, *values in links.values_list("target", *_columns("source__")).distinct():
            if stated := _stated(values):
                children[parent].append(stated.items())
        inherited |= {parent: dict(shared_by(sisters)) for parent, sisters in children.items()}
        childless = Synset.objects.filter(pk__in=set(keys) - children.keys())
        for parent, *values in childless.values_list("pk", *_columns()):
            inherited[parent] = _stated(values)
    return inherited


def _columns(path: str = "") -> list[KeyTextTransform]:
    return [KeyTextTransform(name, f"{path}extra") for name in INHERITED_ATTRIBUTES]


def _stated(values: list[str | None]) -> Attributes:
    return {name: value for name, value in zip(INHERITED_ATTRIBUTES, values, strict=True) if value}
