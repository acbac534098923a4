"""A synset that fits another hypernym much better than its own."""

from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from pipeline.audit.suspects import MISPLACED
from pipeline.errors import InputError
from pipeline.questions import LinkSubject
from pipeline.wordnet.relations import UPWARD
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Candidate, Decision, Project, Relation
from wordnet_app.models.proposal import Operation
from wordnet_app.review.choices import Choice
from wordnet_app.review.edits import Edit, Move, SynsetRef
from wordnet_app.review.kinds.suspecting import Suspecting, only
from wordnet_app.review.lookup import Lookup


class Misplaced(Suspecting):
    name = MISPLACED
    subject = LinkSubject
    label = _("Misplaced synsets")
    question = _("Does it belong elsewhere?")
    template = "review/kinds/misplaced.html"
    relations = ("hypernym", "instance_hypernym")
    operations = (Operation.REPLACE,)

    def validate(self, choice: Choice, lookup: Lookup) -> None:
        super().validate(choice, lookup)
        if not choice.aim.is_own:
            raise InputError(gettext("It can move only below a synset that the wordnet has."))

    def plan(self, lookup: Lookup, choices: Sequence[Choice], earlier: Sequence[Decision]) -> Edit:
        choice = only(choices)
        candidate, parent = choice.candidate, lookup.synset(choice.target)
        if self.resolved(lookup.project, [candidate]):
            raise InputError(gettext("“%s” has been moved already.") % candidate.lemma)
        if parent.pk == candidate.other_id:
            raise InputError(gettext("It is there already."))
        synset, target = SynsetRef(candidate.synset), SynsetRef(parent)
        return Edit([Move(synset, target, SynsetRef(candidate.other))], synset, target=target)

    def resolved(self, project: Project, candidates: Sequence[Candidate]) -> set[Candidate]:
        links: set[tuple[int, int]] = set()
        for keys in pieces(one.synset_id for one in candidates if one.synset_id):
            upward = Relation.objects.filter(source__in=keys, kind__in=UPWARD)
            links.update(upward.values_list("source", "target"))
        return {one for one in candidates if (one.synset_id, one.other_id) not in links}
