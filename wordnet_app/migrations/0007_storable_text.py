"""SQLite has stored null characters from sheets, and file names that are not UTF-8."""

from django.db import migrations

from wordnet_app.models.storable import storable

COLUMNS = {
    "Change": ["summary", "evidence", "words", "steps"],
    "Decision": ["target", "lemma"],
    "Job": ["title", "result", "error"],
}


def mend(apps, schema_editor):
    if schema_editor.connection.vendor != "sqlite":
        return
    for name, columns in COLUMNS.items():
        rows = apps.get_model("wordnet_app", name).objects
        for values in rows.values("pk", *columns).iterator(100):
            if (mended := storable(values)) != values:
                rows.filter(pk=mended.pop("pk")).update(**mended)


class Migration(migrations.Migration):
    dependencies = [("wordnet_app", "0006_job_claim")]
    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
