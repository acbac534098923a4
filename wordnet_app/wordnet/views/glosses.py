"""The synsets that still need a gloss, each with a field to write it in."""

from contextlib import suppress
from itertools import islice
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from pipeline.errors import InputError
from wordnet_app.access import Request, project_view
from wordnet_app.forms import key_in
from wordnet_app.models import Project, Role
from wordnet_app.wordnet.browsing.outline import outline_of
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.editing.actions import write_gloss
from wordnet_app.wordnet.views.common import Gone, own_synset

PAGE = 25


@project_view(get=Role.VIEWER)
def glosses(request: Request, project: Project) -> HttpResponse:
    outline = outline_of(project)
    # Pages are cut at a key, since the list shrinks as it is worked through.
    after = key_in(request.GET, "after")
    keys = list(
        islice((key for key in outline.newest_glossless if not after or key < after), PAGE + 1)
    )
    synsets = read_synsets(keys[:PAGE], paths=True, children=3).values()
    context = {
        "outline": outline,
        "synsets": synsets,
        "last": keys[PAGE - 1] if len(keys) > PAGE else None,
    }
    return render(request, "wordnet/glosses.html", context)


@project_view(post=Role.REVIEWER)
def save_gloss(request: Request, project: Project, pk: int) -> HttpResponse:
    with suppress(Gone):  # `write_gloss` says so, beside the text
        own_synset(project, pk)
    context: dict[str, Any] = {}
    try:
        write_gloss(
            project, request.user, pk, request.POST.get("gloss", ""), request.POST.get("seen", "")
        )
    except InputError as error:
        context["error"] = error
    return render(
        request, "wordnet/gloss_state.html", context | {"synset": read_synsets([pk]).get(pk)}
    )
