"""A project's dictionaries."""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from io import BytesIO
from itertools import count
from pathlib import Path

import orjson
from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.dictionaries import (
    MULTILINGUAL,
    Dictionary,
    DictionarySense,
    Options,
    lift,
    read_dictionaries,
    read_members,
)
from pipeline.dictionaries.languages import same_language
from pipeline.dictionaries.senses import as_written, joined, runs_from_pivot, tidied, turned_round
from pipeline.errors import InputError
from pipeline.files.decoding import open_text
from pipeline.files.folders import remove_folder
from pipeline.files.member import Member
from pipeline.progress import Progress, silent
from pipeline.text.normalise import search_key
from pipeline.wordnet.report import Report
from wordnet_app import jobs
from wordnet_app.db import bulk
from wordnet_app.models import Candidate, Entry, Job, Project
from wordnet_app.models.translation import Translation, TranslationList

# In the order of DictionarySense's fields.
COLUMNS = ("lemma", "pos", "translation", "sense", "definition", "gloss", "examples", "domains")
# In a project's folder: the files that may have to be read again when its pivot is set.
KEPT_FILES = "dictionaries"


def dictionaries_of(project: Project) -> QuerySet[TranslationList]:
    return project.translation_lists.exclude(fingerprint="").order_by("pk")


def start_adding(
    project: Project, user: User, uploads: Iterable[File], from_pivot: bool | None = None
) -> Job:
    title = _("Adding a dictionary")
    return jobs.start(project, user, "add_translations", title, uploads, from_pivot=from_pivot)


def read(
    project: Project,
    paths: Sequence[Path],
    from_pivot: bool | None = None,
    progress: Progress = silent,
) -> list[Dictionary]:
    """As dictionaries from the project's language into its pivot's, whichever way they run."""
    return read_dictionaries(paths, _options(project, from_pivot, progress))


def _options(project: Project, from_pivot: bool | None, progress: Progress) -> Options:
    def in_pivot(words: Collection[str]) -> list[str]:
        keys = [search_key(word) for word in words]
        entries = Entry.objects.filter(wordnet=project.pivot_id or 0, key__in=keys)
        known = set(entries.values_list("key", flat=True))
        return [word for word in words if search_key(word) in known]

    return Options(
        project.language,
        language_read(project),
        from_pivot,
        in_pivot,
        progress=progress,
        awaits_pivot=not project.pivot_id,
    )


def language_read(project: Project) -> str:
    """The language of the translations that are taken from a dictionary."""
    return project.pivot.lexicon.language if project.pivot else Options.pivot_language


def follow_pivot(project: Project, earlier_language: str, report: Report) -> None:
    """Read the dictionaries as they would have been read, had this pivot come first."""
    if not same_language(earlier_language, language_read(project)):
        for stored in list(dictionaries_of(project).filter(format__in=MULTILINGUAL)):
            _read_again(stored, project, report)
    for stored in list(dictionaries_of(project).filter(awaits_pivot=True)):
        _settle_direction(stored, project, report)
    project.translation_lists.update(awaits_pivot=False)
    remove_folder(project.folder / KEPT_FILES)


def _read_again(stored: TranslationList, project: Project, report: Report) -> None:
    named = {"name": stored.name, "language": language_read(project)}
    path = _kept_file(stored)
    if not path.exists():
        message = _(
            "%(name)s was added before this pivot. If its translations are not in "
            "“%(language)s”, remove it and add it again."
        )
        report.note(message % named)
        return
    # LIFT states its headwords' language. Of Toolbox, only the owner can have said it.
    owner_said = stored.format != lift.LABEL and not stored.awaits_pivot
    options = _options(project, stored.from_pivot if owner_said else None, silent)
    content = path.read_bytes()
    try:
        [dictionary] = read_members([Member(stored.name, lambda: BytesIO(content))], options)
    except InputError as error:
        report.note(f"{error} {_('It stays as it was read.')}")
        return
    add_dictionaries(project, [dictionary], replacing=stored)
    report.note(_("%(name)s has been read again, for its translations in “%(language)s”.") % named)


def _settle_direction(stored: TranslationList, project: Project, report: Report) -> None:
    written = [as_written(sense) for sense in senses_in(stored.rows.order_by("pk"))]
    if runs_from_pivot(written, _options(project, None, silent)):
        senses = tidied(turned_round(written), Report())
        turned = Dictionary(stored.name, stored.format, senses, from_pivot=True, notes=stored.notes)
        add_dictionaries(project, [turned], replacing=stored)
        message = _("The headwords of %s are the pivot's, so it has been turned round.")
        report.note(message % stored.name)


def _kept_file(stored: TranslationList) -> Path:
    return stored.project.folder / KEPT_FILES / str(stored.pk)


def _keep(file: Member, stored: TranslationList) -> None:
    """In UTF-8 with its mark, since an encoding that the owner chose is not remembered."""
    path = _kept_file(stored)
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_text(file) as text, path.open("w", encoding="utf-8-sig", newline="") as copy:
        shutil.copyfileobj(text, copy)


