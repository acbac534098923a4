"""A long change that must be written whole is worked out first, while others go on deciding.

Their changes then come before it in the log, although it was worked out without them. That is
sound by the rules that let a change be undone beneath later work. Where it is not, it starts over.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from wordnet_app.db.pieces import pieces
from wordnet_app.db.reading import snapshot
from wordnet_app.history.changes import Editor, Step, changing, lock
from wordnet_app.history.reverting.conflicts import Blocked, check_later_work, rows_in
from wordnet_app.history.reverting.effects import Effects, effects_in, effects_of
from wordnet_app.history.reverting.soundness import check_nothing_dangles, check_sound
from wordnet_app.models import Candidate, Change, Decision, Project
from wordnet_app.models.lexicon import Row

T = TypeVar("T")
ATTEMPTS = 3  # before others are made to wait


class Overtaken(Exception):
    """Somebody has changed what the work relied on."""


def until_undisturbed(project: Project, work: Callable[[], T]) -> T:
    for _attempt in range(ATTEMPTS):
        with suppress(Overtaken):
            return work()
    with transaction.atomic():
        lock(project)
        return work()


class Meanwhile:
    """What others change from now on."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.changes: list[tuple[Change, Effects]] = []
        with snapshot():
            project.refresh_from_db(fields=["revision"])
            self.revision = project.revision
            self.last_seen = project.changes.aggregate(last=Max("pk", default=0))["last"]

    @contextmanager
    def changing(self, user: User | None, action: str) -> Iterator[Editor]:
        """A change of the work's own. Inside it, `changes` is complete."""
        with changing(self.project, user, action) as editor:
            self._catch_up(editor.change)
            yield editor
        self.revision = self.project.revision
        self.last_seen = editor.change.pk or self.last_seen

    def _catch_up(self, own: Change) -> None:
        for change in self.project.changes.filter(pk__gt=self.last_seen).order_by("pk"):
            if change != own:
                self.changes.append((change, effects_of(change)))
                self.last_seen = change.pk
                self.revision += change.edits_wordnet
        self.project.refresh_from_db(fields=["revision"])
        if self.project.revision != self.revision:  # an import or a pivot, whose rows no log has
            raise Overtaken

    def write(self, editor: Editor, steps: list[Step]) -> None:
        """Carry out steps that know nothing of `changes`."""
        if not (self.changes and steps):
            editor.carry_out(steps)
            return
        # Carrying them out is undoing their opposite.
        opposite = effects_in([name, key, after, before] for name, key, before, after in steps)
        claimed = set(_claims(opposite))
        if any(not claimed.isdisjoint(_claims(effects)) for _change, effects in self.changes):
            raise Overtaken
        try:
            _writers, emptiers = check_later_work(opposite, self.changes)
            editor.carry_out(steps)
            check_nothing_dangles(opposite, emptiers)
            check_sound(self._their_rows(), dict.fromkeys(rows_in(opposite), editor.change))
        except Blocked:
            raise Overtaken from None

    def _their_rows(self) -> dict[Any, list[Any]]:
        """A fault needs a row of each side, and theirs are the fewer."""
        keys: dict[Any, set[int]] = defaultdict(set)
        for _change, effects in self.changes:
            for model, key in effects:
                keys[model].add(key)
        rows: dict[Any, list[Any]] = defaultdict(list)
        for model in keys:
            for some in pieces(keys[model] if issubclass(model, Row) else ()):
                rows[model] += model.objects.filter(pk__in=some)
        return rows


def _claims(effects: Effects) -> Iterator[object]:
    """What only one side may touch: a row of the wordnet, a card, or the borrowed hierarchy."""
    yield from rows_in(effects)
    for effect in effects.values():
        fields = (effect.before or {}) | (effect.after or {})
        if effect.model is Decision and "candidate_id" in fields:
            yield Candidate, fields["candidate_id"]
        if effect.is_borrowed_link or fields.get("counterpart_id"):
            yield "borrowed"


class Draft:
    """One change, made in turns. All but the last are rolled back, and only their steps are kept.

    Writing those again takes a fraction of the time that working them out did.
    """

    def __init__(self, project: Project, user: User | None, action: str) -> None:
        self.user, self.action = user, action
        self.meanwhile = Meanwhile(project)
        self.steps: list[Step] = []
        self.words: set[str] = set()

    @contextmanager
    def turn(self) -> Iterator[Editor]:
        """With all that has been drafted. It is committed, unless it is put aside."""
        with self.meanwhile.changing(self.user, self.action) as editor:
            self.savepoint = transaction.savepoint()
            for _name, _key, before, after in self.steps:
                if before is None and "change_id" in after:
                    after |= {"change_id": editor.change.pk, "made": timezone.now()}
            self.meanwhile.write(editor, self.steps)
            self.meanwhile.changes.clear()
            editor.words |= self.words
            yield editor

    def put_aside(self, editor: Editor) -> None:
        self.words, self.steps = editor.words, []
        for effect in effects_of(editor.change).values():
            # The database may give such a key to somebody else's row.
            is_temporary = effect.before is None and not issubclass(effect.model, Row)
            key = -effect.key if is_temporary else effect.key
            self.steps.append([effect.model._meta.model_name, key, effect.before, effect.after])
        editor.change.steps = []
        transaction.savepoint_rollback(self.savepoint)
        editor.wordnet.save(update_fields=["next_number"])  # the drafted rows keep their numbers
