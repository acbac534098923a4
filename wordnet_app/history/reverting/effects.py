"""What a change did to each row, all its steps taken together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.apps import apps
from django.db.models import Model

from wordnet_app.models import Change, Relation

Fields = dict[str, Any]
Name = tuple[type[Model], int | str]  # a row, by its key or by its id


@dataclass(slots=True)
class Effect:
    model: Any
    key: int
    before: Fields | None  # none for a row that was created
    after: Fields | None  # none for a row that was deleted

    @property
    def names(self) -> list[Name]:
        """Those by which others may refer to a row that was created or deleted."""
        uid = (self.before or self.after or {}).get("uid")
        return [(self.model, self.key), *([(Model, uid)] if uid else [])]

    @property
    def is_borrowed_link(self) -> bool:
        """Whether it made or removed one. Those follow from the links, and hold up no undo."""
        if self.model is not Relation or (self.before and self.after):
            return False
        return (self.before or self.after or {}).get("origin") == Relation.Origin.BORROWED

    def mentions(self, fields: Fields | None) -> Iterator[Name]:
        """The rows that these values of the row refer to."""
        if fields:
            yield from (
                (other, fields[name]) for name, other in _pointers(self.model) if fields.get(name)
            )
            if self.model._meta.model_name == "senserelation" and "target" in fields:
                yield Model, fields["target"]

    def overlaps(self, other: "Effect") -> bool:
        """For two effects on one row."""
        if self.before is None or self.after is None or other.before is None or other.after is None:
            return True
        return not self.after.keys().isdisjoint(other.after)


Effects = dict[tuple[type[Model], int], Effect]


def effects_of(change: Change) -> Effects:
    return effects_in(change.steps)


def effects_in(steps: Iterable[list[Any]]) -> Effects:
    effects: Effects = {}
    for name, key, before, after in steps:
        model = _model(name)
        if (earlier := effects.get((model, key))) is None:
            effects[model, key] = Effect(model, key, before, after)
            continue
        earlier.before = earlier.before and (before or {}) | earlier.before
        earlier.after = after and (earlier.after or {}) | after
    return {name: effect for name, effect in effects.items() if effect.before != effect.after}


def typed(model: type[Model], fields: Fields) -> Fields:
    """Values from the log as a row holds them, less any field that has been dropped since."""
    known = _fields(model)
    return {name: known[name].to_python(value) for name, value in fields.items() if name in known}


@cache
def _model(name: str) -> type[Model]:
    return apps.get_model("wordnet_app", name)


@cache
def _fields(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _pointers(model: type[Model]) -> list[tuple[str, Any]]:
    return [
        (name, field.related_model) for name, field in _fields(model).items() if field.is_relation
    ]
