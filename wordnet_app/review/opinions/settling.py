"""What comes of second opinions: the measure of agreement, and an owner's ruling."""

from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from pipeline.agreement import krippendorff_alpha
from pipeline.errors import InputError
from wordnet_app.history.changes import changing, lock
from wordnet_app.history.reverting import revert
from wordnet_app.models import Project
from wordnet_app.models.proposal import RelationKind
from wordnet_app.models.team import Opinion
from wordnet_app.review.deciding import ACCEPT, decide
from wordnet_app.review.opinions.answers import choice_for, kind_of


class Agreement(NamedTuple):
    words: int
    share: float | None
    on_place: float | None  # Krippendorff's alpha
    on_kind: float | None  # of answer, whatever its synset


def agreement_in(project: Project) -> Agreement:
    pairs = list(project.opinions.values_list("first", "second"))
    share = sum(first == second for first, second in pairs) / len(pairs) if pairs else None
    kinds = [(kind_of(first), kind_of(second)) for first, second in pairs]
    return Agreement(len(pairs), share, krippendorff_alpha(pairs), krippendorff_alpha(kinds))


@transaction.atomic
def settle(opinion: Opinion, owner: User, take_second: bool) -> None:
    project, word = opinion.project, opinion.candidate
    lock(project)
    opinion.refresh_from_db()
    if not opinion.disputed:
        raise InputError(_("That has been settled already."))
    with changing(project, owner, "opinion:settle") as editor:
        editor.update(opinion, disputed=False)
        editor.describe(_("Settled the disagreement on “%s”") % word.lemma, word.lemma)
    if take_second:
        _decide_again(opinion, owner)


def _decide_again(opinion: Opinion, owner: User) -> None:
    """The first reviewer's spelling and gloss are kept, since the second was asked only for a place."""
    project, word = opinion.project, opinion.candidate
    changes = project.changes.filter(pk__in=word.decisions.values("change")).order_by("-pk")
    if project.decisions.filter(change__in=changes).exclude(candidate=word).exists():
        message = _(
            "“%s” was decided in a batch with other words. Move it in the wordnet, then leave it as it is here."
        )
        raise InputError(message % word.lemma)
    choice = choice_for(word, opinion.second)
    if choice.verdict == ACCEPT and (first := word.decisions.filter(synset__isnull=False).first()):
        choice.lemma = first.lemma
        if first.synset and first.relation != RelationKind.SYNONYM and not word.synset_id:
            choice.gloss = first.synset.gloss
    for change in changes:
        revert(change, owner)
    decide(project, owner, [choice])
