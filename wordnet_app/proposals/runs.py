"""Starting a run of proposals, and knowing when another is due."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, astuple
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Subquery
from django.utils.translation import gettext as _

from pipeline.attach.cards import Word
from pipeline.attach.settings import Settings
from pipeline.errors import InputError
from wordnet_app.candidates.batches import clean_name, reviewer_named
from wordnet_app.history.changes import lock
from wordnet_app.jobs import lifecycle
from wordnet_app.models import Candidate, Job, Project, Run
from wordnet_app.models.proposal import CONCEPT
from wordnet_app.proposals.batches import open_words


def settings_of(project: Project, **overrides: Any) -> Settings:
    return Settings(**project.run_settings | overrides)


def save_settings(project: Project, **values: Any) -> None:
    """Only what differs from the defaults is kept, so that the rest follows later releases."""
    defaults = asdict(Settings())
    with transaction.atomic():
        lock(project)
        project.refresh_from_db(fields=["run_settings"])
        chosen = asdict(settings_of(project, **values))
        project.run_settings = {
            name: value for name, value in chosen.items() if value != defaults[name]
        }
        project.save(update_fields=["run_settings"])


def remove_own_vectors(project: Project) -> None:
    project.own_vectors.unlink(missing_ok=True)


def word_list(run: Run | None) -> list[Word] | None:
    return None if run is None or run.words is None else [Word(*word) for word in run.words]


def run_params(
    project: Project,
    words: Sequence[Word] | None,
    batch: str = "",
    assignee: str = "",
    **overrides: Any,
) -> dict[str, Any]:
    """What the job `propose` takes. Without `words`, it finds the words itself.

    With them it makes a batch, or adds to the one of this name.
    """
    if words is None and (batch or assignee):
        raise InputError(_("Give the words that the batch is to have."))
    # Checked now, not after the work.
    reviewer_named(project, assignee)
    return {
        "settings": asdict(settings_of(project, **overrides)),
        "words": None if words is None else [astuple(word) for word in words],
        "batch": batch and clean_name(batch),
        "assignee": assignee,
    }


def start_run(
    project: Project, user: User | None, words: Sequence[Word] | None = None, **options: Any
) -> Job:
    return _start(project, user, run_params(project, words, **options))


def refresh(project: Project, user: User | None) -> Job:
    """Renew the queue and every batch. A project that has only ever given lists gets no others."""
    concepts_job = _renew_concepts(project, user)
    own_runs = project.runs.filter(published=True).exclude(settings={})
    if concepts_job and not own_runs.exists():
        return concepts_job
    only_lists = own_runs.exists() and not own_runs.filter(words__isnull=True).exists()
    if not only_lists:
        return start_run(project, user)
    if not (words := open_words(project)):
        if concepts_job:
            return concepts_job
        raise InputError(_("No word of your lists is waiting. Start a new run under Proposals."))
    return _start(project, user, run_params(project, words) | {"renews": True})


def _renew_concepts(project: Project, user: User | None) -> Job | None:
    cards = project.candidates.filter(kind=CONCEPT, state__in=Candidate.OPEN).exclude(position=None)
    if not project.pivot_id or not cards.exists():
        return None
    kind, title = "propose_concepts", _("Ranking the concepts' words again")
    waiting = project.jobs.filter(kind=kind, state=Job.State.QUEUED, params__renews=True).first()
    return waiting or lifecycle.start(project, user, kind, title, renews=True)


def _start(project: Project, user: User | None, params: dict[str, Any]) -> Job:
    with transaction.atomic():
        lock(project)
        if project.jobs.filter(kind="propose", state=Job.State.QUEUED).exists():
            raise InputError(
                _("A run is waiting for its turn already. Let it start, or cancel it.")
            )
        return lifecycle.start(project, user, "propose", _("Making proposals"), **params)


def sources_of(project: Project) -> str:
    """A digest of the evidence that a run would use."""
    corpora = sorted(project.corpora.values_list("fingerprint", flat=True))
    vectors = project.own_vectors.exists() and project.own_vectors.stat().st_size
    translations = sorted(
        project.translation_lists.exclude(fingerprint="").values_list("fingerprint", flat=True)
    )
    language = [project.language, project.language_overrides, project.patterns]
    sources = [corpora, vectors, translations, language, bool(project.pivot_id)]
    if project.encoder:
        sources.append(project.encoder)
    return hashlib.sha256(json.dumps(sources, sort_keys=True).encode()).hexdigest()


def out_of_date(project: Project) -> bool:
    runs = project.runs.filter(pk=project.run_id or 0)
    return any(sources != sources_of(project) for sources in runs.values_list("sources", flat=True))


def decided_since_run(project: Project) -> int:
    """The decisions that the next run can learn from, which those made in bulk are not."""
    last_run = Subquery(project.runs.filter(pk=project.run_id or 0).values("created"))
    return project.decisions.filter(made__gt=last_run, in_bulk=False).count()


def running_job(project: Project) -> Job | None:
    active = project.jobs.filter(kind="propose", state__in=Job.ACTIVE).exclude(
        pk__in=lifecycle.silent()
    )
    return active.defer("params").order_by("pk").first()
