"""What a person does to a whole synset, each as one change. Their `reason` is its evidence."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.history.changes import Editor, changing
from wordnet_app.models import Change, Project, Synset
from wordnet_app.models.lexicon import Row
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.editing import additions, links, merging, passages, synsets
from wordnet_app.wordnet.editing.checks import clean_passage, gone

R = TypeVar("R", bound=Row)


@contextmanager
def by_hand(project: Project, user: User, action: str, reason: str = "") -> Iterator[Editor]:
    reason = clean_passage(reason)
    with changing(project, user, action, **({"reason": reason} if reason else {})) as editor:
        yield editor


def current(editor: Editor, model: type[R], key: Any) -> R:
    """A row as it is now that the project is locked."""
    if row := model.objects.filter(wordnet=editor.wordnet, pk=key).first():
        return row
    raise gone()


def describe(editor: Editor, sentence: str, **keys: int) -> None:
    shown = read_synsets(keys.values())
    lemmas = [lemma for synset in shown.values() for lemma in synset.lemmas]
    editor.describe(sentence % {role: shown[key].name for role, key in keys.items()}, *lemmas)


def add(
    project: Project,
    user: User,
    lemmas: Sequence[str],
    pos: str,
    gloss: str = "",
    parent: int | None = None,
    kind: str = "hypernym",
    reason: str = "",
) -> tuple[Change, Synset]:
    with by_hand(project, user, "synset:add", reason) as editor:
        above = current(editor, Synset, parent) if parent else None
        synset = additions.new_synset(editor, lemmas, pos, gloss, above, kind)
        if parent:
            describe(
                editor, _("Added “%(child)s” below “%(parent)s”"), child=synset.pk, parent=parent
            )
        else:
            describe(editor, _("Added “%(synset)s” as a top synset"), synset=synset.pk)
    return editor.change, synset


def move(
    project: Project,
    user: User,
    key: int,
    parent: int,
    away_from: int | None = None,
    kind: str = "",
    reason: str = "",
) -> Change:
    with by_hand(project, user, "synset:move", reason) as editor:
        synset = current(editor, Synset, key)
        old = current(editor, Synset, away_from) if away_from else None
        links.move(editor, synset, current(editor, Synset, parent), old, kind)
        describe(editor, _("Moved “%(child)s” below “%(parent)s”"), child=key, parent=parent)
    return editor.change


def merge(project: Project, user: User, key: int, into: int, reason: str = "") -> Change:
    with by_hand(project, user, "synset:merge", reason) as editor:
        old = current(editor, Synset, key)
        new = current(editor, Synset, into)
        describe(editor, _("Merged “%(old)s” into “%(new)s”"), old=key, new=into)
        merging.merge(editor, old, new)
    return editor.change


def delete(project: Project, user: User, key: int, reason: str = "") -> Change:
    with by_hand(project, user, "synset:delete", reason) as editor:
        synset = current(editor, Synset, key)
        describe(editor, _("Deleted the synset “%(synset)s”"), synset=key)
        synsets.delete_synset(editor, synset)
    return editor.change


def write_gloss(project: Project, user: User, key: int, gloss: str, replacing: str = "") -> Change:
    """`replacing` is the gloss that the writer saw."""
    with by_hand(project, user, "synset:gloss") as editor:
        synset = current(editor, Synset, key)
        if synset.gloss not in (replacing, clean_passage(gloss)):
            raise InputError(_("Someone has written a gloss meanwhile: %s") % synset.gloss)
        passages.set_gloss(editor, synset, gloss)
        describe(editor, _("Wrote a gloss for “%(synset)s”"), synset=key)
    return editor.change
