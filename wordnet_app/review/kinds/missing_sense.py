"""A known word whose uses or translations fit none of its senses."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from pipeline.audit.suspects import MISSING_SENSE
from pipeline.text.normalise import normalise
from wordnet_app.candidates.targets import synsets_of_words
from wordnet_app.models import Candidate, Project
from wordnet_app.review.kinds.suspecting import Suspecting
from wordnet_app.review.kinds.word import NewWord


class MissingSense(Suspecting, NewWord):
    name = MISSING_SENSE
    label = _("Missing senses")
    question = _("Does this word have another sense?")
    template = "review/kinds/missing_sense.html"
    takes_junk = False

    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        """It has more senses than when it was suspected."""
        senses = synsets_of_words(project, [one.lemma for one in candidates])
        return {
            one
            for one in candidates
            if "senses" in one.detail
            and len(set(senses.get((normalise(one.lemma), one.pos), ()))) > one.detail["senses"]
        }
