"""A project's bilingual word lists, and the pivot's concepts that its language has no word for."""

import hashlib
import json
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pipeline.bootstrap import word_pairs
from pipeline.errors import InputError
from wordnet_app.db import bulk
from wordnet_app.history.changes import changing
from wordnet_app.models import Project, Synset
from wordnet_app.models.translation import Translation, TranslationList
from wordnet_app.review.deciding.placing import SOURCE
from wordnet_app.wordnet import pivoting
from wordnet_app.wordnet.browsing.synsets import read_synset


def lists_of(project: Project) -> QuerySet[TranslationList]:
    return project.translation_lists.exclude(fingerprint="").order_by("pk")


def add_list(
    project: Project, name: str, rows: Sequence[word_pairs.Translation]
) -> TranslationList | None:
    """None if the project has the same list already."""
    fingerprint = hashlib.sha256(json.dumps(rows).encode()).hexdigest()
    if lists_of(project).filter(fingerprint=fingerprint).exists():
        return None
    added = project.translation_lists.create(name=name, words=len({row.lemma for row in rows}))
    bulk.insert(
        Translation,
        ["source_id", *word_pairs.Translation._fields],
        ((added.pk, *row) for row in rows),
    )
    added.fingerprint = fingerprint
    added.save(update_fields=["fingerprint"])
    return added


def remove_list(translations: TranslationList) -> None:
    translations.delete()


def remove_unfinished(project: Project) -> None:
    project.translation_lists.filter(fingerprint="").delete()


def translations_of(project: Project) -> list[word_pairs.Translation]:
    rows = Translation.objects.filter(source__in=lists_of(project)).order_by("pk")
    return list(
        map(
            word_pairs.Translation._make,
            dict.fromkeys(rows.values_list(*word_pairs.Translation._fields)),
        )
    )


def gaps_of(project: Project) -> QuerySet[Synset]:
    """Synsets that are not lexicalised, less those that a review made as parents, which may yet get a word."""
    wordless = Synset.objects.of(project.wordnet_id).filter(extra__lexicalized__iexact="false")
    return wordless.exclude(pk__in=wordless.filter(**{"extra__dc:source": SOURCE}))


def mark_gap(project: Project, user: User | None, lent: Synset) -> None:
    """Give the wordnet the pivot's concept, with its interlingual id and its place, and no word."""
    shown = read_synset(lent.pk)
    with changing(project, user, "synset:gap") as editor:
        own = pivoting.counterparts(editor.wordnet.pk, [lent.pk]).get(lent.pk) or pivoting.new_gap(
            editor, lent
        )
        if own.senses.exists():
            raise InputError(
                _("The wordnet has a word for that concept: %s.") % read_synset(own.pk).label
            )
        extra = {
            name: value
            for name, value in own.extra.items()
            if (name, value) != ("dc:source", SOURCE)
        }
        editor.update(own, extra=extra | pivoting.UNLEXICALISED)
        if not own.gloss and lent.gloss:  # or nothing would say what it is
            editor.update(
                own, definitions=[{"text": lent.gloss, "language": lent.lexicon.language}]
            )
        editor.describe(_("Marked “%s” as having no word") % shown.label, *shown.lemmas)
