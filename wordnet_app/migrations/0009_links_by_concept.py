"""Store each link by its concept's own names, in the rows and in the log."""

from collections import defaultdict

from django.db import migrations, models

from pipeline.wordnet import records
from pipeline.wordnet.linking import concept_of
from pipeline.wordnet.offsets import LANDMARKS, princeton_version

BATCH = 900


def names_in(pivot, keys, table):
    """The stored form of each of these concepts."""
    lexicon = table("Lexicon").filter(wordnet=pivot).earliest("pk")
    landmarks = table("Synset").filter(wordnet=pivot, ili__in=LANDMARKS)
    version = princeton_version(
        records.Lexicon(lexicon.uid, lexicon.label, lexicon.language, extra=lexicon.extra),
        [records.Synset(row.uid, row.pos, row.ili) for row in landmarks],
    )
    names = {}
    for start in range(0, len(keys), BATCH):
        some = keys[start : start + BATCH]
        senses = table("Sense").filter(synset__in=some).order_by("pk")
        words = defaultdict(list)
        for synset, lemma in senses.values_list("synset", "entry__lemma"):
            words[synset].append(lemma)
        for row in table("Synset").filter(pk__in=some, wordnet=pivot):
            record = records.Synset(row.uid, row.pos, row.ili, extra=row.extra)
            names[row.pk] = concept_of(record, version, ", ".join(words[row.pk])).stored()
    return names


def linking_fields(change):
    for model, _key, before, after in change.steps:
        if model == "synset":
            yield from (fields for fields in (before, after) if "counterpart_id" in (fields or {}))


def name_links(apps, schema_editor):
    def table(name):
        return apps.get_model("wordnet_app", name).objects.using(schema_editor.connection.alias)

    for project in table("Project").exclude(pivot=None):
        own = table("Synset").filter(wordnet=project.wordnet_id, counterpart__isnull=False)
        linked = list(own.only("counterpart"))
        keys = {synset.counterpart_id for synset in linked}
        changes = []
        for change in table("Change").filter(project=project, edits_wordnet=True).iterator(100):
            if logged := {fields["counterpart_id"] for fields in linking_fields(change)} - {None}:
                keys |= logged
                changes.append(change.pk)
        names = names_in(project.pivot_id, sorted(keys), table)

        for synset in linked:
            table("Synset").filter(pk=synset.pk).update(concept=names.get(synset.counterpart_id))
        for key in changes:
            change = table("Change").get(pk=key)
            for fields in linking_fields(change):
                fields["concept"] = names.get(fields["counterpart_id"])
            table("Change").filter(pk=key).update(steps=change.steps)


class Migration(migrations.Migration):
    dependencies = [("wordnet_app", "0008_parts_and_typed_passages")]

    operations = [
        migrations.AddField(model_name="synset", name="concept", field=models.JSONField(null=True)),
        migrations.RunPython(name_links, migrations.RunPython.noop),
    ]
