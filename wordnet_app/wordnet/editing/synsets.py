"""Making and deleting synsets."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.text.normalise import normalise
from pipeline.wordnet.hierarchy import ancestors
from pipeline.wordnet.records import PARTS_OF_SPEECH
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Synset
from wordnet_app.wordnet.editing import queue
from wordnet_app.wordnet.editing.checks import (
    AlreadyThere,
    below_instance,
    check_not_carried,
    check_own,
    check_pos,
    clean_lemma,
    names,
    spelling,
)
from wordnet_app.wordnet.editing.links import with_inverse
from wordnet_app.wordnet.editing.mentions import redirect_sense_relations, retire_sense
from wordnet_app.wordnet.editing.passages import rewritten
from wordnet_app.wordnet.editing.senses import create_sense
from wordnet_app.wordnet.hierarchy import links_above, links_below, parents_in


def new_synset(
    editor: Editor,
    lemmas: Sequence[str],
    pos: str,
    gloss: str = "",
    parent: Synset | None = None,
    kind: str = "hypernym",
    ili: str = "",
) -> Synset:
    """A synset of these words, as a kind or an instance of the parent if there is one."""
    lemmas = list({spelling(lemma): lemma for lemma in map(clean_lemma, lemmas or [""])}.values())
    definitions = rewritten([], [gloss])
    if pos not in PARTS_OF_SPEECH:
        raise InputError(_("Choose a part of speech."))
    if parent:
        _check_place(editor, lemmas, pos, parent)
    synset = editor.create(
        Synset(pos=pos, ili=ili, definitions=definitions, extra=dict(editor.provenance))
    )
    for lemma in lemmas:
        create_sense(editor, synset, lemma, pos)
    if parent:
        editor.create_all(with_inverse(editor, synset.pk, kind, parent.pk))
    return synset


def _check_place(editor: Editor, lemmas: list[str], pos: str, parent: Synset) -> None:
    """A new synset can close no cycle, so this spares the walk upwards."""
    check_own(editor, parent)
    check_pos(lemmas[0], pos, parent)
    editor.recall.foresee(lemmas, [parent.pk])
    if editor.recall.is_instance(parent.pk):
        raise below_instance(parent)
    for lemma in lemmas:
        for known in editor.recall.namesakes(lemma):
            if parent.pk in known.parents and normalise(known.entry.lemma) == normalise(lemma):
                message = _("“%(child)s” is below “%(parent)s” already.")
                raise AlreadyThere(message % (names(parent=parent) | {"child": lemma}))


def delete_synset(editor: Editor, synset: Synset) -> None:
    """Its children move up to its parents. A word that has no other sense goes with it."""
    check_own(editor, synset)
    check_not_carried(editor, synset)
    _lift_children(editor, synset)
    editor.delete_all(Relation.objects.filter(Q(source=synset) | Q(target=synset)))
    for sense in synset.senses.all():
        retire_sense(editor, sense)
    redirect_sense_relations(editor, synset.uid, "")
    queue.withdraw(editor, [synset.pk])
    editor.delete(synset)


def _lift_children(editor: Editor, synset: Synset) -> None:
    children = {link.source_id: link for link in links_below(synset.pk).exclude(source=synset)}
    links = [link for link in links_above([synset.pk, *children]) if link.parent != synset.pk]
    parents = parents_in(links)
    above = {parent: ancestors(parent, parents) | {parent} for parent in parents.get(synset.pk, ())}
    rows = []
    for child, old in children.items():
        reached = ancestors(child, parents)
        for parent in above:
            if parent not in reached and child not in above[parent]:
                lifted = with_inverse(editor, child, old.kind, parent)
                if old.origin == Relation.Origin.BORROWED:
                    lifted = [
                        Relation(
                            source_id=child, kind=old.kind, target_id=parent, origin=old.origin
                        )
                    ]
                rows += lifted
    editor.create_all(rows)
