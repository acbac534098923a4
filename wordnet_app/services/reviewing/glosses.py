"""Synsets that reviewing has made or added to, and that still need a gloss."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from wordnet_app.models import Project, Synset
from wordnet_app.services import editing
from wordnet_app.services.browsing.synsets import read_synsets
from wordnet_app.services.changes import changing


def without_gloss(project: Project) -> QuerySet[Synset]:
    return Synset.objects.filter(pk__in=project.decisions.values("synset"), definitions=[]).order_by("-pk")


def write_glosses(project: Project, user: User, glosses: Mapping[int, str]) -> dict[int, str]:
    """Gives back those that were not written, since the synset has got a gloss meanwhile, or is gone."""
    with changing(project, user, "synset:gloss") as editor:
        synsets = Synset.objects.filter(wordnet=editor.wordnet).in_bulk(glosses)
        bare = [synset for synset in synsets.values() if not synset.gloss]
        for synset in bare:
            editing.set_gloss(editor, synset, glosses[synset.pk])
        names = [shown.name for shown in read_synsets(synset.pk for synset in bare).values()]
        many = ngettext("Wrote %s gloss", "Wrote %s glosses", len(names)) % len(names)
        editor.describe(_("Wrote a gloss for “%s”") % names[0] if len(names) == 1 else many, *names)
    return {
        key: text for key, text in glosses.items() if key not in synsets or synsets[key].gloss.split() != text.split()
    }
