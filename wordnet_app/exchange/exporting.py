"""A project's wordnet into a file, from one snapshot."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from pipeline import formats
from pipeline.allocation import bulk_allocation
from pipeline.errors import InputError
from pipeline.files.drafts import renamed_into
from pipeline.files.tables import write_table
from pipeline.progress import Progress, silent
from pipeline.releasing import lists
from pipeline.releasing.entries import ChangedEntry, Comparison
from pipeline.wordnet import index, records
from pipeline.wordnet.differences import differences, extension
from pipeline.wordnet.mending import forget_senses, mend_members
from pipeline.wordnet.report import Report
from wordnet_app import jobs
from wordnet_app.db.pieces import pieces
from wordnet_app.db.reading import snapshot
from wordnet_app.exchange.credits import add_credits
from wordnet_app.exchange.links import concept_words, state_links
from wordnet_app.models import Job, Project, Synset
from wordnet_app.templatetags.words import relation_name
from wordnet_app.wordnet.baseline import Baseline
from wordnet_app.wordnet.borrowed import borrowed_of
from wordnet_app.wordnet.loading import load

# Of the list of changes.
TABLE_SUFFIXES = (".xlsx", ".csv", ".tsv")
TEXT_SUFFIXES = (".md", ".txt")
ENTRIES_SHOWN = 10


def start_export(
    project: Project,
    user: User,
    format: str = "lmf",
    only: str = "",
    borrowed: bool = False,
    compressed: bool = False,
) -> Job:
    """`only` is "extension", "changes", or "entries" for the changes as a text.

    It waits for no other job, as it reads a snapshot.
    """
    suffix = formats.format_for(Path(), format).suffixes[0]
    if only == "entries":
        only, name = "changes", f"{project.slug}-changes.md"
    elif only == "changes":
        suffix = suffix if suffix in TABLE_SUFFIXES else TABLE_SUFFIXES[0]
        name = f"{project.slug}-changes{suffix}"
    else:
        name = f"{project.slug}-additions{suffix}" if only else project.slug + suffix
        name += ".gz" if compressed and suffix != ".zip" else ""
    params: dict[str, Any] = {"out": name, "format": format, "only": only, "borrowed": borrowed}
    return jobs.start(
        project, user, "export_wordnet", _("Exporting the wordnet"), in_turn=False, **params
    )


def current_records(project: Project, borrowed: bool = False) -> list[records.Record]:
    """Every lexicon of the project but its pivot, in the order of their import."""
    with snapshot():
        project.refresh_from_db()
        baseline = Baseline(project.wordnet)
        held = (
            project.wordnets.filter(published=True).exclude(pk=project.pivot_id or 0).order_by("pk")
        )
        parts = [
            edited_records(baseline, borrowed) if wordnet == baseline.wordnet else load(wordnet)
            for wordnet in held
        ]
    return [record for part in parts for record in part]


def edited_records(
    baseline: Baseline, borrowed: bool = False, flat: bool = False
) -> list[records.Record]:
    stream = load(baseline.wordnet, borrowed, flat)
    if baseline.regrouped:
        wordnet = index.Wordnet(stream)
        mend_members(wordnet, _regrouped(baseline))
        forget_senses(wordnet, baseline.removed)
    # Beside the imported state, only a link that someone made is a difference.
    only = baseline.original["synset"] if flat else None
    is_enriched = state_links(baseline.wordnet.pk, stream, only)
    mark = "+linked" if is_enriched and not baseline.edits else ""
    if borrowed and borrowed_of(baseline.wordnet.pk).exists():
        mark += "+borrowed"
    versions = {}
    for lexicon in stream:
        if isinstance(lexicon, records.Lexicon):
            lexicon.version = versions[lexicon.id] = baseline.version_of(lexicon.version) + mark
            if lexicon.extends in versions and (baseline.unreleased or mark):
                lexicon.extra["Extends"]["version"] = versions[lexicon.extends]
    return stream


def _regrouped(baseline: Baseline) -> dict[str, list[str]]:
    """The synsets whose senses have changed, each with its senses, oldest first."""
    # In WN-LMF 1.0 a synset's words have no order, unless someone has given them one here.
    has_order = baseline.wordnet.lexicon.lmf_version > "1.0"
    found: dict[str, list[str]] = {}
    for keys in pieces(baseline.regrouped):
        synsets = Synset.objects.filter(pk__in=keys)
        synsets = synsets if has_order else synsets.exclude(members=[])
        for synset, sense in synsets.order_by("senses").values_list("uid", "senses__uid"):
            found.setdefault(synset, []).append(sense)
    return found


def export_whole(
    project: Project,
    path: Path,
    format: str = "",
    borrowed: bool = False,
    progress: Progress = silent,
) -> Report:
    format = formats.format_for(path, format).name
    progress(_("Reading the wordnet"))
    with bulk_allocation():
        stream = current_records(project, borrowed)
        if not any(isinstance(record, records.Entry) for record in stream):
            raise InputError(_("There is nothing to export yet: the wordnet has no words."))
        report = write_records(stream, path, format, progress)
    if not borrowed and (links := borrowed_of(project.wordnet_id).count()):
        report.add(
            _("Hypernyms borrowed from the pivot, left out as they are not the wordnet's own"),
            count=links,
        )
    return report


def export_extension(
    project: Project, path: Path, format: str = "", progress: Progress = silent
) -> Report:
    chosen = formats.format_for(path, format)
    if "extensions" in chosen.cannot_hold:
        raise InputError(
            _("%s cannot hold an extension. Export it as WN-LMF 1.1 or later.") % chosen.label
        )
    with bulk_allocation():
        before, after = _before_and_after(project, progress)
        if not before.entries:
            raise InputError(
                _(
                    "This wordnet was begun here, so all of it is your work. "
                    "Export the whole wordnet."
                )
            )
        base, now = before.lexicons[-1], after.lexicons[0]
        heading = replace(
            now, id=f"{base.id}-additions", label=_("Additions to %s") % base.label, extends=base.id
        )
        heading.lmf_version = max(now.lmf_version, "1.1")
        heading.extra = {"Extends": {"version": base.version}}
        report = write_records(list(extension(before, after, heading)), path, chosen.name, progress)
        for difference in differences(before, after):
            if not difference.is_addition:
                kind = _("Left out, since an extension can only add: %s") % difference.label
                report.add(kind, f"{difference.subject} {difference.detail}".strip())
    return report


def export_changes(project: Project, path: Path, progress: Progress = silent) -> Report:
    suffix = path.suffix.lower()
    if suffix not in TABLE_SUFFIXES + TEXT_SUFFIXES:
        raise InputError(
            _("The list of changes is a table or a text. End its name in %s.")
            % ", ".join(TABLE_SUFFIXES + TEXT_SUFFIXES)
        )
    with bulk_allocation(), snapshot():
        before, after = _before_and_after(project, progress)
        comparison = Comparison(before, after, relation_name, concept_words(project.wordnet_id))
        found = list(differences(before, after))
        with in_english():
            entries = comparison.entries(found)
            add_credits(project, entries)
            _write_changes(entries, before.lexicons[0], path)
        if not reads_english():
            entries = comparison.entries(found)
    report = Report()
    report.note(lists.tally(entries))
    for entry in entries[:ENTRIES_SHOWN]:
        report.note(entry.headline)
    if entries[ENTRIES_SHOWN:]:
        report.note("…")
    return report


def _write_changes(entries: list[ChangedEntry], base: records.Lexicon, path: Path) -> None:
    suffix = path.suffix.lower()
    with renamed_into(path) as draft:
        if suffix in TABLE_SUFFIXES:
            write_table(draft, lists.COLUMNS, lists.table_rows(entries))
        else:
            title = f"Changes to {base.label} {base.version}"
            text = lists.as_text(title, [lists.tally(entries)], entries, markdown=suffix == ".md")
            draft.write_text(text, encoding="utf-8")


def in_english() -> override:
    """For the files that go to other teams, whoever makes them."""
    return override(settings.LANGUAGE_CODE)


def reads_english() -> bool:
    return get_language() == settings.LANGUAGE_CODE


def _before_and_after(project: Project, progress: Progress) -> tuple[index.Wordnet, index.Wordnet]:
    progress(_("Comparing the wordnet with what was imported"))
    with snapshot():
        project.refresh_from_db()
        baseline = Baseline(project.wordnet)
        before, after = (
            load(baseline.wordnet, flat=True, rows=baseline.original_rows),
            edited_records(baseline, flat=True),
        )
    return index.Wordnet(before), index.Wordnet(after)


def write_records(
    stream: list[records.Record], path: Path, format: str, progress: Progress
) -> Report:
    def watched() -> Iterator[records.Record]:
        for start in range(0, len(stream), 2000):
            progress(_("Writing the file"), start, len(stream))
            yield from stream[start : start + 2000]

    with renamed_into(path) as draft:
        return formats.write(watched(), draft, format)
