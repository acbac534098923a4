from django.db import migrations


def make_batches(apps, schema_editor):
    """The list that a project's queue was last made of becomes its first batch."""

    def rows(model):
        return apps.get_model("wordnet_app", model).objects.using(schema_editor.connection.alias)

    for project in rows("Project").values_list("pk", flat=True):
        lists = rows("Run").filter(project=project, published=True, words__isnull=False)
        if run := lists.order_by("pk").last():
            batch = rows("Batch").create(project_id=project, name="My list", words=run.words)
            items = rows("BatchItem")
            cards = rows("Candidate").filter(project=project, run=run).values_list("pk", flat=True)
            items.bulk_create([items.model(batch=batch, candidate_id=key) for key in cards], 500)


class Migration(migrations.Migration):
    dependencies = [("wordnet_app", "0013_glimpses")]

    operations = [migrations.RunPython(make_batches, migrations.RunPython.noop)]
