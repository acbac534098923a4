"""What a person does to a synset's link, each as one change."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.models import Change, Project, Synset
from wordnet_app.wordnet import borrowed, pivoting
from wordnet_app.wordnet.editing.actions import by_hand, current, describe


def link(project: Project, user: User, key: int, concept: int, reason: str = "") -> Change:
    with by_hand(project, user, "synset:link", reason) as editor:
        row = Synset.objects.filter(pk=concept).first()
        if row is None:
            raise InputError(_("That is not a concept of the project's pivot."))
        pivoting.link_concept(editor, current(editor, Synset, key), row)
        describe(editor, _("Linked “%(synset)s” to “%(concept)s”"), synset=key, concept=concept)
    return editor.change


def unlink(project: Project, user: User, key: int, reason: str = "") -> Change:
    with by_hand(project, user, "synset:unlink", reason) as editor:
        pivoting.unlink_concept(editor, current(editor, Synset, key))
        describe(editor, _("Unlinked “%(synset)s” from its concept"), synset=key)
    return editor.change


def propose(project: Project, user: User, key: int, definition: str) -> Change:
    with by_hand(project, user, "synset:propose") as editor:
        pivoting.propose_concept(editor, current(editor, Synset, key), definition)
        describe(editor, _("Proposed “%(synset)s” as a new concept"), synset=key)
    return editor.change


def confirm_hypernyms(project: Project, user: User, key: int, parent: int | None = None) -> Change:
    with by_hand(project, user, "synset:confirm") as editor:
        borrowed.confirm(editor, current(editor, Synset, key), parent)
        describe(editor, _("Confirmed the borrowed hypernym of “%(synset)s”"), synset=key)
    return editor.change
