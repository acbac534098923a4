"""Why a place was proposed, in words."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from wordnet_app.models import Proposal

SENTENCES = {
    "similar": _("used like {words}"),
    "similar_member": _("used like {words}"),
    "similar_below": _("used like {words}, below it"),
    "similar_overall": _("used like its words and its gloss"),
    "ends_in": _("ends in {words}"),
    "begins_with": _("begins with {words}"),
    "spelled_like": _("spelled like {words}"),
    "built_on": _("is part of {words}"),
    "in_gloss": _("its gloss uses the word"),
    "in_gloss_below": _("in the gloss of {words}"),
    "own_gloss": _("the word’s gloss names {words}"),
    "derived_alike": _("derived like {words}"),
    "used_with": _("used beside {words}"),
    "listed_with": _("listed with {words}"),
    "pattern": _("“{words}”"),
    "pattern_hypernym": _("the text calls it a kind of {words}"),
    "pattern_hyponym": _("the text gives {words} as a kind of it"),
    "translation": _("translates as {words}"),
    "defined_as": _("its definition names {words}"),
    "encoded_like": _("near {words} in meaning"),
    "placed_near": _("used like {words}, placed nearby"),
    # Why an audit suspects something.
    "other_sense": _("it fits another sense of {words} better"),
    "names_another": _("its gloss names {words}, and not its hypernym"),
    "unlike_sisters": _("it is unlike its sisters, such as {words}"),
    "fits_elsewhere": _("its words and its gloss fit better elsewhere"),
    "unexplained_uses": _("the text uses it in a way that fits none of its senses"),
    "unexplained_translation": _("it translates as {words}, which fits none of its senses"),
    "same_concept": _("both stand for one concept of the pivot"),
    "same_gloss": _("the same gloss"),
    "like_gloss": _("nearly the same gloss"),
    "same_words": _("both have {words}"),
    "same_hypernym": _("the same hypernym"),
    "other_translations": _("the dictionary translates it as {words}"),
    "far_in_meaning": _("the encoder finds it far from this concept"),
}


class Reason(NamedTuple):
    """A sentence in three parts, since its middle is in the wordnet's language."""

    before: str
    words: str
    after: str

    def __str__(self) -> str:
        return "".join(self)


def reasons_for(proposal: Proposal) -> list[Reason]:
    return worded(proposal.reasons)


def worded(stored: Iterable[tuple[str, list[str]]]) -> list[Reason]:
    return [_reason(kind, words) for kind, words in stored]


def _reason(kind: str, words: list[str]) -> Reason:
    before, slot, after = str(SENTENCES.get(kind, "{words}")).partition("{words}")
    return Reason(before, ", ".join(words) if slot else "", after)
