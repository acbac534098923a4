from django.db import migrations


def separate(apps, schema_editor):
    candidates = apps.get_model("wordnet_app", "Candidate").objects
    candidates.using(schema_editor.connection.alias).exclude(synset=None).update(kind="unplaced")


class Migration(migrations.Migration):
    dependencies = [("wordnet_app", "0003_kinds_of_candidate")]

    operations = [migrations.RunPython(separate, migrations.RunPython.noop)]
