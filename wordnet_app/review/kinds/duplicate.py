"""Two synsets that say the same. An answer names the one that stays."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pipeline.audit.suspects import DUPLICATE, KEEP
from pipeline.errors import InputError
from pipeline.questions import LinkSubject
from wordnet_app.models import Candidate, Decision, Project, Sense, Synset
from wordnet_app.models.proposal import Operation
from wordnet_app.review.choices import Choice
from wordnet_app.review.edits import Edit, Merge, SynsetRef
from wordnet_app.review.kinds.suspecting import Suspecting, only
from wordnet_app.review.lookup import Lookup

if TYPE_CHECKING:
    from wordnet_app.review.cards import Card

EXAMPLES = 3


class Duplicate(Suspecting):
    name = DUPLICATE
    subject = LinkSubject
    label = _("Duplicates")
    question = _("Do these two say the same?")
    acceptance = _("merged")
    dismissed = _("“%(word)s” is no duplicate")
    template = "review/kinds/duplicate.html"
    relations = (KEEP,)
    operations = (Operation.REPLACE,)

    def plan(self, lookup: Lookup, choices: Sequence[Choice], earlier: Sequence[Decision]) -> Edit:
        choice = only(choices)
        candidate, kept = choice.candidate, lookup.synset(choice.target)
        if self.resolved(lookup.project, [candidate]):
            raise InputError(gettext("One of the two has been merged or deleted."))
        if kept.pk not in (candidate.synset_id, candidate.other_id):
            raise InputError(gettext("Choose which of the two synsets is to stay."))
        merged = candidate.other if kept.pk == candidate.synset_id else candidate.synset
        heir = SynsetRef(kept)
        return Edit([Merge(SynsetRef(merged), heir)], heir)

    def context(self, project: Project, card: "Card", query: QueryDict) -> dict[str, Any]:
        context = super().context(project, card, query)
        both = [context[name] for name in ("suspect", "other") if context[name]]
        return context | {"twins": [(synset, _examples_of(synset.pk)) for synset in both]}

    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        return {one for one in candidates if len({one.synset_id, one.other_id} - {None}) < 2}


def _examples_of(key: int) -> list[str]:
    """They often tell apart what the glosses do not."""
    own = Synset.objects.filter(pk=key).values_list("examples", flat=True)
    of_senses = Sense.objects.filter(synset=key).values_list("examples", flat=True)
    return [example["text"] for examples in (*own, *of_senses) for example in examples][:EXAMPLES]
