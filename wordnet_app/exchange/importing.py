"""Files into a project's wordnet."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, product
from typing import Any

from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pipeline.allocation import bulk_allocation
from pipeline.errors import InputError
from pipeline.updating.retargeting import present_ids, retarget
from pipeline.updating.version import Version
from pipeline.wordnet import records
from pipeline.wordnet.report import Report
from wordnet_app import jobs
from wordnet_app.db import bulk
from wordnet_app.db.pieces import pieces
from wordnet_app.db.summaries import read_summaries
from wordnet_app.exchange.replacing import check_replaceable, empty_queues, remove_proposals
from wordnet_app.exchange.updating.stored import read_stored
from wordnet_app.history.changes import lock, next_revision
from wordnet_app.models import Entry, Job, Project, Sense, Synset, Wordnet
from wordnet_app.models.project import language_tag
from wordnet_app.projects.projects import UNDETERMINED
from wordnet_app.wordnet.baseline import former_ids
from wordnet_app.wordnet.loading import holds_words
from wordnet_app.wordnet.pivots import borrow
from wordnet_app.wordnet.storing import Storer, choose, remove, store


def size_of(wordnet: Wordnet) -> str:
    words, senses, synsets = (
        model.objects.of(wordnet.pk).count() for model in (Entry, Sense, Synset)
    )
    return _("%(words)s, %(senses)s and %(synsets)s") % {
        "words": ngettext("%s word", "%s words", words) % f"{words:,}",
        "senses": ngettext("%s sense", "%s senses", senses) % f"{senses:,}",
        "synsets": ngettext("%s synset", "%s synsets", synsets) % f"{synsets:,}",
    }


def start_import(project: Project, user: User, uploads: Iterable[File] = (), **params: Any) -> Job:
    """The job of the same name describes the params."""
    return jobs.start(project, user, "import_wordnet", _("Importing a wordnet"), uploads, **params)


def import_records(
    project: Project,
    stream: Iterable[records.Record],
    report: Report,
    job: Job | None = None,
    *,
    language: str = "",
    replace: bool = False,
) -> None:
    """Fill an empty project, or extend or replace its wordnet. Afterwards `project` is up to date.

    A `language` overrules the file's.
    """
    project.language = language or project.language  # saved only if the import succeeds
    with bulk_allocation():
        if holds_words(project) and not replace:
            _extend(project, _fitted_extensions(project, stream, report))
        else:
            _check_vacant(project, replace)
            storers = store(_with_language(project, stream), project, job)
            chosen = choose(storers, project.language)
            _report_contents(storers, chosen, report)
            language = language or _language_of(chosen.wordnet, project, report)
            if project.pivot:
                borrow(chosen.wordnet, project.pivot, report)
            _publish(project, storers, chosen.wordnet, language, job, replace)
    project.refresh_from_db()


def _with_language(project: Project, stream: Iterable[records.Record]) -> Iterator[records.Record]:
    for record in stream:
        if isinstance(record, records.Lexicon) and not record.language:
            record.language = project.language
        yield record


def _check_vacant(project: Project, replace: bool) -> None:
    if replace:
        check_replaceable(project)
    elif holds_words(project):
        raise _occupied(project)


def _report_contents(storers: list[Storer], chosen: Storer, report: Report) -> None:
    for other in storers:
        if other is not chosen:
            kind = _("Further lexicons, kept for export but not edited here")
            report.add(kind, other.wordnet.lexicon.uid)
    for number, cycle in enumerate(chosen.cycles()):
        synsets = read_summaries(cycle[: report.limit] if number < report.limit else [])
        report.add(
            _("Cycles of hypernyms, kept and listed on the Health page"),
            " → ".join(synsets[key].name for key in cycle if key in synsets),
        )


def _language_of(wordnet: Wordnet, project: Project, report: Report) -> str:
    language = project.language
    with suppress(InputError):
        language = language_tag(wordnet.lexicon.language)
    if project.language not in (UNDETERMINED, language):
        message = _("The file says that its language is %(tag)s, so that is the project's now.")
        report.note(message % {"tag": language})
    if language == UNDETERMINED:
        message = _(
            "The file does not say what language it is in, so base forms and patterns cannot be "
            "used. Set the language under Settings, or import it again with --replace --language."
        )
        report.note(message)
    return language


def _publish(
    project: Project,
    storers: list[Storer],
    chosen: Wordnet,
    language: str,
    job: Job | None,
    replace: bool,
) -> None:
    with transaction.atomic():
        lock(project)
        project.refresh_from_db()
        _check_vacant(project, replace)
        if holds_words(project):
            empty_queues(project)
        replaced = list(project.wordnets.filter(published=True).exclude(pk=project.pivot_id or 0))
        project.wordnets.filter(pk__in=[wordnet.pk for wordnet in replaced]).update(
            published=False, job=job
        )
        project.wordnets.filter(pk__in=[storer.wordnet.pk for storer in storers]).update(
            published=True
        )
        project.wordnet, project.language = chosen, language
        project.save(update_fields=["wordnet", "language"])
        next_revision(project)
    remove_proposals(project)
    for wordnet in replaced:
        remove(wordnet)


def _fitted_extensions(
    project: Project, stream: Iterable[records.Record], report: Report
) -> list[records.Record]:
    """A base that comes with them only shows what their ids mean."""
    held = set(project.wordnet.lexicons.values_list("uid", flat=True))
    extensions: list[list[records.Record]] = []
    their_base = Version()
    bases, extended = set(), set()
    is_extension = False
    for record in stream:
        if isinstance(record, records.Lexicon):
            is_extension = bool(record.extends)
            if is_extension and record.id in held:
                message = _("The project already holds the extension %s. Nothing was changed.")
                raise InputError(message % record.id)
            if is_extension:
                extensions.append([record])
                extended.add(record.extends)
            else:
                bases.add(record.id)
                their_base.prefix = record.id
        elif is_extension:
            extensions[-1].append(record)
        else:
            their_base.add(record)
    if not extensions or not bases <= extended:
        raise _occupied(project)

    ours = read_stored(project.wordnet).version
    found = present_ids(their_base, ours)
    if len(found) < len(their_base.things) / 2:
        raise _occupied(project)
    if found:
        report.note(_("Only the extension was imported. Its base showed what its ids mean."))
    known = former_ids(project.wordnet) | found
    new_lexicons: set[str] = set()
    for extension in extensions:
        heading: Any = extension[0]
        if heading.extends not in new_lexicons:
            retarget(extension, ours, known)
        if heading.extends not in held | new_lexicons:
            heading.extends = ours.prefix
            heading.extra["Extends"] = {"version": project.wordnet.lexicon.version}
        new_lexicons.add(heading.id)
    return list(chain.from_iterable(extensions))


def _extend(project: Project, stream: list[records.Record]) -> None:
    """In one transaction, since these rows join a wordnet that people are looking at."""
    with transaction.atomic():
        lock(project)
        wordnet = Wordnet.objects.get(pk=project.wordnet.pk)
        _refuse_taken_ids(wordnet, stream)
        next_revision(project)
        with bulk.Writer() as writer:
            storer = Storer(wordnet, writer)
            for record in stream:
                storer.add(record)
            storer.finish()
        if storer.absent:
            message = _(
                "The extension adds to %s, which this wordnet lacks. "
                "It may extend another version of it."
            )
            raise InputError(message % ", ".join(storer.absent[:5]))


def _refuse_taken_ids(wordnet: Wordnet, stream: list[records.Record]) -> None:
    senses = [
        sense for record in stream if isinstance(record, records.Entry) for sense in record.senses
    ]
    new = {thing.id for thing in chain(stream, senses) if not getattr(thing, "external", False)}
    for model, ids in product((Entry, Sense, Synset), pieces(new)):
        rows = model.objects.of(wordnet.pk)
        if taken := rows.filter(uid__in=ids).values_list("uid", flat=True):
            message = _(
                "The wordnet already has the ids %s, "
                "so this extension seems to be part of it already."
            )
            raise InputError(message % ", ".join(sorted(taken)[:5]))


def _occupied(project: Project) -> InputError:
    message = _(
        "The project “%(slug)s” already holds words, so nothing was changed. Only a "
        "LexiconExtension of %(id)s can be added to it. For a later version of it, use “Update "
        "from a file” (update_wordnet). If it was imported by mistake, tick “Replace the wordnet” "
        "(--replace)."
    )
    return InputError(message % {"slug": project.slug, "id": project.wordnet.lexicon.uid})
