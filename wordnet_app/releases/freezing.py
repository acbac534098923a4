"""Writing a release's files. Nobody sees them until its row is saved."""

import hashlib
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from pipeline import formats
from pipeline.errors import InputError
from pipeline.files.drafts import renamed_into
from pipeline.files.tables import write_table
from pipeline.formats import omw
from pipeline.formats.common.lexicons import extensions_folded
from pipeline.progress import Progress
from pipeline.releasing.anonymous import anonymise
from pipeline.releasing.citation import citation
from pipeline.releasing.entries import ChangedEntry
from pipeline.releasing.lists import as_text
from pipeline.wordnet import index, records
from pipeline.wordnet.checks import CHECKS, run_checks
from pipeline.wordnet.records import append_text
from pipeline.wordnet.report import Report
from pipeline.wordnet.statistics import Counts, statistics
from wordnet_app.db.reading import snapshot
from wordnet_app.exchange.exporting import edited_records, in_english, reads_english, write_records
from wordnet_app.exchange.links import concept_words
from wordnet_app.models import Release
from wordnet_app.releases.changelogs import Changelog, SinceImport, SinceRelease
from wordnet_app.wordnet.baseline import Baseline
from wordnet_app.wordnet.borrowed import borrowed_of
from wordnet_app.wordnet.loading import load

ENTRIES_ON_ITS_PAGE = 100


