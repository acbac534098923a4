"""Adding and removing a project's text."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.languages import Language
from pipeline.progress import Progress, silent
from wordnet_app import jobs
from wordnet_app.history.changes import lock
from wordnet_app.models import Corpus, Job, Project
from wordnet_app.sources.languages import language_of

if TYPE_CHECKING:
    from pipeline.text.building import Summary


def corpus_name(file_names: Sequence[str]) -> str:
    first, *others = ("".join(filter(str.isprintable, name)) for name in file_names)
    return (
        _("%(first)s and %(count)s more") % {"first": first, "count": len(others)}
        if others
        else first
    )


def start_adding(
    project: Project, user: User | None, uploads: Iterable[File], name: str = "", **params: Any
) -> Job:
    """Queue uploads to become one corpus. `column` names a table's text column."""
    uploads = list(uploads)
    if not uploads:
        raise InputError(_("Choose some files, or paste some text."))
    name = name or corpus_name([upload.name or "" for upload in uploads])
    return jobs.start(
        project, user, "add_corpus", _("Adding %s") % name, uploads, name=name, **params
    )


def add_corpus(
    project: Project,
    paths: Sequence[Path],
    name: str = "",
    column: str = "",
    key: UUID | None = None,
    progress: Progress = silent,
    sheet: str = "",
) -> tuple[Corpus, bool]:
    """The corpus with the text of these files, and whether it is new to the project."""
    from pipeline.text import store

    corpus = Corpus(
        project=project, name=name or corpus_name([path.name for path in paths]), key=key or uuid4()
    )
    if added := project.corpora.filter(
        key=corpus.key
    ).first():  # by an attempt that was cut off afterwards
        return added, True
    _describe(
        corpus, store.build(paths, corpus.folder, language_of(project), progress, column, sheet)
    )
    with transaction.atomic():
        lock(project)
        if not (twin := project.corpora.filter(fingerprint=corpus.fingerprint).first()):
            corpus.save()
            return corpus, True
    store.discard(corpus.folder)
    return twin, False


def follow_language(corpus: Corpus, language: Language) -> None:
    """Divide the text into words again, if the signs that count as letters have been edited."""
    from pipeline.text import building

    if corpus.details.get("rules") != building.rules_of(language):
        _describe(corpus, building.retokenise(corpus.folder, language))
        corpus.save(update_fields=["tokens", "types", "fingerprint", "details"])


def _describe(corpus: Corpus, summary: "Summary") -> None:
    corpus.details = asdict(summary)
    for field in "tokens", "types", "fingerprint":
        setattr(corpus, field, corpus.details.pop(field))


def remove_corpus(corpus: Corpus) -> None:
    from pipeline.text import store

    project = corpus.project
    if running := project.jobs.filter(state=Job.State.RUNNING, in_turn=True).first():
        raise InputError(
            _("The text may be in use by “%s”. Let that finish, or cancel it.") % running.title
        )
    corpus.delete()
    store.discard(corpus.folder)
    for other in project.corpora.all():
        store.forget_joined(other.folder)
