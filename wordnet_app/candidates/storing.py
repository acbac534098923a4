"""A subject has one candidate of a kind, whether a run, a sheet or a person brings it up."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction

from pipeline.questions import (
    ConceptSubject,
    LinkSubject,
    SenseSubject,
    Subject,
    SynsetSubject,
    WordSubject,
)
from pipeline.targets import Target
from pipeline.text.normalise import normalise, search_key
from pipeline.wordnet.graph import word_class
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import lock
from wordnet_app.models import Candidate, Project
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets

WORDS_A_COMMIT = 1000


def targets_in(subject: Subject) -> list[str]:
    """The synsets that a subject names. The first is the one that heads its card."""
    match subject:
        case WordSubject():
            return []
        case ConceptSubject(concept):
            return [str(Target.pivot(concept))]
        case LinkSubject(synset, other):
            return [synset, other]
    return [subject.synset]


def drafts_of(
    subjects: Iterable[tuple[str, Subject]], keys: Mapping[str, int]
) -> list[Candidate | None]:
    """An unsaved candidate for each kind and subject, or None where one of its synsets is gone.

    `keys` has the row of each target that the subjects name.
    """
    subjects = list(subjects)
    named = {keys.get(target, 0) for _kind, subject in subjects for target in targets_in(subject)}
    synsets = read_synsets(named - {0})
    drafts: list[Candidate | None] = []
    for kind, subject in subjects:
        found = [synsets.get(keys.get(target, 0)) for target in targets_in(subject)]
        present = [synset for synset in found if synset]
        drafts.append(_draft(kind, subject, present) if present == found else None)
    return drafts


def _draft(kind: str, subject: Subject, synsets: list[SynsetSummary]) -> Candidate:
    if isinstance(subject, WordSubject):
        return Candidate(kind=kind, lemma=subject.lemma, pos=subject.pos, sense=subject.sense)
    head = synsets[0]
    draft = Candidate(kind=kind, lemma=head.name, pos=word_class(head.pos), synset_id=head.pk)
    match subject:
        case SynsetSubject():
            draft.sense = subject.sense
        case SenseSubject():
            draft.lemma = draft.sense = subject.lemma
        case LinkSubject():
            draft.other_id = synsets[1].pk
        case ConceptSubject():
            # By its id alone, which outlives the pivot's rows.
            draft.synset_id, draft.concept = None, subject.concept
    return draft


def candidates_for(project: Project, drafts: Sequence[Candidate]) -> list[Candidate]:
    """The stored candidate for each unsaved one. A new one has no run, so it is in no queue."""
    found = []
    for start in range(0, len(drafts), WORDS_A_COMMIT):
        some = drafts[start : start + WORDS_A_COMMIT]
        for draft in some:
            draft.project = project
            draft.key = search_key(draft.lemma)
        with transaction.atomic():
            lock(project)
            known: dict[object, Candidate] = {}
            for candidate in [*_stored_like(project, some), *some]:
                known.setdefault(identity(candidate), candidate)
            Candidate.objects.bulk_create([one for one in known.values() if one.pk is None])
        found += [known[identity(draft)] for draft in some]
    return found


def _stored_like(project: Project, drafts: Sequence[Candidate]) -> list[Candidate]:
    stored: list[Candidate] = []
    for keys in pieces({draft.key for draft in drafts}):
        stored += project.candidates.filter(key__in=keys)
    for synsets in pieces({draft.synset_id for draft in drafts if draft.synset_id}):
        stored += Candidate.objects.filter(synset__in=synsets)
    for concepts in pieces({draft.concept for draft in drafts if draft.concept}):
        stored += project.candidates.exclude(concept="").filter(concept__in=concepts)
    return sorted(stored, key=lambda candidate: candidate.pk)


def identity(candidate: Candidate) -> object:
    """Equal for two candidates that ask the same."""
    word = normalise(candidate.lemma), candidate.pos
    subject = candidate.concept or candidate.synset_id or word
    return candidate.kind, subject, candidate.other_id, candidate.sense
