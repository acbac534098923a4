"""A word has one candidate, however it comes up: from a run, from a sheet or by hand."""

from collections.abc import Sequence

from django.db import transaction

from pipeline.text.normalise import normalise, search_key
from wordnet_app.history.changes import lock
from wordnet_app.models import Candidate, Project

WORDS_A_COMMIT = 1000


def candidates_for(project: Project, drafts: Sequence[Candidate]) -> list[Candidate]:
    """The stored candidate for each unsaved one. A new one has no run, so it is in no queue."""
    found = []
    for start in range(0, len(drafts), WORDS_A_COMMIT):
        batch = drafts[start : start + WORDS_A_COMMIT]
        for draft in batch:
            draft.project, draft.key = project, search_key(draft.lemma)
        with transaction.atomic():
            lock(project)
            stored = [
                *project.candidates.filter(key__in={draft.key for draft in batch}).order_by("pk"),
                *Candidate.objects.filter(synset__in={draft.synset_id for draft in batch} - {None}),
            ]
            known = {_identity(candidate): candidate for candidate in reversed([*stored, *batch])}
            Candidate.objects.bulk_create(
                [candidate for candidate in known.values() if candidate.pk is None]
            )
        found += [known[_identity(draft)] for draft in batch]
    return found


def _identity(candidate: Candidate) -> object:
    return candidate.synset_id or (normalise(candidate.lemma), candidate.pos)
