"""Make a run's cards the review queue: stored out of sight, then shown by one transaction."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

import orjson
from django.db import connection, transaction
from django.db.models import F, Max, QuerySet

from pipeline.attach.cards import NEW, PIVOT, Card, Place
from pipeline.progress import Progress
from wordnet_app.db import bulk
from wordnet_app.history.changes import lock
from wordnet_app.models import Candidate, Project, Proposal, Run, Synset
from wordnet_app.proposals.candidates import candidates_for

WHERE, WHY = ["relation", "target", "synset_id"], ["confidence", "calibrated", "reasons", "pattern"]
COLUMNS = ["run_id", "candidate_id", "position", "rank", *WHERE, *WHY]
QUEUE = """
    UPDATE wordnet_app_candidate SET run_id = %s, position = %s, confidence = %s, frequency = %s, lemma = %s,
        gloss = COALESCE(NULLIF(%s, ''), gloss)
    WHERE id = %s AND state IN ('waiting', 'deferred')
"""


def publish(run: Run, cards: Sequence[Card], progress: Progress) -> None:
    """`cards` are in the queue's order. A word listed twice keeps its first."""
    project = run.project
    last_change = project.changes.aggregate(last=Max("pk", default=0))["last"]
    synsets = _synset_keys(project)
    cards = [card for card in cards if not card.word.synset or card.word.synset in synsets]
    drafts = [
        Candidate(lemma=c.word.lemma, pos=c.word.pos, synset_id=synsets.get(c.word.synset))
        for c in cards
    ]
    firsts: dict[Candidate, Card] = {}
    for candidate, card in zip(candidates_for(project, drafts), cards, strict=True):
        firsts.setdefault(candidate, card)
    queue = list(firsts.items())
    proposals = _proposal_rows(run, queue, synsets, progress)
    with bulk.Writer() as writer:
        while some := list(islice(proposals, bulk.ROWS_A_COMMIT)):
            writer.insert(Proposal, COLUMNS, some)
    rows = [
        (run.pk, position, *_headline(card), candidate.pk)
        for position, (candidate, card) in enumerate(queue)
    ]
    with transaction.atomic(), connection.cursor() as cursor:
        lock(project)
        # A deferred word keeps its card and its note, even if this run left it out.
        project.candidates.filter(state=Candidate.State.WAITING).update(run=None, position=None)
        cursor.executemany(QUEUE, rows)
        run.published, project.run = True, run
        run.save()
        project.save(update_fields=["run"])
    progress("Removing the old proposals")
    earlier = list(
        project.runs.filter(published=True).exclude(pk=run.pk).values_list("pk", flat=True)
    )
    _delete(Proposal.objects.filter(run__in=earlier).exclude(run=F("candidate__run")))
    edited = project.changes.filter(edits_wordnet=True, pk__gt=last_change).exists()
    if edited and (
        gone := set(synsets.values()).difference(_synset_keys(project).values())
    ):  # since they were read
        _delete(Proposal.objects.filter(synset__in=gone))


def withdraw(run: Run) -> None:
    """Remove a run that was never published."""
    _delete(run.proposals.all())
    run.delete()


def _synset_keys(project: Project) -> dict[str, int]:
    """Each target's row."""
    keys = dict(Synset.objects.of(project.wordnet_id).values_list("uid", "pk"))
    if project.pivot_id:
        keys |= {
            PIVOT + uid: key
            for uid, key in Synset.objects.of(project.pivot_id).values_list("uid", "pk")
        }
    return keys


def _headline(card: Card) -> tuple[float | None, int, str, str]:
    return (
        float(card.places[0].confidence) if card.places else None,
        int(card.frequency),
        card.word.lemma,
        card.word.gloss,
    )


def _proposal_rows(
    run: Run, queue: list[tuple[Candidate, Card]], synsets: dict[str, int], progress: Progress
) -> Iterator[tuple[object, ...]]:
    for done, (candidate, card) in enumerate(queue):
        progress("Filling the review queue", done, len(queue))
        places = [
            place
            for place in card.places
            if place.target in synsets or place.target.startswith(NEW)
        ]
        for position, (place, rank) in enumerate(zip(places, _ranks(places), strict=True), 1):
            reasons = orjson.dumps(
                [(reason.kind, reason.words) for reason in place.reasons]
            ).decode()
            where = place.relation, place.target, synsets.get(place.target)
            why = float(place.confidence), place.calibrated, reasons, place.pattern
            yield run.pk, candidate.pk, position, rank, *where, *why


def _ranks(places: list[Place]) -> list[int]:
    """Within each relation, by probability. Raw scores follow, in the card's order."""
    ranks, counted = [0] * len(places), Counter[str]()
    for at, place in sorted(
        enumerate(places), key=lambda pair: -pair[1].confidence if pair[1].calibrated else 1
    ):
        counted[place.relation] += 1
        ranks[at] = counted[place.relation]
    return ranks


def _delete(proposals: QuerySet[Proposal]) -> None:
    """In short commits, since there may be millions."""
    keys = list(proposals.values_list("pk", flat=True))
    for start in range(0, len(keys), bulk.ROWS_A_COMMIT):
        Proposal.objects.filter(pk__in=keys[start : start + bulk.ROWS_A_COMMIT]).delete()
