"""All of a wordnet's rows, to compare before and after."""

from tests.outline import outline
from wordnet_app.models import Entry, Relation, Sense, SenseRelation, Synset


def snapshot(project, ids=True):
    """Without `ids`, only what a reader sees, so that an edit made twice gives the same."""
    rows = {
        model: list(model.objects.of(project.wordnet_id).order_by("pk").values())
        for model in (Entry, Sense, Synset, Relation, SenseRelation)
    }
    if ids:
        return rows
    return outline(project), [synset["definitions"] for synset in rows[Synset]]
