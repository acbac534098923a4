"""A project's pivot: a read-only wordnet that lends its hierarchy, and its concepts for translation."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.allocation import bulk_allocation
from pipeline.wordnet import index, records
from pipeline.wordnet.borrowing import borrowed_links, counterparts, offset_of
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.report import Report
from wordnet_app.db import bulk
from wordnet_app.history.changes import lock, next_revision
from wordnet_app.models import Job, Project, Proposal, Relation, Synset, Wordnet
from wordnet_app.models.lexicon import HYPERNYM_KINDS
from wordnet_app.wordnet.loading import BORROWED
from wordnet_app.wordnet.storing import COLUMNS, choose, remove, store

SET_COUNTERPART = f"UPDATE {Synset._meta.db_table} SET counterpart_id = %s WHERE id = %s"


class Skeleton(index.Wordnet):
    """A stored wordnet's synsets, with only their hypernyms."""

    def __init__(self, wordnet: Wordnet) -> None:
        columns = ("pk", "uid", "pos", "ili", "extra__dc:identifier")
        with bulk_allocation():
            synsets = {
                key: records.Synset(id, pos, ili, extra={"dc:identifier": str(identifier or "")})
                for key, id, pos, ili, identifier in Synset.objects.of(wordnet.pk)
                .order_by("pk")
                .values_list(*columns)
            }
            links = Relation.objects.of(wordnet.pk).filter(kind__in=HYPERNYM_KINDS).order_by("pk")
            for source, kind, target, outside in links.values_list(
                "source", "kind", "target", "outside"
            ):
                synsets[source].relations.append(
                    records.Relation(kind, outside or synsets[target].id)
                )
        super().__init__(synsets.values())
        self.wordnet, self.keys = wordnet, {synset.id: key for key, synset in synsets.items()}


def set_pivot(
    project: Project,
    stream: Iterable[records.Record],
    ili_of: Mapping[str, str],
    report: Report,
    job: Job | None = None,
) -> Wordnet:
    """`ili_of` maps Princeton offsets to interlingual ids, for whichever of the two wordnets lacks them."""
    with bulk_allocation():
        storers = store(_with_ilis(stream, ili_of), project, job)
    pivot = choose(storers, "en").wordnet
    for other in storers:
        if other.wordnet != pivot:
            report.add(_("Further lexicons, left out of the pivot"), other.wordnet.lexicon.uid)
            remove(other.wordnet)
    _switch(project, Skeleton(pivot), ili_of, report, job)
    return pivot


def drop_pivot(project: Project, job: Job | None = None) -> None:
    _switch(project, None, {}, Report(), job)


def _with_ilis(
    stream: Iterable[records.Record], ili_of: Mapping[str, str]
) -> Iterator[records.Record]:
    for record in stream:
        if ili_of and isinstance(record, records.Synset) and not record.ili:
            record.ili = ili_of.get(offset_of(record), "")
        yield record


def _switch(
    project: Project,
    lender: Skeleton | None,
    ili_of: Mapping[str, str],
    report: Report,
    job: Job | None,
) -> None:
    with transaction.atomic():
        lock(project)
        project.refresh_from_db()
        old, project.pivot = project.pivot, lender.wordnet if lender else None
        project.save(update_fields=["pivot"])
        next_revision(project)
        borrowed_of(project.wordnet).delete()
        Synset.objects.of(project.wordnet.pk).filter(counterpart__isnull=False).update(
            counterpart=None
        )
        if lender:
            Wordnet.objects.filter(pk=lender.wordnet.pk).update(published=True)
            _borrow(project.wordnet, lender, ili_of, report)
        if old:
            Wordnet.objects.filter(pk=old.pk).update(published=False, job=job)
            Proposal.objects.filter(synset__in=Synset.objects.of(old.pk)).delete()
    if old:
        remove(old)


def borrowed_of(wordnet: Wordnet) -> QuerySet[Relation]:
    return Relation.objects.of(wordnet.pk).filter(origin=BORROWED)


def borrow(wordnet: Wordnet, pivot: Wordnet, report: Report) -> None:
    """For a wordnet that is imported after its pivot."""
    _borrow(wordnet, Skeleton(pivot), {}, report)


def _borrow(wordnet: Wordnet, lender: Skeleton, ili_of: Mapping[str, str], report: Report) -> None:
    own = Skeleton(wordnet)
    keys = own.keys
    matches = counterparts(own.synsets, lender.synsets, ili_of)
    links = borrowed_links(own, lender, matches)
    bulk.execute_many(
        SET_COUNTERPART, [(lender.keys[theirs], keys[ours]) for ours, theirs in matches.items()]
    )
    numbers, owners = count(wordnet.next_number), (wordnet.pk, wordnet.lexicon.pk)
    rows = [
        (wordnet.key_of(next(numbers)), *owners, "{}", keys[a], kind, keys[b], "", BORROWED)
        for a, kind, b in links
    ]
    bulk.insert(Relation, COLUMNS[Relation], rows)
    wordnet.next_number = next(numbers)
    wordnet.save(update_fields=["next_number"])
    _report_matches(own, matches, len(links), report)


def _report_matches(own: Skeleton, matches: Mapping[str, str], links: int, report: Report) -> None:
    if matches:
        message = _(
            "%(matched)s of the project's %(all)s synsets are in the pivot; %(links)s hypernyms were borrowed."
        )
        report.note(
            message
            % {"matched": f"{len(matches):,}", "all": f"{len(own.keys):,}", "links": f"{links:,}"}
        )
        found = Counter(word_class(synset.pos) for synset in own.synsets if synset.id in matches)
        for pos, total in Counter(word_class(synset.pos) for synset in own.synsets).items():
            if 2 * found[pos] < total:
                kind = _(
                    "Parts of speech mostly not found, perhaps as the pivot's edition numbers them otherwise"
                )
                report.add(kind, f"{pos}: {found[pos]:,} / {total:,}")
    elif own.keys:
        report.note(
            _(
                "No synset of the project was found in the pivot, so no hierarchy was borrowed. Both need interlingual "
                "ids, or offsets of the same version of WordNet. If one has each, set the pivot with an ILI map."
            )
        )
