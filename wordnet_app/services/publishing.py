"""Make a run's cards the review queue: stored out of sight, then shown by one transaction."""

import json
from collections.abc import Iterator, Sequence

from django.db import connection, transaction
from django.db.models import F, QuerySet

from pipeline.attach.cards import NEW, PIVOT, Card
from pipeline.progress import Progress
from pipeline.text.normalise import normalise, search_key
from wordnet_app.models import Candidate, Project, Proposal, Run, Synset
from wordnet_app.services import bulk
from wordnet_app.services.changes import lock

COLUMNS = [
    "run_id",
    "candidate_id",
    "position",
    "relation",
    "target",
    "synset_id",
    "confidence",
    "calibrated",
    "reasons",
    "pattern",
]
QUEUE = """
    UPDATE wordnet_app_candidate SET run_id = %s, position = %s, confidence = %s, frequency = %s, lemma = %s,
        gloss = COALESCE(NULLIF(%s, ''), gloss)
    WHERE id = %s AND state IN ('waiting', 'deferred')
"""


def publish(run: Run, cards: Sequence[Card], progress: Progress) -> None:
    """`cards` are in the queue's order, one for each word."""
    project = run.project
    synsets = _synset_keys(project)
    cards = [card for card in cards if not card.word.synset or card.word.synset in synsets]
    queue = list(zip(_candidate_keys(project, cards, synsets), cards, strict=True))
    bulk.insert(Proposal, COLUMNS, _proposal_rows(run, queue, synsets, progress))
    rows = [
        (
            run.pk,
            position,
            card.places[0].confidence if card.places else None,
            card.frequency,
            card.word.lemma,
            card.word.gloss,
            key,
        )
        for position, (key, card) in enumerate(queue)
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        lock(project)
        # A deferred word keeps its card and its note, even if this run left it out.
        project.candidates.filter(state=Candidate.State.WAITING).update(run=None, position=None)
        cursor.executemany(QUEUE, rows)
        run.published, project.run = True, run
        run.save()
        project.save(update_fields=["run"])
    _delete(Proposal.objects.filter(run__project=project, run__published=True).exclude(run=F("candidate__run")))
    if gone := set(synsets.values()).difference(_synset_keys(project).values()):  # deleted while these were stored
        _delete(Proposal.objects.filter(synset__in=gone))


def withdraw(run: Run) -> None:
    """Remove a run that was never published."""
    _delete(run.proposals.all())
    run.delete()


def _synset_keys(project: Project) -> dict[str, int]:
    """Each target's row."""
    keys = dict(Synset.objects.of(project.wordnet_id).values_list("uid", "pk"))
    if project.pivot_id:
        keys |= {PIVOT + uid: key for uid, key in Synset.objects.of(project.pivot_id).values_list("uid", "pk")}
    return keys


def _candidate_keys(project: Project, cards: Sequence[Card], synsets: dict[str, int]) -> list[int]:
    """The candidate of each card. A new one has no run, so nobody sees it yet."""
    keys: list[int] = []
    for start in range(0, len(cards), 1000):
        words = [card.word for card in cards[start : start + 1000]]
        drafts = [
            Candidate(
                project=project, lemma=w.lemma, key=search_key(w.lemma), pos=w.pos, synset_id=synsets.get(w.synset)
            )
            for w in words
        ]
        with transaction.atomic():
            lock(project)
            stored = project.candidates.filter(key__in={draft.key for draft in drafts}).only("lemma", "pos", "synset")
            known = {_identity(candidate): candidate for candidate in [*drafts, *stored.order_by("-pk")]}
            Candidate.objects.bulk_create([candidate for candidate in known.values() if candidate.pk is None])
        keys += [known[_identity(draft)].pk for draft in drafts]
    return keys


def _identity(candidate: Candidate) -> object:
    return candidate.synset_id or (normalise(candidate.lemma), candidate.pos)


def _proposal_rows(
    run: Run, queue: list[tuple[int, Card]], synsets: dict[str, int], progress: Progress
) -> Iterator[tuple[object, ...]]:
    for done, (candidate, card) in enumerate(queue):
        progress("Filling the review queue", done, len(queue))
        for position, place in enumerate(card.places, 1):
            reasons = json.dumps([(reason.kind, reason.words) for reason in place.reasons])
            synset = synsets.get(place.target)
            if synset or place.target.startswith(NEW):
                yield (
                    run.pk,
                    candidate,
                    position,
                    place.relation,
                    place.target,
                    synset,
                    float(place.confidence),
                    place.calibrated,
                    reasons,
                    place.pattern,
                )


def _delete(proposals: QuerySet[Proposal]) -> None:
    """In short commits, since there may be millions."""
    keys = list(proposals.values_list("pk", flat=True))
    for start in range(0, len(keys), bulk.ROWS_A_COMMIT):
        Proposal.objects.filter(pk__in=keys[start : start + bulk.ROWS_A_COMMIT]).delete()
