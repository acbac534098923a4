"""What comes of second opinions: the measure of agreement, and an owner's ruling."""

from collections import defaultdict
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from pipeline.agreement import krippendorff_alpha
from pipeline.errors import InputError
from pipeline.wordnet.graph import word_class
from wordnet_app.history.changes import Editor, changing
from wordnet_app.history.reverting import take_back
from wordnet_app.models import Candidate, Decision, Project
from wordnet_app.models.proposal import RelationKind
from wordnet_app.models.team import Opinion
from wordnet_app.review.choices import ACCEPT, REJECT, TOP, Choice, Outcome
from wordnet_app.review.deciding.verdicts import Decider
from wordnet_app.review.edits import SynsetRef
from wordnet_app.review.opinions.answers import answer_in, canonical, choice_for, relation_in
from wordnet_app.review.opinions.withdrawing import withdraw


class Agreement(NamedTuple):
    words: int
    share: float | None
    on_place: float | None  # Krippendorff's alpha
    on_kind: float | None  # of answer, whatever its synset


def agreement_in(project: Project) -> Agreement:
    pairs = list(project.opinions.values_list("first", "second"))
    share = sum(first == second for first, second in pairs) / len(pairs) if pairs else None
    kinds = [(relation_in(first), relation_in(second)) for first, second in pairs]
    return Agreement(len(pairs), share, krippendorff_alpha(pairs), krippendorff_alpha(kinds))


def settle(opinion: Opinion, owner: User, take_second: bool) -> None:
    """A ruling is one change, which only an owner can undo."""
    lemma = opinion.candidate.lemma
    with changing(opinion.project, owner, "opinion:settle") as editor:
        if not Opinion.objects.filter(pk=opinion.pk, disputed=True).exists():
            raise InputError(_("That has been settled already."))
        opinion.refresh_from_db()
        editor.update(opinion, disputed=False)
        if take_second:
            _decide_again(editor, opinion)
            editor.describe(_("Took the second answer on “%s”") % lemma, lemma)
        else:
            editor.describe(_("Kept the first answer on “%s”") % lemma, lemma)


def _decide_again(editor: Editor, opinion: Opinion) -> None:
    """The second was asked only for one place, so all else that was decided is decided again."""
    project, candidate = editor.project, opinion.candidate
    decisions = list(candidate.decisions.order_by("pk"))
    changes = project.changes.filter(pk__in={one.change_id for one in decisions}).order_by("-pk")
    others = Decision.objects.filter(change=OuterRef("pk")).exclude(candidate=candidate)
    alone = list(changes.exclude(Exists(others)))
    groups = _groups_after(candidate, decisions, opinion)
    take_back(editor, alone)
    for shared in changes.filter(Exists(others)):
        withdraw(editor, shared, candidate, undone=alone)
    decider = Decider(editor, Outcome(), in_bulk=False, describes=False)
    for group in groups:
        decider.apply(group)


def _groups_after(
    candidate: Candidate, decisions: list[Decision], opinion: Opinion
) -> list[list[Choice]]:
    """The choices that stand after the ruling: one group for each sense, and the rejections."""
    second = choice_for(candidate, opinion.second)
    senses = defaultdict(list)
    for decision in decisions:
        if decision.verdict == ACCEPT:
            senses[decision.synset_id].append(decision)
    groups = []
    if second.verdict == ACCEPT:
        for sense in senses.values():
            answers = {canonical(candidate, answer_in(one)): one for one in sense}
            if first := answers.get(canonical(candidate, opinion.first)):
                second = _with_what_was_typed(second, first)
            else:
                groups.append([_with_what_was_typed(_repeat(one), one) for one in sense])
    rejections = [
        _repeat(one)
        for one in decisions
        if one.verdict == REJECT and one.target and (one.relation, one.target) != second.place
    ]
    return [[second, *rejections], *groups]


def _repeat(decision: Decision) -> Choice:
    choice = Choice(decision.candidate, decision.verdict, decision.relation or TOP, decision.target)
    choice.operation = decision.operation
    choice.another_sense = True
    return choice


def _with_what_was_typed(choice: Choice, decision: Decision) -> Choice:
    choice.lemma, choice.gloss, choice.example = decision.lemma, decision.gloss, decision.example
    synset = decision.synset
    is_own = decision.relation != RelationKind.SYNONYM and not decision.candidate.synset_id
    if synset and is_own:
        # Earlier releases kept these in the synset alone, and the word class is kept nowhere else.
        sense = SynsetRef(synset).sense_of(choice.word)
        examples = [*(sense.examples if sense else []), *synset.examples]
        choice.gloss = choice.gloss or synset.gloss
        choice.example = choice.example or next((one["text"] for one in examples), "")
        choice.pos = word_class(synset.pos)
    return choice
