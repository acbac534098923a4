"""A wordnet in a form that a test can compare at a glance."""

from wordnet_app.models import Synset
from wordnet_app.wordnet.browsing.synsets import read_synsets


def outline(project):
    """Each synset's members, with the first words of its parents."""
    keys = Synset.objects.of(project.wordnet_id).order_by("pk").values_list("pk", flat=True)
    return [
        " < ".join(
            filter(None, [synset.label, " + ".join(parent.name for parent in synset.parents)])
        )
        for synset in read_synsets(keys, paths=True).values()
    ]


def places_of(project, lemma):
    return [line for line in outline(project) if lemma in line.split(" < ")[0].split(", ")]
