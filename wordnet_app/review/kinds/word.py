"""A word that the wordnet lacks, or one of its senses in a dictionary or a list."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from pipeline.questions import WordSubject
from pipeline.text.normalise import normalise, search_key
from wordnet_app.candidates.targets import synsets_of_words
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.models.proposal import WORD
from wordnet_app.review.kinds.concept import senses_used
from wordnet_app.review.kinds.placing import Placing, with_a_hypernym
from wordnet_app.review.touched import Touched


class NewWord(Placing):
    name = WORD
    subject = WordSubject
    label = _("New words")
    question = _("Where does this word belong?")
    template = "review/kinds/word.html"

    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        """Its word has a place. Which of a word's several senses that is, only a person can say."""
        several = {(one.key, one.pos) for one in candidates if one.sense}
        senses = synsets_of_words(project, [one.lemma for one in candidates])
        synsets = {key for keys in senses.values() for key in keys}
        placed = with_a_hypernym(synsets)
        for keys in pieces(synsets - placed):
            chosen = Decision.objects.filter(synset__in=keys)
            placed.update(chosen.values_list("synset", flat=True))
        return senses_used(project, candidates) | {
            one
            for one in candidates
            if (one.key, one.pos) not in several
            and not placed.isdisjoint(senses.get((normalise(one.lemma), one.pos), ()))
        }

    def lapsed(self, touched: Touched, acceptances: Sequence[Decision]) -> list[Decision]:
        return [
            one
            for one in acceptances
            if one.synset_id in touched.deleted
            or touched.has_left(search_key(one.lemma or one.candidate.lemma), one.synset_id)
        ]
