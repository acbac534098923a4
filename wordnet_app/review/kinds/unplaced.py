"""A synset that has no hypernym."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from pipeline.questions import SynsetSubject
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.models.proposal import UNPLACED_SYNSET
from wordnet_app.review.kinds.placing import Placing, with_a_hypernym
from wordnet_app.review.touched import Touched


class UnplacedSynset(Placing):
    name = UNPLACED_SYNSET
    subject = SynsetSubject
    label = _("Unplaced synsets")
    question = _("Where does this synset belong?")
    template = "review/kinds/unplaced.html"

    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        placed = with_a_hypernym(one.synset_id for one in candidates if one.synset_id)
        return {one for one in candidates if one.synset_id in placed}

    def lapsed(self, touched: Touched, acceptances: Sequence[Decision]) -> list[Decision]:
        """It has lost its last hypernym."""
        detached = touched.detached.intersection(one.candidate.synset_id for one in acceptances)
        orphans = detached - with_a_hypernym(detached)
        return [one for one in acceptances if one.target and one.candidate.synset_id in orphans]
