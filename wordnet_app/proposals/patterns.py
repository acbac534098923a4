"""A project's patterns: what the product ships for its language, under its owner's edits."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from pipeline import languages
from pipeline.errors import InputError
from pipeline.patterns import grammar, notation
from wordnet_app.history.changes import changing
from wordnet_app.models import Decision, Job, Project

MOST_PATTERNS = 200
UNJUDGED_TRUST = 0.3  # of a discovered pattern that the wordnet is too small to judge


class Acceptance(NamedTuple):
    accepted: int
    decided: int

    @property
    def share(self) -> float:
        return self.accepted / self.decided


def grammar_of(project: Project) -> grammar.Grammar:
    return grammar.load(languages.code_of(project.language), project.patterns)


def grammar_data(project: Project) -> dict[str, Any]:
    return _shipped(project) | (project.patterns or {})


def save_pattern(
    project: Project, user: User | None, pattern: grammar.Pattern, replacing: str = ""
) -> None:
    """Add a pattern, or put it in the place of the one named `replacing`."""
    notation.parse(pattern.notation)
    with _editing(project, user, _("Saved the pattern “%s”") % pattern.name) as data:
        names = [old["name"] for old in data["patterns"]]
        if pattern.name in names and pattern.name != replacing:
            raise InputError(
                _("There is a pattern named “%s” already. Choose another name.") % pattern.name
            )
        at = names.index(replacing) if replacing in names else len(names)
        if at >= MOST_PATTERNS:
            raise InputError(
                _("A project has at most %s patterns. Remove one first.") % MOST_PATTERNS
            )
        data["patterns"] = [*data["patterns"][:at], asdict(pattern), *data["patterns"][at + 1 :]]


def remove_pattern(project: Project, user: User | None, name: str) -> None:
    with _editing(project, user, _("Removed the pattern “%s”") % name) as data:
        data["patterns"] = [pattern for pattern in data["patterns"] if pattern["name"] != name]


def save_word_lists(project: Project, user: User | None, lists: dict[str, str]) -> None:
    with _editing(project, user, _("Edited the patterns' word lists")) as data:
        data |= {name: " ".join(words.split()) for name, words in lists.items()}


def restore(project: Project, user: User | None) -> None:
    with _editing(project, user, _("Restored the language's own patterns")) as data:
        data |= _shipped(project)


def keep_finding(job: Job, user: User | None, written: str) -> None:
    """Keep one that a discovery found. Its precision is a sample's, so its trust stays moderate."""
    for finding in job.result.get("findings", ()):
        if finding["notation"] == written and written not in (
            old.notation for old in grammar_of(job.project).patterns
        ):
            precision = finding["precision"]
            trust = UNJUDGED_TRUST if precision is None else round(min(0.2 + precision / 2, 0.6), 2)
            save_pattern(
                job.project, user, grammar.Pattern(written.replace(" [,]", "")[:60], written, trust)
            )


def drop_finding(job: Job, written: str) -> None:
    if findings := job.result.get("findings"):
        job.result["findings"] = [finding for finding in findings if finding["notation"] != written]
        job.save(update_fields=["result"])


def acceptance(project: Project) -> dict[str, Acceptance]:
    """By pattern name, of the proposals that were decided one by one."""
    decisions = project.decisions.filter(in_bulk=False).exclude(pattern="").values_list("pattern")
    tallies = decisions.annotate(
        accepted=Count("pk", filter=Q(verdict=Decision.Verdict.ACCEPT)), decided=Count("pk")
    )
    return {name: Acceptance(accepted, decided) for name, accepted, decided in tallies}


def _shipped(project: Project) -> dict[str, Any]:
    return grammar.shipped(languages.code_of(project.language))


@contextmanager
def _editing(project: Project, user: User | None, summary: str) -> Iterator[dict[str, Any]]:
    """Only what differs from the shipped data is kept, so that the rest follows later releases."""
    with changing(project, user, "patterns:edit") as editor:
        project.refresh_from_db(fields=["patterns"])
        yield (data := grammar_data(project))
        shipped = _shipped(project)
        editor.update(
            project,
            patterns={key: value for key, value in data.items() if value != shipped[key]} or None,
        )
        editor.describe(summary)