class Freezer:
    """Fills in an unsaved release and its folder. `report` is for the owner alone."""

    def __init__(self, release: Release, report: Report, progress: Progress) -> None:
        self.release, self.report, self.progress = release, report, progress
        self.project = release.project
        self.last = self.project.releases.standing().first()
        self.imported: index.Wordnet | None = None  # what a first release is compared with

    def freeze(self, borrowed: bool, drop_outside: bool) -> None:
        wordnet = self._read(borrowed)
        if drop_outside:
            wordnet = self._without_outside_relations(wordnet)
        self._check(wordnet)
        self.release.folder.mkdir(parents=True)
        stem = f"{self.project.slug}-{self.release.version}".lstrip("-")
        lmf = self._write_lmf(wordnet, f"{stem}.xml.gz")
        self._write_tab(wordnet, f"{stem}.tab")
        self._write_statistics(wordnet)
        lexicon = wordnet.lexicons[0]
        if self.last:  # a file is compared with a file, since writing may restate things
            del wordnet
            wordnet = index.Wordnet(formats.read([lmf]))
        self._write_changelog(wordnet, lexicon)
        day = timezone.localdate(self.release.made)
        self._write_text(
            "CITATION.cff", citation(lexicon, self.release.authors, day), gettext_noop("Citation")
        )
        sums = "".join(f"{file['sha256']}  {file['name']}\n" for file in self.release.files)
        self._write_text("SHA256SUMS", sums, gettext_noop("Checksums"))

    def _read(self, borrowed: bool) -> index.Wordnet:
        self.progress(_("Reading the wordnet"))
        with snapshot():
            self.project.refresh_from_db()
            baseline = Baseline(self.project.wordnet)
            stream = edited_records(baseline, borrowed)
            self.concepts = concept_words(self.project.wordnet_id)
            if not self.last:
                original = load(baseline.wordnet, borrowed, rows=baseline.original_rows)
                self.imported = index.Wordnet(extensions_folded(original, Report()))
            if not borrowed and (links := borrowed_of(self.project.wordnet_id).count()):
                self.report.add(_("Hypernyms borrowed from the pivot, left out"), count=links)
        wordnet = index.Wordnet(extensions_folded(stream, self.report))
        if not wordnet.entries:
            raise InputError(_("There is nothing to release yet: the wordnet has no words."))
        anonymise(wordnet.records, self.report)
        wordnet.lexicons[0].version = self.release.version
        append_text(wordnet.lexicons[0].extra, "dc:identifier", self.release.identifier)
        return wordnet

    def _without_outside_relations(self, wordnet: index.Wordnet) -> index.Wordnet:
        here = {meaning.id for meaning in wordnet.meanings}
        for meaning in wordnet.meanings:
            inside = [relation for relation in meaning.relations if relation.target in here]
            if count := len(meaning.relations) - len(inside):
                self.report.add(_("Relations that lead out of the wordnet, left out"), count=count)
                meaning.relations = inside
        return index.Wordnet(wordnet.records)

    def _check(self, wordnet: index.Wordnet) -> None:
        self.progress(_("Checking"))
        counts = {code: len(found) for code, found in run_checks(wordnet).items()}
        errors = [code for code in counts if code.startswith("E")]
        if errors:
            found = [f"{code} {CHECKS[code].title}: {counts[code]:,}" for code in errors]
            lines = [_("Nothing was released, since the file would not be valid."), *found]
            lines.append(_("Wordnet › Health, or check_wordnet, lists each case."))
            if "E401" in errors:
                advice = _(
                    "A release can also leave out the relations that lead out of the wordnet "
                    "(--drop-outside), while the project keeps them."
                )
                lines.append(advice)
            raise InputError("\n".join(lines))
        for code, count in counts.items():
            check = CHECKS[code]
            warning = {"code": code, "title": check.english_title, "count": count}
            self.release.warnings.append(warning)
            self.report.add(f"{code} {check.title}", count=count)

    def _write_lmf(self, wordnet: index.Wordnet, name: str) -> Path:
        path = self.release.folder / name
        for line in write_records(wordnet.records, path, "lmf", self.progress).lines():
            self.report.note(line)
        self._add(path, "WN-LMF")
        return path

    def _write_tab(self, wordnet: index.Wordnet, name: str) -> None:
        """With no list of what the format cannot hold: the WN-LMF file has all that."""
        path = self.release.folder / name
        with renamed_into(path) as draft, draft.open("wb") as file:
            omw.write(wordnet.records, file, self.report)
        self._add(path, "OMW .tab")

    def _write_statistics(self, wordnet: index.Wordnet) -> None:
        table = statistics(wordnet)
        # A list, since PostgreSQL does not keep the order of an object's keys.
        self.release.statistics = [{"pos": pos} | asdict(row) for pos, row in table.items()]
        rows = [[pos, *map(str, astuple(row))] for pos, row in table.items()]
        path = self.release.folder / "statistics.tsv"
        with renamed_into(path) as draft:
            write_table(draft, ["pos", *Counts.__annotations__], rows)
        self._add(path, gettext_noop("Statistics"))

    def _write_changelog(self, wordnet: index.Wordnet, lexicon: records.Lexicon) -> None:
        """Its file is in English, and its page in the language of the one who releases it."""
        self.progress(_("Writing the changelog"))
        changelog: Changelog
        if self.last:
            changelog = SinceRelease(self.last, wordnet, self.concepts)
        else:
            assert self.imported
            changelog = SinceImport(self.imported, wordnet, self.concepts)
        with in_english():
            paragraphs, entries = changelog.told()
            released = f"Released on {timezone.localdate(self.release.made)}."
            text = as_text(f"{lexicon.label} {lexicon.version}", [released, *paragraphs], entries)
        self._write_text("CHANGELOG.md", text, gettext_noop("Changelog"))
        if not reads_english():
            paragraphs, entries = changelog.told()
        self.release.changelog = {
            "paragraphs": paragraphs,
            "entries": [_for_page(entry) for entry in entries[:ENTRIES_ON_ITS_PAGE]],
            "more": len(entries[ENTRIES_ON_ITS_PAGE:]),
        }
        if entries and self.imported:
            self._warn_of_same_version(self.imported.lexicons[0], lexicon)

    def _warn_of_same_version(self, imported: records.Lexicon, released: records.Lexicon) -> None:
        if (imported.id, imported.version) == (released.id, released.version):
            warning = _("What was imported has this version too. A program that has it skips this.")
            self.report.note(warning)

    def _write_text(self, name: str, text: str, what: str) -> None:
        path = self.release.folder / name
        with renamed_into(path) as draft:
            draft.write_bytes(text.encode())
        self._add(path, what)

    def _add(self, path: Path, what: str) -> None:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        described = {"name": path.name, "what": what, "size": path.stat().st_size, "sha256": digest}
        self.release.files.append(described)


def _for_page(entry: ChangedEntry) -> dict[str, Any]:
    facts = [fact for fact in entry.facts if fact[0] != "id"]
    return {"words": entry.words, "pos": entry.pos, "news": entry.news, "facts": facts}