def add_dictionaries(
    project: Project,
    dictionaries: Sequence[Dictionary],
    progress: Progress = silent,
    replacing: TranslationList | None = None,
) -> list[TranslationList | None]:
    """All appear at once. One that the project has already gives None."""
    replaced = project.translation_lists.filter(pk__in=[replacing.pk] if replacing else [])
    others = dictionaries_of(project).exclude(pk__in=replaced)
    fingerprints = set(others.values_list("fingerprint", flat=True))
    numbering = _Numbering(project, others)
    added: list[TranslationList | None] = []
    for dictionary in dictionaries:
        fingerprint = hashlib.sha256(orjson.dumps(dictionary.senses, default=list)).hexdigest()
        if fingerprint in fingerprints:
            added.append(None)
            continue
        fingerprints.add(fingerprint)
        stored = project.translation_lists.create(
            name=dictionary.name,
            words=len({sense.lemma for sense in dictionary.senses}),
            format=dictionary.format,
            from_pivot=dictionary.from_pivot,
            awaits_pivot=not (project.pivot_id or dictionary.states_direction),
            notes=dictionary.notes,
        )
        rows = _rows(stored, dictionary.senses, numbering, progress)
        bulk.insert(Translation, ["source_id", *COLUMNS], rows)
        if dictionary.multilingual_file and not project.pivot_id:
            _keep(dictionary.multilingual_file, stored)
        stored.fingerprint = fingerprint
        added.append(stored)
    with transaction.atomic():
        for finished in filter(None, added):
            finished.save(update_fields=["fingerprint"])
        replaced.update(fingerprint="")
    _remove(replaced)
    return added


class _Numbering:
    """A meaning keeps its number in a second dictionary, and in a later edition of the first."""

    def __init__(self, project: Project, dictionaries: QuerySet[TranslationList]) -> None:
        self.numbers: dict[tuple[str, str], dict[object, str]] = defaultdict(dict)
        decided = project.candidates.filter(state__in=Candidate.DECIDED, synset=None)
        decided = decided.exclude(sense="").exclude(gloss="")
        for lemma, pos, gloss, number in decided.values_list("lemma", "pos", "gloss", "sense"):
            self.numbers[lemma, pos][gloss] = number
        for sense in senses_in(Translation.objects.filter(source__in=dictionaries).order_by("pk")):
            if sense.sense:
                self.numbers[sense.lemma, sense.pos][sense.meaning] = sense.sense

    def number(self, sense: DictionarySense) -> str:
        if not sense.sense:
            return ""
        known = self.numbers[sense.lemma, sense.pos]
        if sense.meaning not in known:
            following = map(str, count(len(known) + 1))
            taken = set(known.values())
            known[sense.meaning] = next(number for number in following if number not in taken)
        return known[sense.meaning]


def _rows(
    source: TranslationList,
    senses: Sequence[DictionarySense],
    numbering: _Numbering,
    progress: Progress,
) -> Iterator[tuple[object, ...]]:
    for done, sense in enumerate(senses):
        if done % bulk.ROWS_A_STATEMENT == 0:
            progress(_("Storing %s") % source.name, done, len(senses))
        numbered = sense._replace(sense=numbering.number(sense))
        cells = [cell if isinstance(cell, str) else "\n".join(cell) for cell in numbered]
        yield source.pk, *cells


def remove_unfinished(project: Project) -> None:
    _remove(project.translation_lists.filter(fingerprint=""))


def remove_dictionary(dictionary: TranslationList) -> None:
    """Without its fingerprint it is hidden, and counts as unfinished if this is cut off."""
    found = TranslationList.objects.filter(pk=dictionary.pk)
    found.update(fingerprint="")
    _remove(found)


def _remove(dictionaries: QuerySet[TranslationList]) -> None:
    bulk.delete(Translation.objects.filter(source__in=dictionaries))
    for stored in dictionaries:
        _kept_file(stored).unlink(missing_ok=True)
    dictionaries.delete()


def senses_of(project: Project) -> list[DictionarySense]:
    """Of all the project's dictionaries, in the order in which they were added."""
    return senses_in(Translation.objects.filter(source__in=dictionaries_of(project)).order_by("pk"))


def sense_of(project: Project, lemma: str, pos: str, sense: str = "") -> DictionarySense | None:
    """What the dictionaries say of a card's word. They may have left its pos open."""
    rows = Translation.objects.filter(source__in=dictionaries_of(project), lemma=lemma, sense=sense)
    found = senses_in(rows.filter(pos__in=[pos, ""]).order_by("-pos", "pk"))
    return found[0] if found else None


def senses_in(rows: QuerySet[Translation]) -> list[DictionarySense]:
    same: dict[tuple[str, str, str], list[DictionarySense]] = defaultdict(list)
    for row in rows.values_list(*COLUMNS):
        sense = _sense(row)
        same[sense.lemma, sense.pos, sense.sense].append(sense)
    return [joined(statements) for statements in same.values()]


def _sense(row: Iterable[str]) -> DictionarySense:
    lemma, pos, translations, number, definition, gloss, examples, domains = row
    return DictionarySense(
        lemma,
        pos,
        tuple(translations.splitlines()),
        number,
        definition,
        gloss,
        tuple(examples.splitlines()),
        tuple(domains.splitlines()),
    )
