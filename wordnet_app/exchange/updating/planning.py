"""What an update would do. It reads one snapshot, and writes nothing."""

import re
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from orjson import loads

from pipeline import formats
from pipeline.errors import InputError
from pipeline.formats.base import Format
from pipeline.progress import Progress
from pipeline.updating.fields import merge_attributes
from pipeline.updating.incoming import Incoming, as_written, fill_in, fill_in_unsaid, read_incoming
from pipeline.updating.matching import matched
from pipeline.updating.merge import Conflict, merge
from pipeline.updating.retargeting import retarget
from pipeline.updating.tidying import complete_orders
from pipeline.updating.version import SynsetFacts, Version
from pipeline.wordnet import records
from pipeline.wordnet.report import Report
from wordnet_app.exchange.exporting import current_records
from wordnet_app.exchange.updating.stored import StoredVersion, read_earlier, read_stored
from wordnet_app.history.drafts import Meanwhile
from wordnet_app.models import Lexicon, Project, Wordnet
from wordnet_app.wordnet.baseline import Baseline, former_ids
from wordnet_app.wordnet.loading import snapshot

Fields = dict[str, Any]
HEADING = ("uid", "label", "email", "license", "version")
# The ids that lexreview gives end in a wordnet's mark and a number.
MADE_IN_LEXREVIEW = re.compile(r"-[0-9a-f]{4}-[0-9]+$")
# A file that would remove more than half of this many synsets is a part, or another wordnet.
FEWEST_TO_JUDGE = 20
FEWEST_SPARE_NUMBERS = 100


@dataclass
class Plan:
    meanwhile: Meanwhile
    first_number: int  # of their new things
    wordnet: Wordnet  # its counter is past the numbers of their new things
    ours: StoredVersion
    theirs: Version
    result: Version
    conflicts: list[Conflict]
    heading: Fields  # the lexicon's fields afterwards
    # The file's own, if it is a release and so the baseline from now on.
    release: Fields | None


def plan_update(
    project: Project, file: Incoming, format: Format | None, progress: Progress
) -> Plan:
    """`format` is the one that would write such a file."""
    progress(_("Reading the wordnet"))
    is_lossy = format is None or "metadata" in format.cannot_hold
    with snapshot():
        project.refresh_from_db()
        wordnet = Wordnet.objects.get(pk=project.wordnet_id)
        lexicon, meanwhile = wordnet.lexicon, Meanwhile(project)
        stored = read_stored(wordnet)
        ours = stored.version
        # These are left for what reviewers add meanwhile. A larger wordnet gives them longer.
        wordnet.next_number += max(FEWEST_SPARE_NUMBERS, len(ours.things) // 20)
        first_number = wordnet.next_number
        baseline = Baseline(wordnet, exported_as=file.lexicon.version if file.lexicon else "")
        base = read_earlier(wordnet, baseline.original_rows, ours)
        rows = baseline.original_rows(Lexicon, wordnet, "id", "extra", *HEADING)
        _key, extra, *values = next(rows)
        imported = dict(zip(HEADING, values, strict=True)) | {"extra": loads(extra)}
        base.prefix = imported["uid"]
        if file.lexicon:
            theirs = file.version
        else:
            theirs = _extended(base, file.extensions, former_ids(wordnet))
        del baseline, rows
        is_release = not is_lossy and _is_release(file, imported) and bool(base.things)
        if released := _own_release_in(file, project):
            base, is_release = matched(released, base, ours, wordnet.next_number), False
            wordnet.next_number = _number_after(base, wordnet)
            complete_orders(base)
        written = None
        if file.lexicon and format and not is_release:
            borrowed = file.lexicon.version.endswith("+borrowed")
            written = as_written(current_records(project, borrowed), format, project.language)

    progress(_("Matching the file with the wordnet"))
    theirs = matched(theirs, base, ours, wordnet.next_number)
    wordnet.next_number = _number_after(theirs, wordnet)
    if written:
        written = matched(written, ours, ours, wordnet.next_number)
        fill_in(theirs, ours, written, has_ids=not is_lossy)
    elif format is None:
        fill_in_unsaid(theirs, ours)
    del written
    complete_orders(theirs)
    _check_related(base, theirs)

    progress(_("Merging"))
    result, conflicts = merge(base, ours, theirs)
    heading, release = {}, None
    if file.lexicon and is_release:
        release = {name: getattr(file.lexicon, name.replace("uid", "id")) for name in HEADING}
        release["extra"] = file.lexicon.extra
        heading = _merged_heading(imported, lexicon, release)
    if file.lexicon and not is_lossy and result != ours:
        heading["lmf_version"] = max(lexicon.lmf_version, file.lexicon.lmf_version)
    return Plan(
        meanwhile, first_number, wordnet, stored, theirs, result, conflicts, heading, release
    )


def _number_after(version: Version, wordnet: Wordnet) -> int:
    return max(wordnet.next_number - 1, *map(int, version.things), 0) + 1


def _own_release_in(file: Incoming, project: Project) -> Version | None:
    """The project's release that the file is a copy of. What a release omits, nobody removed."""
    identifiers = file.lexicon.extra.get("dc:identifier", "") if file.lexicon else ""
    for release in project.releases.standing().defer("changelog"):
        if release.identifier in identifiers:
            stream = formats.read([release.wordnet_file()])
            return read_incoming(stream, project.language, Report()).version
    return None


def _is_release(file: Incoming, imported: Fields) -> bool:
    """Else it is somebody's edited copy, whose changes count as ours against the next release."""
    if file.lexicon is None or "+" in file.lexicon.version:
        return False
    if (file.lexicon.id, file.lexicon.version) == (imported["uid"], imported["version"]):
        return False
    return not any(MADE_IN_LEXREVIEW.search(thing.id) for thing in file.version.things.values())


def _extended(base: Version, extension: list[records.Record], known: dict[str, str]) -> Version:
    retarget(extension, base, known)
    version = base.with_keys({key: thing.id for key, thing in base.things.items()})
    for record in extension:
        if not isinstance(record, records.Lexicon):
            version.add(record)
    return version


def _check_related(base: Version, theirs: Version) -> None:
    synsets = base.all_of(SynsetFacts)
    found = len(synsets.keys() & theirs.things.keys())
    if len(synsets) >= FEWEST_TO_JUDGE and found < len(synsets) / 2:
        message = _(
            "The file has only %(found)s of this wordnet's %(all)s synsets, so it seems to be a "
            "part of it, or another wordnet. Give all the files of a version. Nothing was changed."
        )
        raise InputError(message % {"found": f"{found:,}", "all": f"{len(synsets):,}"})


def _merged_heading(imported: Fields, lexicon: Lexicon, stated: Fields) -> Fields:
    """Where both have changed a field of the lexicon itself, ours stands."""
    own = {name: getattr(lexicon, name) for name in HEADING}
    heading, _theirs = merge_attributes(imported, own, {name: stated[name] for name in HEADING})
    heading["extra"], _theirs = merge_attributes(imported["extra"], lexicon.extra, stated["extra"])
    return heading
