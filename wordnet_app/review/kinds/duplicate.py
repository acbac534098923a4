"""Two synsets that say the same. An answer names the one that stays."""

from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pipeline.audit.suspects import DUPLICATE, KEEP
from pipeline.errors import InputError
from pipeline.questions import LinkSubject
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.models.proposal import Operation
from wordnet_app.review.choices import Choice
from wordnet_app.review.edits import Edit, Merge, SynsetRef
from wordnet_app.review.kinds.suspecting import Suspecting, only
from wordnet_app.review.lookup import Lookup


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

    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        return {one for one in candidates if len({one.synset_id, one.other_id} - {None}) < 2}
