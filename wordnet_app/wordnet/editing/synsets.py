"""Deleting a synset."""

from django.db.models import Q

from pipeline.wordnet.hierarchy import ancestors
from wordnet_app.db.hierarchy import links_above, links_below, parents_in
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Synset
from wordnet_app.wordnet.editing.checks import (
    check_not_carried,
    check_own,
)
from wordnet_app.wordnet.editing.links import with_inverse
from wordnet_app.wordnet.editing.mentions import redirect_sense_relations, retire_sense


def delete_synset(editor: Editor, synset: Synset) -> None:
    """Its children move up to its parents. A word that has no other sense goes with it."""
    check_own(editor, synset)
    check_not_carried(editor, synset)
    _lift_children(editor, synset)
    editor.delete_all(Relation.objects.filter(Q(source=synset) | Q(target=synset)))
    for sense in synset.senses.all():
        retire_sense(editor, sense)
    redirect_sense_relations(editor, synset.uid, "")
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
