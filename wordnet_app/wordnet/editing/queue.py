"""What review holds about a synset follows it into another."""

from django.db.models import Q

from wordnet_app.history.changes import Editor
from wordnet_app.models import Candidate, Decision, Proposal, Synset


def follow_merge(editor: Editor, old: Synset, new: Synset) -> None:
    """Proposals, verdicts and cards about one synset are now about the other."""
    editor.update_all(editor.project.decisions.filter(target=old.uid), target=new.uid)
    editor.update_all(Decision.objects.filter(synset=old), synset=new)
    _follow_with_proposals(editor, old, new)
    _follow_with_candidates(editor, old, new)


def _follow_with_proposals(editor: Editor, old: Synset, new: Synset) -> None:
    """Of a card's two that now say the same, the first stays."""
    proposals = Proposal.objects.filter(synset__in=[old, new]).select_related("candidate")
    kept: dict[tuple[int, int, str], Proposal] = {}
    dropped = []
    for proposal in proposals.order_by("position"):
        place = proposal.run_id, proposal.candidate_id, proposal.relation
        if place in kept or proposal.candidate.synset_id in (old.pk, new.pk):
            dropped.append(proposal)
        else:
            kept[place] = proposal
    editor.delete_all(dropped)
    editor.update_all(kept.values(), synset=new, target=new.uid)


def _follow_with_candidates(editor: Editor, old: Synset, new: Synset) -> None:
    """One whose question the other synset has already is left behind."""

    def subject(candidate: Candidate) -> tuple[object, ...]:
        ends = [
            new.pk if end == old.pk else end for end in (candidate.synset_id, candidate.other_id)
        ]
        return candidate.kind, candidate.sense, *ends

    asked = {subject(one) for one in Candidate.objects.filter(Q(synset=new) | Q(other=new))}
    for candidate in Candidate.objects.filter(Q(synset=old) | Q(other=old)).order_by("pk"):
        *_question, synset, other = question = subject(candidate)
        if question not in asked and synset != other:
            editor.update(candidate, synset_id=synset, other_id=other)
        elif candidate.state in Candidate.OPEN:
            editor.update(candidate, synset=None, other=None, state=Candidate.State.GONE)
        else:
            editor.update(candidate, synset=None, other=None)
