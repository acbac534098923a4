"""Edits of the link between a synset and its concept.

`Synset.concept` is the link. `Synset.counterpart` is that concept's row in the present pivot.
"""

from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.wordnet import records
from pipeline.wordnet.borrowing import NO_ILI, UNLINKED, offset_in
from pipeline.wordnet.checks import defines_an_ili
from pipeline.wordnet.linking import Concept, concept_of
from pipeline.wordnet.offsets import LANDMARKS, princeton_version
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import Editor
from wordnet_app.models import Lexicon, Synset
from wordnet_app.wordnet import borrowed
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.editing.checks import (
    AlreadyThere,
    check_own,
    check_same_pos,
    clean_passage,
    names,
)

# The dc:source of what a review makes.
SOURCE = "lexreview"
UNLEXICALISED = {"lexicalized": "false"}


def counterparts(wordnet_id: int, concepts: Iterable[int]) -> dict[int, Synset]:
    """The wordnet's own synsets for those of these pivot synsets that it has."""
    found = {}
    for keys in pieces(concepts):
        named = Synset.objects.filter(pk__in=keys).exclude(ili__in=NO_ILI)
        by_ili = dict(named.values_list("ili", "pk"))
        same = Q(counterpart__in=keys) | (Q(wordnet=wordnet_id, ili__in=by_ili) & ~Q(ili=""))
        for synset in Synset.objects.filter(same).order_by("-pk"):
            found[by_ili.get(synset.ili) or synset.counterpart_id] = synset
    return found


def version_of(pivot_id: int) -> str:
    """The version of Princeton's WordNet that a pivot's offsets are of."""
    lexicon = Lexicon.objects.filter(wordnet=pivot_id).earliest("pk")
    landmarks = Synset.objects.filter(wordnet=pivot_id, ili__in=LANDMARKS).exclude(ili="")
    return princeton_version(
        records.Lexicon(lexicon.uid, lexicon.label, lexicon.language, extra=lexicon.extra),
        [records.Synset(row.uid, row.pos, row.ili) for row in landmarks],
    )


def names_of(concept: Synset) -> Concept:
    record = records.Synset(concept.uid, concept.pos, concept.ili, extra=concept.extra)
    return concept_of(record, version_of(concept.wordnet_id), read_synset(concept.pk).label)


def new_gap(editor: Editor, concept: Synset) -> Synset:
    """The counterpart of a concept for which the language has no word, or none yet."""
    gap = editor.create(Synset(pos=concept.pos, extra=editor.provenance | UNLEXICALISED))
    take_over(editor, gap, concept)
    return gap


def take_over(editor: Editor, synset: Synset, concept: Synset) -> None:
    """Link a synset that has no link. It takes the concept's ILI, and its place."""
    link = names_of(concept)
    editor.update(synset, concept=link.stored(), counterpart=concept, ili=link.ili or synset.ili)
    borrowed.take_place(editor, synset)


def link_concept(editor: Editor, synset: Synset, concept: Synset) -> None:
    """Link a synset, in place of any link that it has."""
    check_own(editor, synset)
    editor.project.refresh_from_db(fields=["pivot"])
    if concept.wordnet_id != editor.project.pivot_id:
        raise InputError(_("That is not a concept of the project's pivot."))
    check_same_pos(synset, concept)
    holder = counterparts(editor.wordnet.pk, [concept.pk]).get(concept.pk)
    if synset.counterpart_id == concept.pk:
        raise AlreadyThere(_("It is linked to that concept already."))
    if holder and holder != synset:
        message = _("“%(holder)s” is linked to “%(concept)s” already. Merge the two, or unlink it.")
        raise InputError(message % names(holder=holder, concept=concept))
    _forget_link(editor, synset)
    take_over(editor, synset, concept)


def is_linked(synset: Synset) -> bool:
    if synset.ili not in NO_ILI or synset.concept:
        return True
    identifier = str(synset.extra.get("dc:identifier", ""))
    stated = identifier != UNLINKED and offset_in(f"{identifier} {synset.uid}")
    return synset.concept is None and bool(stated)


def unlink_concept(editor: Editor, synset: Synset) -> None:
    """This also withdraws a proposal to CILI."""
    check_own(editor, synset)
    if not is_linked(synset) and not synset.ili:
        raise AlreadyThere(_("It is linked to no concept."))
    _forget_link(editor, synset)


def _forget_link(editor: Editor, synset: Synset) -> None:
    extra = {name: value for name, value in synset.extra.items() if name != "ILIDefinition"}
    editor.update(synset, concept={}, counterpart=None, ili="", extra=extra)
    borrowed.leave_place(editor, synset)


def propose_concept(editor: Editor, synset: Synset, definition: str) -> None:
    """Ask the Collaborative Interlingual Index for a new concept, defined in English."""
    check_own(editor, synset)
    if is_linked(synset):
        raise InputError(_("It is linked to a concept that exists already. Unlink it first."))
    definition = clean_passage(definition)
    if not defines_an_ili(definition):
        raise InputError(_("CILI needs a definition of at least 20 characters or five words."))
    editor.update(synset, ili="in", extra=synset.extra | {"ILIDefinition": {"text": definition}})
