"""What a release says has changed. It names no person and no source."""

from collections import Counter
from collections.abc import Mapping

from django.utils.translation import gettext as _

from pipeline import formats
from pipeline.releasing.anonymous import anonymise
from pipeline.releasing.entries import ChangedEntry, Comparison, Fate
from pipeline.releasing.lists import tally
from pipeline.releasing.renaming import with_ids_of
from pipeline.wordnet import index
from pipeline.wordnet.differences import differences
from pipeline.wordnet.report import Report
from wordnet_app.models import Release
from wordnet_app.templatetags.words import relation_name

Told = tuple[list[str], list[ChangedEntry]]  # paragraphs and entries, in the active language


class SinceRelease:
    def __init__(self, last: Release, now: index.Wordnet, concepts: Mapping[str, str]) -> None:
        before = index.Wordnet(formats.read([last.wordnet_file()]))
        former_ids = [synset.id for synset in before.synsets]
        before = with_ids_of(now, before)
        self.renamed = sum(
            synset.id != id and synset.id in now.synset_by_id
            for synset, id in zip(before.synsets, former_ids, strict=True)
        )
        self.version = last.version
        self.comparison = Comparison(before, now, relation_name, concepts)
        self.differences = list(differences(before, now))

    def told(self) -> Told:
        entries = self.comparison.entries(self.differences)
        listed = [entry for entry in entries if entry.phrases or entry.fate is not Fate.CHANGED]
        paragraphs = [_("Changes since %s.") % self.version + f" {tally(listed)}"]
        if self.renamed:
            paragraphs.append(_("Synsets that have a new id: %s.") % f"{self.renamed:,}")
        if details := Counter(name for entry in entries for name in entry.details):
            counted = "; ".join(f"{name}: {count:,}" for name, count in details.most_common())
            paragraphs.append(_("Changed details, which are not listed: %s.") % counted)
        return paragraphs, _for_strangers(listed)


class SinceImport:
    """Only additions: what the team has removed may never have been public."""

    def __init__(
        self, before: index.Wordnet, now: index.Wordnet, concepts: Mapping[str, str]
    ) -> None:
        anonymise(before.records, Report())
        self.comparison = Comparison(before, now, relation_name, concepts)
        found = differences(before, now) if before.entries else ()
        self.additions = [one for one in found if one.is_addition]

    def told(self) -> Told:
        if not self.comparison.before.entries:
            return [_("The first release.")], []
        entries = self.comparison.entries(self.additions)
        listed = [entry for entry in entries if entry.phrases or entry.fate is Fate.NEW]
        opening = _("The first release. It lists what was added to the imported wordnet.")
        return [f"{opening} {tally(listed)}"], _for_strangers(listed)


Changelog = SinceRelease | SinceImport


def _for_strangers(entries: list[ChangedEntry]) -> list[ChangedEntry]:
    for entry in entries:
        entry.authors, entry.evidence, entry.details = [], [], []
    return entries
