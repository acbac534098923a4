"""Make a run's cards a queue or a batch: stored out of sight, then shown by one transaction."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from operator import attrgetter

import orjson
from django.db import transaction
from django.db.models import F, Max, Min, QuerySet
from django.utils.translation import gettext as _

from pipeline.allocation import bulk_allocation
from pipeline.attach.cards import Place
from pipeline.progress import Progress, silent
from pipeline.questions import Question
from pipeline.targets import Target
from wordnet_app.candidates import batches
from wordnet_app.candidates.storing import candidates_for, drafts_of
from wordnet_app.candidates.targets import synsets_named
from wordnet_app.db import bulk, queues
from wordnet_app.db.pieces import pieces
from wordnet_app.history.changes import lock
from wordnet_app.models import Batch, BatchItem, Candidate, Job, Project, Proposal, Run, Synset
from wordnet_app.models.proposal import WORD

WHERE = ["operation", "relation", "target", "synset_id"]
WHY = ["confidence", "calibrated", "reasons", "pattern"]
COLUMNS = ["run_id", "candidate_id", "position", "rank", *WHERE, *WHY]
CARDS_A_COMMIT = 10_000  # a quarter of a second under the project's lock

# Each stored candidate, with its draft and what is asked of it.
Queue = dict[Candidate, tuple[Candidate, Question]]


@bulk_allocation()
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

    progress(_("Removing the old proposals"))
    earlier = project.runs.filter(published=True).exclude(pk=run.pk).values_list("pk", flat=True)
    _delete(Proposal.objects.filter(run__in=list(earlier)).exclude(run=F("candidate__run")))
    if project.changes.filter(edits_wordnet=True, pk__gt=last_change).exists():
        _forget(set(synsets.values()).difference(_synset_keys(project).values()))


def add(run: Run, questions: Sequence[Question]) -> list[Candidate]:
    """Put a few more words in front of a published run's. A card that is there already stands."""
    project = run.project
    with transaction.atomic():
        lock(project)
        targets = [place.target for question in questions for place in question.places]
        synsets = {target: one.pk for target, one in synsets_named(project, targets).items()}
        asked = _queue_of(project, questions, synsets)
        queue = {one: asked[one] for one in asked if one.state in Candidate.OPEN and not one.run_id}
        Proposal.objects.filter(candidate__in=list(queue), run=run).delete()
        bulk.insert(Proposal, COLUMNS, _proposal_rows(run, queue, synsets, silent))
        queues.enqueue(_queue_rows(run, queue, _front(project) - len(queue)))
    return list(asked)


def withdraw_unpublished(job: Job) -> None:
    """Remove the runs that its attempts began and never published."""
    for run in job.runs.filter(published=False):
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
    """The first transaction publishes the run, with the front of its queue.

    The rest of a very long one follows in steps. Each card is the old one or the new one, whole.
    """
    project = run.project
    rows = _queue_rows(run, queue, 0 if kinds else _front(project) - len(queue))
    # A deferred word keeps its card and its note, even if this run left it out.
    waiting = project.candidates.filter(state=Candidate.State.WAITING, kind__in=kinds)
    batched = BatchItem.objects.filter(batch__project=project).values("candidate")
    replaced = waiting.filter(run__isnull=False).exclude(pk__in=batched)
    left_out = sorted(set(replaced.values_list("pk", flat=True)) - {one.pk for one in queue})
    for start in range(0, max(len(rows), len(left_out), 1), CARDS_A_COMMIT):
        step = slice(start, start + CARDS_A_COMMIT)
        with transaction.atomic():
            lock(project)
            for keys in pieces(left_out[step]):
                still_waiting = Candidate.objects.filter(pk__in=keys, state=Candidate.State.WAITING)
                still_waiting.update(run=None, position=None)
            queues.enqueue(rows[step])
            if not start:
                _mark_published(run, kinds)
                if batch:
                    batches.fill(batch, [candidate.pk for candidate in queue])


def _mark_published(run: Run, kinds: Collection[str]) -> None:
    run.published = True
    run.save()
    if WORD in kinds or run.words is not None:
        run.project.run = run
        run.project.save(update_fields=["run"])


def _front(project: Project) -> int:
    return project.candidates.aggregate(first=Min("position", default=0))["first"]


def _queue_rows(run: Run, queue: Queue, start: int) -> list[tuple[object, ...]]:
    return [
        (run.pk, position, *_headline(*asked), candidate.pk)
        for position, (candidate, asked) in enumerate(queue.items(), start)
    ]


def _headline(draft: Candidate, question: Question) -> tuple[object, ...]:
    confidence = float(question.places[0].confidence) if question.places else None
    detail = orjson.dumps(question.detail).decode()
    return confidence, int(question.frequency), draft.lemma, draft.key, question.gloss, detail


def _proposal_rows(
    run: Run, queue: Queue, synsets: dict[str, int], progress: Progress
) -> Iterator[tuple[object, ...]]:
    # In the order of the index by candidate, which is then written straight through.
    for done, candidate in enumerate(sorted(queue, key=attrgetter("pk"))):
        progress(_("Filling the review queue"), done, len(queue))
        _draft, question = queue[candidate]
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
    keys = sorted(proposals.values_list("pk", flat=True))
    with bulk.Writer() as writer:
        writer.delete(Proposal, keys)
