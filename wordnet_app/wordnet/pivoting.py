"""A concept taken over from the pivot keeps its interlingual id and its place."""

from collections.abc import Iterable
from contextlib import suppress

from django.db.models import Q

from pipeline.errors import InputError
from pipeline.wordnet.hierarchy import nearest
from wordnet_app.db.batches import batches
from wordnet_app.db.hierarchy import links_above, parents_in
from wordnet_app.history.changes import Editor
from wordnet_app.models import Relation, Synset
from wordnet_app.models.lexicon import HYPERNYM_KINDS
from wordnet_app.wordnet import editing

NO_ILI = ("", "in")
# The dc:source of what a review makes.
SOURCE = "lexreview"
UNLEXICALISED = {"lexicalized": "false"}


def counterparts(wordnet_id: int, lent: Iterable[int]) -> dict[int, Synset]:
    """The wordnet's own synsets for those of these pivot synsets that it has."""
    found = {}
    for keys in batches(lent):
        by_ili = dict(
            Synset.objects.filter(pk__in=keys).exclude(ili__in=NO_ILI).values_list("ili", "pk")
        )
        same = Q(counterpart__in=keys) | (Q(wordnet=wordnet_id, ili__in=by_ili) & ~Q(ili=""))
        for synset in Synset.objects.filter(same).order_by("-pk"):
            found[by_ili.get(synset.ili) or synset.counterpart_id] = synset
    return found


def new_gap(editor: Editor, lent: Synset) -> Synset:
    """The counterpart of a concept for which the language has no word, or none yet."""
    gap = editor.create(Synset(pos=lent.pos, extra=editor.provenance | UNLEXICALISED))
    take_over(editor, gap, lent)
    return gap


def take_over(editor: Editor, synset: Synset, lent: Synset) -> None:
    """Make a synset the counterpart of the pivot's, between its nearest ancestors and descendants in the wordnet."""
    editor.update(synset, counterpart=lent, ili=synset.ili if lent.ili in NO_ILI else lent.ili)
    links = links_above([lent.pk])
    ours = counterparts(editor.wordnet.pk, {link.parent for link in links})
    kind = next((link.kind for link in links if link.child == lent.pk), "hypernym")
    for parent in nearest(lent.pk, parents_in(links), ours):
        _link_if_sound(editor, synset, kind, ours[parent])
    for child, kind in _nearest_below(editor.wordnet.pk, lent.pk):
        # Where people have chosen another parent, theirs stands.
        parents = set(
            child.relations.filter(kind__in=HYPERNYM_KINDS).values_list("target", flat=True)
        )
        if parents <= {above.pk for above in ours.values()}:
            _link_if_sound(editor, child, kind, synset)


def _nearest_below(wordnet_id: int, top: int) -> list[tuple[Synset, str]]:
    found, level, seen = [], {top}, {top}
    while level:
        links = Relation.objects.filter(kind__in=HYPERNYM_KINDS).values_list("source", "kind")
        kinds = {
            key: kind
            for keys in batches(level)
            for key, kind in links.filter(target__in=keys)
            if key not in seen
        }
        ours = counterparts(wordnet_id, kinds)
        found += [(synset, kinds[key]) for key, synset in ours.items()]
        level = kinds.keys() - ours.keys()
        seen |= kinds.keys()
    return found


def _link_if_sound(editor: Editor, child: Synset, kind: str, parent: Synset) -> None:
    with suppress(InputError):
        editing.link(editor, child, kind, parent)
