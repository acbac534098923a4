"""Keeping the review queue true to the wordnet."""

from collections.abc import Iterable

from pipeline.text.normalise import normalise, search_key
from pipeline.wordnet.graph import word_class
from wordnet_app.db.batches import batches
from wordnet_app.history.changes import Editor
from wordnet_app.models import Candidate, Decision, Proposal, Synset
from wordnet_app.models.lexicon import HYPERNYM_KINDS


def withdraw(editor: Editor, keys: Iterable[int]) -> None:
    """Nothing stays proposed at, or for, synsets that are gone."""
    for batch in batches(keys):
        editor.delete_all(Proposal.objects.filter(synset__in=batch))
        editor.update_all(Decision.objects.filter(synset__in=batch), synset=None)
        candidates = Candidate.objects.filter(synset__in=batch)
        editor.update_all(
            candidates, synset=None, state=Candidate.State.UNPLACED, run=None, position=None
        )


def follow_merge(editor: Editor, old: Synset, new: Synset) -> None:
    """Proposals and verdicts about one synset are now about the other."""
    editor.update_all(editor.project.decisions.filter(target=old.uid), target=new.uid)
    editor.update_all(Decision.objects.filter(synset=old), synset=new)
    best: dict[tuple[int, int, str], Proposal] = {}
    proposals = list(
        Proposal.objects.filter(synset__in=[old, new])
        .select_related("candidate")
        .order_by("position")
    )
    for proposal in proposals:
        if proposal.candidate.synset_id not in (old.pk, new.pk):
            best.setdefault((proposal.run_id, proposal.candidate_id, proposal.relation), proposal)
    kept = set(best.values())
    editor.delete_all(proposal for proposal in proposals if proposal not in kept)
    editor.update_all(best.values(), synset=new, target=new.uid)
    if candidates := list(old.candidates.all()):
        waits = new.candidates.filter(state__in=Candidate.OPEN).exists()
        editor.update_all(candidates, synset=new)
        if waits:
            _close(editor, candidates)
    settle(editor, new)


def settle(editor: Editor, synset: Synset, lemmas: Iterable[str] = ()) -> None:
    """A synset that has got a hypernym, and words that were added to it by hand, wait no longer."""
    if synset.relations.filter(kind__in=HYPERNYM_KINDS).exists():
        _close(editor, synset.candidates.all())
        forms = set(map(normalise, lemmas))
        words = editor.project.candidates.filter(
            key__in=[*map(search_key, forms)], pos=word_class(synset.pos)
        )
        _close(
            editor,
            (word for word in words if word.synset_id is None and normalise(word.lemma) in forms),
        )


def _close(editor: Editor, candidates: Iterable[Candidate]) -> None:
    editor.update_all(
        (one for one in candidates if one.state in Candidate.OPEN), state=Candidate.State.PLACED
    )
