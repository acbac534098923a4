"""Why a place was proposed, in words."""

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
}


class Reason(NamedTuple):
    """A sentence in three parts, since its middle is in the wordnet's language."""

    before: str
    words: str
    after: str

    def __str__(self) -> str:
        return "".join(self)


def reasons_for(proposal: Proposal) -> list[Reason]:
    return [_reason(kind, words) for kind, words in proposal.reasons]


def _reason(kind: str, words: list[str]) -> Reason:
    before, slot, after = str(SENTENCES.get(kind, "{words}")).partition("{words}")
    return Reason(before, ", ".join(words) if slot else "", after)
