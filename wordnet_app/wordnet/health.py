"""A wordnet's state: its checks, its statistics, and what each clean-up step would do.

It is worked out in one pass and kept in files, so that the pages are quick at any size.
"""

from collections.abc import Collection
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline.allocation import bulk_allocation
from pipeline.files.drafts import renamed_into
from pipeline.formats.features import FEATURES, features_of
from pipeline.progress import Progress, silent
from pipeline.text.normalise import search_key
from pipeline.wordnet import index
from pipeline.wordnet.checks import Finding, run_checks
from pipeline.wordnet.cleanup import STEPS
from pipeline.wordnet.statistics import statistics
from wordnet_app import jobs
from wordnet_app.db.reading import snapshot
from wordnet_app.models import Entry, Job, Lexicon, Project, Synset
from wordnet_app.wordnet.loading import load

CHECKED_AT_ONCE = 20_000  # rows; a larger wordnet is checked by a job


class LinkedFinding(NamedTuple):
    """A finding, with the synset or entry on whose page it is mended.

    Neither, if that has gone since.
    """

    id: str
    name: str
    detail: str
    synset: int | None
    entry: int | None


def examined(project: Project) -> tuple[index.Wordnet, int]:
    """The wordnet as its users see it, borrowed links included, and its revision."""
    with snapshot():
        project.refresh_from_db()
        return index.Wordnet(load(project.wordnet, borrowed=True)), project.revision


def readable(wordnet: index.Wordnet, finding: Finding) -> tuple[str, str, str]:
    """The id, the words of the thing, and the detail with words for the ids in it."""
    id, detail = finding
    words = [
        wordnet.name(word) if word in wordnet.synset_by_id or word in wordnet.sense_ids else word
        for word in detail.split()
    ]
    return id, wordnet.name(id), " ".join(words)


def examine(project: Project, progress: Progress = silent) -> dict[str, Any]:
    with bulk_allocation():
        progress(_("Reading the wordnet"))
        wordnet, state = examined(project)
        progress(_("Checking"))
        findings = run_checks(wordnet)
        for code, found in findings.items():
            _save(project, code, [readable(wordnet, finding) for finding in found])
        steps = {}
        for done, (name, step) in enumerate(STEPS.items()):
            progress(_("Previewing the clean-up steps"), done, len(STEPS))
            plan = step(wordnet)
            steps[name] = {
                "digest": plan.digest(),
                "counts": plan.report.counts,
                "examples": plan.report.examples,
            }
        summary = {
            "wordnet": project.wordnet_id,
            "revision": state,
            "checked": timezone.now().isoformat(),
            "findings": {code: len(found) for code, found in findings.items()},
            "statistics": {pos: asdict(counts) for pos, counts in statistics(wordnet).items()},
            "steps": steps,
            "features": sorted(
                {feature for record in wordnet.records for feature in features_of(record)}
            ),
        }
    _save(project, "summary", summary)
    return summary


def summary_of(project: Project) -> dict[str, Any] | None:
    """The last results, marked "stale" if the wordnet has changed since.

    A small wordnet is simply checked again.
    """
    project.refresh_from_db(fields=["revision"])
    summary = _saved(project, "summary")
    if summary and summary["revision"] == project.revision:
        return summary
    if project.wordnet.next_number < CHECKED_AT_ONCE:
        return examine(project)
    if summary and summary.get("wordnet") == project.wordnet_id:
        return summary | {"stale": True}
    return None


def features_used(project: Project) -> Collection[str]:
    """What an export would have to hold; where the last check cannot tell, anything."""
    summary = summary_of(project)
    lexicons = Lexicon.objects.filter(wordnet__project=project).exclude(
        wordnet=project.pivot_id or 0
    )
    if summary and "stale" not in summary and lexicons.count() == 1:
        return summary["features"]
    return FEATURES


def running_check(project: Project) -> Job | None:
    return project.jobs.under_way("check_wordnet").first()


def start_check(project: Project, user: User) -> Job:
    return running_check(project) or jobs.start(
        project, user, "check_wordnet", _("Checking the wordnet"), in_turn=False
    )


def findings_of(project: Project, code: str) -> list[list[str]]:
    return _saved(project, code) or []


def linked(project: Project, findings: list[list[str]]) -> list[LinkedFinding]:
    wordnet = project.wordnet_id
    ids = [id for id, _name, _detail in findings]
    keys = [search_key(name) for _id, name, _detail in findings]
    synsets = dict(Synset.objects.filter(wordnet=wordnet, uid__in=ids).values_list("uid", "pk"))
    words = Entry.objects.filter(wordnet=wordnet, key__in=keys).values_list(
        "pk", "uid", "senses__uid"
    )
    entries = {id: key for key, *own_and_sense in words for id in own_and_sense}
    return [
        LinkedFinding(id, name, detail, synsets.get(id), entries.get(id))
        for id, name, detail in findings
    ]


def _path(project: Project, name: str) -> Path:
    return project.cache_folder / "health" / f"{name}.json"


def _save(project: Project, name: str, content: object) -> None:
    (path := _path(project, name)).parent.mkdir(parents=True, exist_ok=True)
    with renamed_into(path) as draft:
        draft.write_bytes(orjson.dumps(content))


def _saved(project: Project, name: str) -> Any:
    path = _path(project, name)
    return orjson.loads(path.read_bytes()) if path.exists() else None
