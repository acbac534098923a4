"""Which later changes stand on an earlier one, as the log tells it."""

from collections.abc import Iterable, Iterator

from django.db.models import Model, Q
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.history.reverting.effects import Effect, Effects, Name, effects_of
from wordnet_app.models import Candidate, Change, Decision, Proposal, Sense
from wordnet_app.models.lexicon import Row

MOST_NAMED = 3


class Blocked(InputError):
    """`changes` would have to be undone first, the newest first."""

    def __init__(self, reason: str, changes: Iterable[Change]) -> None:
        self.reason = reason
        acts = {change.part_of or change for change in changes}
        self.changes = sorted(acts, key=lambda change: -change.pk)
        named = "; ".join(change.summary for change in self.changes[:MOST_NAMED])
        more = "; …" * (len(self.changes) > MOST_NAMED)
        super().__init__(f"{reason} {_('Undo this first:')} {named}{more}" if named else reason)


def later_than(change: Change, leaving: Iterable[Change] = ()) -> Iterator[tuple[Change, Effects]]:
    """What has happened since, less the changes that were both made and undone since."""
    changes = change.project.changes.filter(
        Q(reverts=None) | Q(reverts__lt=change.pk), pk__gt=change.pk, reverted_by=None
    )
    changes = changes.exclude(pk__in=[one.pk for one in leaving]).order_by("pk")
    for later in changes.only("project", "summary", "steps", "part_of").iterator(500):
        effects = effects_of(later)
        del later.steps
        yield later, effects


def _counts(effect: Effect) -> bool:
    """Proposals come and go with runs, and a decision is only ever altered to follow its synset."""
    return effect.model is not Proposal and not (
        effect.model is Decision and effect.before and effect.after
    )


class Footprint:
    """The rows that a change made, altered and relied on."""

    def __init__(self, effects: Effects) -> None:
        self.effects = {name: effect for name, effect in effects.items() if _counts(effect)}
        self.created: set[Name] = set()
        self.needed: set[Name] = set()  # by the values that would come back
        self.decided: set[int] = set()  # candidates
        for effect in self.effects.values():
            if effect.is_borrowed_link:
                continue
            if effect.before is None:
                self.created.update(effect.names)
            elif effect.after and "uid" in effect.after:
                self.created.add((Model, effect.after["uid"]))
            self.needed.update(effect.mentions(effect.before))
            if effect.model is Candidate and "state" in (effect.after or ()):
                self.decided.add(effect.key)

    def bears(self, later: Effects) -> bool:
        for name, effect in later.items():
            if not _counts(effect) or effect.is_borrowed_link:
                continue
            if (own := self.effects.get(name)) and own.overlaps(effect):
                return True
            if not self.created.isdisjoint(
                [*effect.mentions(effect.before), *effect.mentions(effect.after)]
            ):
                return True
            if effect.after is None and not self.needed.isdisjoint(effect.names):
                return True
            if (
                effect.model is Decision
                and (effect.after or {}).get("candidate_id") in self.decided
            ):
                return True
        return False


def check_later_work(
    effects: Effects, later_work: Iterable[tuple[Change, Effects]]
) -> tuple[dict[int, Change], dict[int, Change]]:
    """Gives the later changes by the rows they wrote, and by the entries they took a sense from."""
    footprint, blocking = Footprint(effects), []
    writers: dict[int, Change] = {}
    emptiers: dict[int, Change] = {}
    for later, theirs in later_work:
        if footprint.bears(theirs):
            blocking.append(later)
        writers |= dict.fromkeys(rows_in(theirs), later)
        senses = (
            effect for effect in theirs.values() if effect.model is Sense and effect.after is None
        )
        emptiers |= {effect.before["entry_id"]: later for effect in senses if effect.before}
    if blocking:
        raise Blocked(_("Later work depends on this change."), blocking)
    return writers, emptiers


def rows_in(effects: Effects) -> Iterator[int]:
    """The keys of the wordnet's rows. No two of them share one, whatever their models."""
    return (key for model, key in effects if issubclass(model, Row))
