"""Writing a release's files. Nobody sees them until its row is saved."""

import hashlib
from collections import Counter
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from pipeline import formats
from pipeline.errors import InputError
from pipeline.files.drafts import renamed_into
from pipeline.files.tables import write_table
from pipeline.formats import omw
from pipeline.formats.common.lexicons import extensions_folded
from pipeline.progress import Progress
from pipeline.releasing.anonymous import anonymise
from pipeline.releasing.citation import citation
from pipeline.releasing.entries import ChangedEntry, Comparison, Fate
from pipeline.releasing.lists import as_text, tally
from pipeline.releasing.renaming import with_ids_of
from pipeline.wordnet.checks import CHECKS, run_checks
from pipeline.wordnet.differences import differences
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Lexicon, append_text
from pipeline.wordnet.report import Report
from pipeline.wordnet.statistics import Counts, statistics
from wordnet_app.db.reading import snapshot
from wordnet_app.exchange.exporting import edited_records, in_english, write_records
from wordnet_app.exchange.links import concept_words
from wordnet_app.models import Release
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
        self.imported: Wordnet | None = None  # what a first release is compared with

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
            wordnet = Wordnet(formats.read([lmf]))
        self._write_changelog(wordnet, lexicon)
        day = timezone.localdate(self.release.made)
        self._write_text("CITATION.cff", citation(lexicon, self.release.authors, day), "Citation")
        sums = "".join(f"{file['sha256']}  {file['name']}\n" for file in self.release.files)
        self._write_text("SHA256SUMS", sums, "Checksums")

    def _read(self, borrowed: bool) -> Wordnet:
        self.progress(_("Reading the wordnet"))
        with snapshot():
            self.project.refresh_from_db()
            baseline = Baseline(self.project.wordnet)
            stream = edited_records(baseline, borrowed)
            self.concepts = concept_words(self.project.wordnet_id)
            if not self.last:
                original = load(baseline.wordnet, borrowed, rows=baseline.original_rows)
                self.imported = Wordnet(extensions_folded(original, Report()))
            if not borrowed and (links := borrowed_of(self.project.wordnet_id).count()):
                self.report.add(_("Hypernyms borrowed from the pivot, left out"), count=links)
        wordnet = Wordnet(extensions_folded(stream, self.report))
        if not wordnet.entries:
            raise InputError(_("There is nothing to release yet: the wordnet has no words."))
        anonymise(wordnet.records, self.report)
        wordnet.lexicons[0].version = self.release.version
        append_text(wordnet.lexicons[0].extra, "dc:identifier", self.release.identifier)
        return wordnet

    def _without_outside_relations(self, wordnet: Wordnet) -> Wordnet:
        here = {meaning.id for meaning in wordnet.meanings}
        for meaning in wordnet.meanings:
            inside = [relation for relation in meaning.relations if relation.target in here]
            if count := len(meaning.relations) - len(inside):
                self.report.add(_("Relations that lead out of the wordnet, left out"), count=count)
                meaning.relations = inside
        return Wordnet(wordnet.records)

    def _check(self, wordnet: Wordnet) -> None:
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
            title = CHECKS[code].title
            self.release.warnings.append({"code": code, "title": title, "count": count})
            self.report.add(f"{code} {title}", count=count)

    def _write_lmf(self, wordnet: Wordnet, name: str) -> Path:
        path = self.release.folder / name
        for line in write_records(wordnet.records, path, "lmf", self.progress).lines():
            self.report.note(line)
        self._add(path, "WN-LMF")
        return path

    def _write_tab(self, wordnet: Wordnet, name: str) -> None:
        """With no list of what the format cannot hold: the WN-LMF file has all that."""
        path = self.release.folder / name
        with renamed_into(path) as draft, draft.open("wb") as file:
            omw.write(wordnet.records, file, self.report)
        self._add(path, "OMW .tab")

    def _write_statistics(self, wordnet: Wordnet) -> None:
        table = statistics(wordnet)
        # A list, since PostgreSQL does not keep the order of an object's keys.
        self.release.statistics = [{"pos": pos} | asdict(row) for pos, row in table.items()]
        rows = [[pos, *map(str, astuple(row))] for pos, row in table.items()]
        path = self.release.folder / "statistics.tsv"
        with renamed_into(path) as draft:
            write_table(draft, ["pos", *Counts.__annotations__], rows)
        self._add(path, "Statistics")

    def _write_changelog(self, wordnet: Wordnet, lexicon: Lexicon) -> None:
        self.progress(_("Writing the changelog"))
        if self.last:
            paragraphs, entries = self._since_release(self.last, wordnet)
        else:
            paragraphs, entries = self._since_import(wordnet)
        for entry in entries:
            entry.authors, entry.evidence, entry.details = [], [], []
        title = f"{lexicon.label} {lexicon.version}"
        paragraphs.insert(0, f"Released on {timezone.localdate(self.release.made)}.")
        self._write_text("CHANGELOG.md", as_text(title, paragraphs, entries), "Changelog")
        self.release.changelog = {
            "paragraphs": paragraphs[1:],
            "entries": [_for_page(entry) for entry in entries[:ENTRIES_ON_ITS_PAGE]],
            "more": len(entries[ENTRIES_ON_ITS_PAGE:]),
        }

    def _since_release(
        self, last: Release, wordnet: Wordnet
    ) -> tuple[list[str], list[ChangedEntry]]:
        before = Wordnet(formats.read([last.wordnet_file()]))
        former_ids = [synset.id for synset in before.synsets]
        before = with_ids_of(wordnet, before)
        renamed = sum(
            synset.id != id and synset.id in wordnet.synset_by_id
            for synset, id in zip(before.synsets, former_ids, strict=True)
        )
        comparison = Comparison(before, wordnet, in_english, self.concepts)
        entries = comparison.entries(differences(before, wordnet))
        told = [entry for entry in entries if entry.phrases or entry.fate is not Fate.CHANGED]
        paragraphs = [f"Changes since {last.version}. {tally(told)}"]
        if renamed:
            paragraphs.append(f"Synsets that have a new id: {renamed:,}.")
        if details := Counter(name for entry in entries for name in entry.details):
            counted = "; ".join(f"{name}: {count:,}" for name, count in details.most_common())
            paragraphs.append(f"Changed details, which are not listed: {counted}.")
        return paragraphs, told

    def _since_import(self, wordnet: Wordnet) -> tuple[list[str], list[ChangedEntry]]:
        """Only additions: what the team has removed may never have been public."""
        before = self.imported
        assert before
        if not before.entries:
            return ["The first release."], []
        anonymise(before.records, Report())
        added = [one for one in differences(before, wordnet) if one.is_addition]
        entries = Comparison(before, wordnet, in_english, self.concepts).entries(added)
        told = [entry for entry in entries if entry.phrases or entry.fate is Fate.NEW]
        base = before.lexicons[0]
        if told and (base.id, base.version) == (wordnet.lexicons[0].id, self.release.version):
            warning = _("What was imported has this version too. A program that has it skips this.")
            self.report.note(warning)
        opening = "The first release. It lists what was added to the imported wordnet."
        return [f"{opening} {tally(told)}"], told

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
