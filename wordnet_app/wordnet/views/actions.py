"""Adding, moving, merging and deleting synsets. A refusal shows the form as it was filled in."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render

from pipeline.errors import InputError
from pipeline.formats.table.cells import join_cell
from wordnet_app.access import Request, project_view
from wordnet_app.forms import key_in
from wordnet_app.models import Change, Project, Role
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets
from wordnet_app.wordnet.editing import actions
from wordnet_app.wordnet.views.common import (
    announce,
    chosen,
    keeping_typed_text,
    own_synset,
    picked,
    split_lemmas,
)

# Takes the reason. Gives the change, and the synset to show next.
Act = Callable[[str], tuple[Change, int | None]]


def _form(
    request: Request, project: Project, template: str, act: Act, **context: Any
) -> HttpResponse:
    typed = request.POST if request.method == "POST" else request.GET
    if request.method == "POST":
        try:
            change, shown_next = act(typed.get("reason", ""))
        except InputError as error:
            context["error"] = error
        else:
            announce(request, change)
            if shown_next:
                return redirect("synset", project.slug, shown_next)
            return redirect("wordnet", project.slug)
    context |= {"typed": typed, "options": chosen(project, key_in(typed, "target"))}
    return render(
        request, f"wordnet/{template}.html", context, status=422 if "error" in context else 200
    )


def _shown(project: Project, pk: int) -> SynsetSummary:
    return read_synsets([own_synset(project, pk).pk], paths=True, children=0)[pk]


def _target(request: Request) -> int:
    return picked(request, needed=True) or 0


def _kind(request: Request) -> str:
    return "instance_hypernym" if request.POST.get("instance") else "hypernym"


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
def add_synset(request: Request, project: Project) -> HttpResponse:
    def act(reason: str) -> tuple[Change, int]:
        typed = request.POST
        lemmas = split_lemmas(typed.get("lemmas", ""))
        parent = picked(request)
        pos, gloss = typed.get("pos", ""), typed.get("gloss", "")
        change, synset = actions.add(
            project, request.user, lemmas, pos, gloss, parent, _kind(request), reason
        )
        return change, synset.pk

    # A link to this form names one word, whatever commas are in it.
    lemmas = request.POST.get("lemmas", join_cell(request.GET.getlist("lemmas")))
    return _form(request, project, "add", act, classes="nvar", lemmas=lemmas)


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
@keeping_typed_text
def move_synset(request: Request, project: Project, pk: int) -> HttpResponse:
    def act(reason: str) -> tuple[Change, int]:
        away_from = key_in(request.POST, "away_from")
        return actions.move(
            project, request.user, pk, _target(request), away_from, _kind(request), reason
        ), pk

    return _form(request, project, "move", act, synset=_shown(project, pk))


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
@keeping_typed_text
def merge_synset(request: Request, project: Project, pk: int) -> HttpResponse:
    def act(reason: str) -> tuple[Change, int]:
        return actions.merge(project, request.user, pk, _target(request), reason), _target(request)

    return _form(request, project, "merge", act, synset=_shown(project, pk))


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
@keeping_typed_text
def delete_synset(request: Request, project: Project, pk: int) -> HttpResponse:
    synset = _shown(project, pk)

    def act(reason: str) -> tuple[Change, int | None]:
        parent = next((parent.pk for parent in synset.parents if parent.pk != pk), None)
        return actions.delete(project, request.user, pk, reason), parent

    return _form(request, project, "delete", act, synset=synset)
