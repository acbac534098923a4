"""Keeping the review queue true to the wordnet."""

from collections.abc import Iterable

from wordnet_app.models import Candidate, Proposal, Synset
from wordnet_app.services.changes import Editor, batches


def withdraw(editor: Editor, keys: Iterable[int]) -> None:
    """Nothing stays proposed at, or for, synsets that are gone."""
    for batch in batches(keys):
        editor.delete_all(Proposal.objects.filter(synset__in=batch))
        candidates = Candidate.objects.filter(synset__in=batch)
        editor.update_all(candidates, synset=None, state=Candidate.State.UNPLACED, run=None, position=None)


def follow_merge(editor: Editor, old: Synset, new: Synset) -> None:
    """Proposals and verdicts about one synset are now about the other."""
    editor.update_all(editor.project.decisions.filter(target=old.uid), target=new.uid)
    best: dict[tuple[int, int, str], Proposal] = {}
    proposals = list(Proposal.objects.filter(synset__in=[old, new]).select_related("candidate").order_by("position"))
    for proposal in proposals:
        if proposal.candidate.synset_id not in (old.pk, new.pk):
            best.setdefault((proposal.run_id, proposal.candidate_id, proposal.relation), proposal)
    kept = set(best.values())
    editor.delete_all(proposal for proposal in proposals if proposal not in kept)
    editor.update_all(best.values(), synset=new, target=new.uid)
    for candidate in old.candidates.all():
        waits = candidate.state in Candidate.OPEN and new.candidates.filter(state__in=Candidate.OPEN).exists()
        editor.update(candidate, synset=new, state=Candidate.State.PLACED if waits else candidate.state)
