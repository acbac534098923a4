"""At the end of every change, bring what review holds into line with the wordnet.

It is part of the change, so undoing that brings it all back.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from wordnet_app.db import bulk, queues
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import Editor
from wordnet_app.models import Candidate, Decision, Proposal, Synset
from wordnet_app.models.team import Opinion
from wordnet_app.review import comments
from wordnet_app.review.choices import ACCEPT
from wordnet_app.review.kinds import KINDS
from wordnet_app.review.touched import Touched

State = Candidate.State


def follow(editor: Editor) -> None:
    touched = Touched(editor.change)
    _follow_ids(editor, touched)
    lapsed = _drop_lapsed(editor, touched)
    _withdraw(editor, touched.deleted)
    _set_states(editor, touched, lapsed)
    _end_disputes(editor, touched, lapsed)
    comments.follow_corrections(editor, touched.respelled)


def _follow_ids(editor: Editor, touched: Touched) -> None:
    """An update may change every id. This is not logged, since undoing it changes them back."""
    keys, ids = [], {}
    for effect in touched.effects[Synset]:
        if effect.before and effect.after and "uid" in effect.after:
            keys.append(effect.key)
            ids[effect.before["uid"]] = effect.after["uid"]
    if not ids:
        return
    queues.follow_ids(keys)

    decisions: list[Decision] = []
    for some in pieces(ids):
        decisions += editor.project.decisions.filter(target__in=some).only("target")
    for decision in decisions:
        decision.target = ids[decision.target]
    bulk.update(Decision, ["target"], decisions)

    def renamed(answer: str) -> str:
        return " ".join(ids.get(part, part) for part in answer.split(" "))

    opinions = list(editor.project.opinions.all())
    for opinion in opinions:
        opinion.first, opinion.second = renamed(opinion.first), renamed(opinion.second)
    bulk.update(Opinion, ["first", "second"], opinions)


def _drop_lapsed(editor: Editor, touched: Touched) -> set[int]:
    """Remove the acceptances whose work has been taken away. Gives their candidates."""
    by_kind = defaultdict(list)
    for keys in pieces({*touched.deleted, *touched.detached, *touched.unlinked, *touched.left}):
        earlier = Decision.objects.filter(synset__in=keys).exclude(change=editor.change)
        for decision in earlier.select_related("candidate"):
            by_kind[decision.candidate.kind].append(decision)
    lapsed = [one for kind, made in by_kind.items() for one in KINDS[kind].lapsed(touched, made)]
    editor.delete_all(lapsed)
    return {decision.candidate_id for decision in lapsed}


def _withdraw(editor: Editor, synsets: Iterable[int]) -> None:
    """Nothing stays proposed at, or for, synsets that are gone."""
    gone = {"state": State.GONE, "run": None, "position": None}
    for keys in pieces(synsets):
        editor.delete_all(Proposal.objects.filter(synset__in=keys))
        editor.update_all(Decision.objects.filter(synset__in=keys), synset=None)
        editor.update_all(Candidate.objects.filter(synset__in=keys), synset=None, **gone)
        editor.update_all(Candidate.objects.filter(other__in=keys), other=None, **gone)


def _set_states(editor: Editor, touched: Touched, lapsed: set[int]) -> None:
    """Where no acceptance stands, a card is open just while the wordnet raises its question."""
    by_kind = defaultdict(list)
    for candidate in _affected(editor, touched, lapsed):
        by_kind[candidate.kind].append(candidate)
    gained = touched.gained_words
    for kind, candidates in by_kind.items():
        undecided = _without_acceptance(candidates)
        if not undecided:
            continue
        resolved = KINDS[kind].resolved(editor.project, candidates)
        for candidate in undecided:
            is_word = not (candidate.synset_id or candidate.concept)
            if candidate not in resolved:
                state = State.WAITING if candidate.state == State.PLACED else candidate.state
            elif not is_word or candidate.key in gained:
                state = State.PLACED
            else:
                # A known word's card is for another sense, unless the word has only just come.
                state = candidate.state
            editor.update(candidate, state=state)


def _affected(editor: Editor, touched: Touched, lapsed: set[int]) -> set[Candidate]:
    project = editor.project
    found: set[Candidate] = set()
    for words in pieces(touched.gained_words | touched.lost_words):
        found.update(project.candidates.filter(key__in=words))
    for keys in pieces(touched.synsets - touched.deleted):
        found.update(Candidate.objects.filter(Q(synset__in=keys) | Q(other__in=keys)))
    for keys in pieces(lapsed):
        found.update(Candidate.objects.filter(pk__in=keys))
    for kind in KINDS.values():
        found.update(kind.affected(project, touched))
    return found


def _without_acceptance(candidates: list[Candidate]) -> list[Candidate]:
    """Those whose state follows from the wordnet, and not from what a person said."""
    found = {one.pk: one for one in candidates if one.state in (*Candidate.OPEN, State.PLACED)}
    for keys in pieces(list(found)):
        accepted = Decision.objects.filter(candidate__in=keys, verdict=ACCEPT)
        for key in accepted.values_list("candidate", flat=True):
            found.pop(key, None)
    return sorted(found.values(), key=lambda candidate: candidate.pk)


def _end_disputes(editor: Editor, touched: Touched, lapsed: set[int]) -> None:
    """A dispute is about a decision, and goes with it."""
    removed = [one.before for one in touched.effects[Decision] if one.before and not one.after]
    # Undoing a ruling removes decisions too, and brings the dispute back.
    revived = [one.key for one in touched.effects[Opinion]]
    for keys in pieces(lapsed | {fields["candidate_id"] for fields in removed}):
        disputes = Opinion.objects.filter(candidate__in=keys, disputed=True)
        editor.delete_all(disputes.exclude(pk__in=revived))
