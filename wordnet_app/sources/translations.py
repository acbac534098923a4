"""A project's dictionaries."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

import orjson
from django.contrib.auth.models import User
from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.dictionaries import Dictionary, DictionarySense, Options, read_dictionaries
from pipeline.dictionaries.senses import as_written, joined, runs_from_pivot, tidied, turned_round
from pipeline.progress import Progress, silent
from pipeline.text.normalise import search_key
from pipeline.wordnet.report import Report
from wordnet_app import jobs
from wordnet_app.db import bulk
from wordnet_app.models import Candidate, Entry, Job, Project
from wordnet_app.models.translation import Translation, TranslationList

# In the order of DictionarySense's fields.
COLUMNS = ("lemma", "pos", "translation", "sense", "definition", "gloss", "examples", "domains")


def lists_of(project: Project) -> QuerySet[TranslationList]:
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

    pivot_language = project.pivot.lexicon.language if project.pivot else "en"
    return Options(project.language, pivot_language, from_pivot, in_pivot, progress=progress)


def settle_directions(project: Project, report: Report) -> None:
    """Turn round each dictionary that came before the pivot and proves to run from it."""
    options = _options(project, None, silent)
    for stored in lists_of(project).filter(awaits_pivot=True):
        written = [as_written(sense) for sense in senses_in(stored.rows.order_by("pk"))]
        if runs_from_pivot(written, options):
            senses = tidied(turned_round(written), Report())
            turned = Dictionary(
                stored.name, stored.format, senses, from_pivot=True, notes=stored.notes
            )
            add_dictionaries(project, [turned])
            stored.delete()
            message = _("The headwords of %s are the pivot's, so it has been turned round.")
            report.note(message % stored.name)
    project.translation_lists.update(awaits_pivot=False)


def add_dictionaries(
    project: Project, dictionaries: Sequence[Dictionary], progress: Progress = silent
) -> list[TranslationList | None]:
    """All appear at once. One that the project has already gives None."""
    fingerprints = set(lists_of(project).values_list("fingerprint", flat=True))
    numbering = _Numbering(project)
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
        stored.fingerprint = fingerprint
        added.append(stored)
    with transaction.atomic():
        for finished in filter(None, added):
            finished.save(update_fields=["fingerprint"])
    return added


class _Numbering:
    """A meaning keeps its number in a second dictionary, and in a later edition of the first."""

    def __init__(self, project: Project) -> None:
        self.numbers: dict[tuple[str, str], dict[object, str]] = defaultdict(dict)
        decided = project.candidates.filter(state__in=Candidate.DECIDED, synset=None)
        decided = decided.exclude(sense="").exclude(gloss="")
        for lemma, pos, gloss, number in decided.values_list("lemma", "pos", "gloss", "sense"):
            self.numbers[lemma, pos][gloss] = number
        for sense in senses_of(project):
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
    dictionaries.delete()


def senses_of(project: Project) -> list[DictionarySense]:
    """Of all the project's dictionaries, in the order in which they were added."""
    return senses_in(Translation.objects.filter(source__in=lists_of(project)).order_by("pk"))


def sense_of(project: Project, lemma: str, pos: str, sense: str = "") -> DictionarySense | None:
    """What the dictionaries say of a card's word. They may have left its pos open."""
    rows = Translation.objects.filter(source__in=lists_of(project), lemma=lemma, sense=sense)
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
