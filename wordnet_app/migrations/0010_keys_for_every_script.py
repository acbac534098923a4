"""Stored keys, corpora and the cards made from them follow the new rules for words."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import asdict

from django.conf import settings
from django.db import migrations

from pipeline import languages
from pipeline.errors import InputError
from pipeline.text.normalise import normalise, search_key

# ASCII has the keys that it had, but for the backtick.
AFFECTED = r"[^ -_a-~\n]"
INNER_APOSTROPHE = re.compile(r"(?<=.)[’ʼ‘ʻ`´](?=.)")
BATCH = 2000


def rekey(apps, schema_editor):
    for model, key_of in ("Entry", search_key), ("Candidate", search_key), ("Comment", normalise):
        rows = apps.get_model("wordnet_app", model).objects
        affected = rows.filter(lemma__regex=AFFECTED).values_list("pk", "lemma", "key")
        changed = [
            rows.model(pk=pk, key=key_of(lemma))
            for pk, lemma, key in affected.iterator()
            if key_of(lemma) != key
        ]
        rows.bulk_update(changed, ["key"], batch_size=BATCH)

    # Undo compares rows with the log, and puts back what the log holds.
    changes = apps.get_model("wordnet_app", "Change").objects
    for pk in list(changes.values_list("pk", flat=True)):
        steps, words = changes.values_list("steps", "words").get(pk=pk)
        rekeyed = [[model, key, *map(_rekeyed, states)] for model, key, *states in steps]
        new_words = "\n".join(map(search_key, words.split("\n")))
        if (rekeyed, new_words) != (steps, words):
            changes.filter(pk=pk).update(steps=rekeyed, words=new_words)


def _rekeyed(fields):
    if not fields or "key" not in fields:
        return fields
    return fields | {"key": search_key(fields.get("lemma") or fields["key"])}


def retokenise(apps, schema_editor):
    for project in apps.get_model("wordnet_app", "Project").objects.all():
        home = settings.DATA_DIR / "projects" / project.key.hex / "corpora"
        corpora = [row for row in project.corpora.order_by("pk") if (home / row.key.hex).is_dir()]
        if not corpora:
            continue
        folders = {corpus: home / corpus.key.hex for corpus in corpora}
        # One damaged corpus must not lock every project. Its next run tries again, and says why.
        with suppress(InputError, OSError, ValueError, LookupError):
            _retokenise(apps, project, folders)


def _retokenise(apps, project, folders):
    from pipeline.text import building, store

    language = languages.load(project.language, project.language_overrides)
    for corpus, folder in folders.items():
        corpus.details = asdict(building.retokenise(folder, language))
        for field in "tokens", "types", "fingerprint":
            setattr(corpus, field, corpus.details.pop(field))
        corpus.save()
    entries = apps.get_model("wordnet_app", "Entry").objects.filter(wordnet=project.wordnet_id)
    keys = map(language.normalise, entries.values_list("lemma", flat=True))
    known = {key for key in keys if " " not in key}
    text = store.open_text(list(folders.values()), language, known)  # which the concordance needs
    _respell(apps, project, text, language)


def _respell(apps, project, text, language):
    """A card that was made from the text had the old key for its lemma: "ohana" for ʻohana."""
    keys = {}
    uses = {}
    for form, lemma in zip(text.forms, text.lemma_of.tolist(), strict=True):
        old, key = _old_key(form), language.normalise(form)
        # Where both ʻai and ai occur, the card "ai" stays what it says.
        weight = (key == language.normalise(old), text.counts[lemma])
        if weight > uses.get(old, ()):
            keys[old], uses[old] = key, weight

    listed = {
        word[0]
        for words in project.runs.exclude(words=None).values_list("words", flat=True)
        for word in words or ()
    }
    cards = project.candidates.filter(kind="word").exclude(state="placed")
    taken = set(project.candidates.values_list("lemma", "pos"))
    for pk, lemma, pos in list(cards.values_list("pk", "lemma", "pos")):
        if lemma not in keys or lemma in listed:
            continue
        spelling = text.spelling(keys[lemma], pos)
        if spelling != lemma and (spelling, pos) not in taken:
            taken.add((spelling, pos))
            cards.filter(pk=pk).update(lemma=spelling, key=search_key(spelling))


def _old_key(form):
    unified = INNER_APOSTROPHE.sub("'", form.strip("ʻʼ‘`"))
    return unicodedata.normalize("NFKC", unified).lower()


class Migration(migrations.Migration):
    dependencies = [("wordnet_app", "0009_links_by_concept")]

    operations = [
        migrations.RunPython(rekey, migrations.RunPython.noop),
        migrations.RunPython(retokenise, migrations.RunPython.noop),
    ]
