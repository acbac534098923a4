"""Make a run's cards a queue or a batch: stored out of sight, then shown by one transaction."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice

import orjson
from django.db import transaction
from django.db.models import F, Max, Min, QuerySet

from pipeline.attach.cards import Place
from pipeline.progress import Progress, silent
from pipeline.questions import Question
from pipeline.targets import Target
from wordnet_app.candidates import batches
from wordnet_app.candidates.storing import candidates_for, drafts_of
from wordnet_app.db import bulk, queues
from wordnet_app.history.changes import lock
from wordnet_app.models import Batch, BatchItem, Candidate, Project, Proposal, Run, Synset
from wordnet_app.models.proposal import WORD

WHERE = ["operation", "relation", "target", "synset_id"]
WHY = ["confidence", "calibrated", "reasons", "pattern"]
COLUMNS = ["run_id", "candidate_id", "position", "rank", *WHERE, *WHY]

# Each stored candidate, with its draft and what is asked of it.
Queue = dict[Candidate, tuple[Candidate, Question]]


def publish(
    run: Run,
    questions: Sequence[Question],
    progress: Progress = silent,
    *,
    kinds: Collection[str] = (),
    batch: Batch | None = None,
) -> None:
    """Show the questions as cards, in their order. A subject asked twice keeps its first.

    They replace the queues of `kinds`, except for the cards that are in a batch. Without `kinds`
    they go in front of those that wait. They join `batch`, which may be unsaved.
    """
    project = run.project
    last_change = project.changes.aggregate(last=Max("pk", default=0))["last"]
    synsets = _synset_keys(project)
    queue = _queue_of(project, questions, synsets)
    proposals = _proposal_rows(run, queue, synsets, progress)
    with bulk.Writer() as writer:
        while some := list(islice(proposals, bulk.ROWS_A_COMMIT)):
            writer.insert(Proposal, COLUMNS, some)
    _show(run, queue, kinds, batch)

    progress("Removing the old proposals")
    earlier = project.runs.filter(published=True).exclude(pk=run.pk).values_list("pk", flat=True)
    _delete(Proposal.objects.filter(run__in=list(earlier)).exclude(run=F("candidate__run")))
    if project.changes.filter(edits_wordnet=True, pk__gt=last_change).exists():
        _forget(set(synsets.values()).difference(_synset_keys(project).values()))


def withdraw(run: Run) -> None:
    """Remove a run that was never published."""
    _delete(run.proposals.all())
    run.delete()


def _synset_keys(project: Project) -> dict[str, int]:
    """Each target's row."""
    keys = dict(Synset.objects.of(project.wordnet_id).values_list("uid", "pk"))
    if project.pivot_id:
        for uid, key in Synset.objects.of(project.pivot_id).values_list("uid", "pk"):
            keys[str(Target.pivot(uid))] = key
    return keys


def _queue_of(project: Project, questions: Sequence[Question], synsets: dict[str, int]) -> Queue:
    drafts = drafts_of(((question.kind, question.subject) for question in questions), synsets)
    asked = [(draft, question) for draft, question in zip(drafts, questions, strict=True) if draft]
    stored = candidates_for(project, [draft for draft, _question in asked])
    queue: Queue = {}
    for candidate, first in zip(stored, asked, strict=True):
        queue.setdefault(candidate, first)
    return queue


def _show(run: Run, queue: Queue, kinds: Collection[str], batch: Batch | None) -> None:
    project = run.project
    start = 0
    if not kinds:
        start = project.candidates.aggregate(first=Min("position", default=0))["first"] - len(queue)
    rows = [
        (run.pk, position, *_headline(*asked), candidate.pk)
        for position, (candidate, asked) in enumerate(queue.items(), start)
    ]
    with transaction.atomic():
        lock(project)
        # A deferred word keeps its card and its note, even if this run left it out.
        replaced = project.candidates.filter(state=Candidate.State.WAITING, kind__in=kinds)
        batched = BatchItem.objects.filter(batch__project=project).values("candidate")
        replaced.exclude(pk__in=batched).update(run=None, position=None)
        queues.enqueue(rows)
        if batch:
            batches.fill(batch, [candidate.pk for candidate in queue])
        run.published = True
        run.save()
        if WORD in kinds or run.words is not None:
            project.run = run
            project.save(update_fields=["run"])


def _headline(draft: Candidate, question: Question) -> tuple[object, ...]:
    confidence = float(question.places[0].confidence) if question.places else None
    detail = orjson.dumps(question.detail).decode()
    return confidence, int(question.frequency), draft.lemma, draft.key, question.gloss, detail


def _proposal_rows(
    run: Run, queue: Queue, synsets: dict[str, int], progress: Progress
) -> Iterator[tuple[object, ...]]:
    for done, (candidate, (_draft, question)) in enumerate(queue.items()):
        progress("Filling the review queue", done, len(queue))
        places = [
            place
            for place in question.places
            if place.target in synsets or not Target.parse(place.target).is_synset
        ]
        for position, (place, rank) in enumerate(zip(places, _ranks(places), strict=True), 1):
            reasons = orjson.dumps([(reason.kind, reason.words) for reason in place.reasons])
            where = place.operation, place.relation, place.target, synsets.get(place.target)
            why = float(place.confidence), place.calibrated, reasons.decode(), place.pattern
            yield run.pk, candidate.pk, position, rank, *where, *why


def _ranks(places: list[Place]) -> list[int]:
    """Within each relation, by probability. Raw scores follow, in the card's order."""

    def surest_first(at: int) -> float:
        return -places[at].confidence if places[at].calibrated else 1

    ranks = [0] * len(places)
    counted = Counter[str]()
    for at in sorted(range(len(places)), key=surest_first):
        counted[places[at].relation] += 1
        ranks[at] = counted[places[at].relation]
    return ranks


def _forget(gone: set[int]) -> None:
    """Synsets that were deleted or merged while the run was being stored."""
    _delete(Proposal.objects.filter(synset__in=gone))
    for column in "synset", "other":
        about = Candidate.objects.filter(**{f"{column}__in": gone})
        about.update(state=Candidate.State.GONE, run=None, position=None, **{column: None})


def _delete(proposals: QuerySet[Proposal]) -> None:
    """In short commits, since there may be millions."""
    keys = list(proposals.values_list("pk", flat=True))
    for start in range(0, len(keys), bulk.ROWS_A_COMMIT):
        Proposal.objects.filter(pk__in=keys[start : start + bulk.ROWS_A_COMMIT]).delete()
