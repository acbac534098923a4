"""A word's neighbours, the similarity of two words, and how both agree with people's ratings."""

from itertools import islice
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.forms import TextField, key_in
from wordnet_app.models import Project, Role
from wordnet_app.proposals import similar
from wordnet_app.sources.languages import language_of
from wordnet_app.templatetags.words import PARTS_OF_SPEECH

NEIGHBOURS, SUGGESTIONS = 15, 24
MAP_WIDTH, MAP_HEIGHT, MAP_MARGIN, MAP_LINE, MAP_LETTER = 720, 360, 70, 16, 7.5


class SynsetForm(forms.Form):
    pos = forms.ChoiceField(
        label=_("Part of speech"), choices=[(pos, PARTS_OF_SPEECH[pos]) for pos in "nvar"]
    )
    gloss = TextField(
        label=_("Gloss (optional)"), required=False, widget=forms.TextInput({"dir": "auto"})
    )


class RatedForm(forms.Form):
    rated = forms.FileField(
        label=_("Rated pairs"),
        help_text=_("A CSV, TSV or XLSX table with the columns word1, word2 and similarity."),
    )


@project_view(get=Role.VIEWER, post=Role.REVIEWER)
def neighbours(request: Request, project: Project) -> HttpResponse:
    """?q= is the word, and ?other= a second one to compare it with."""
    context, form = _state(project), SynsetForm(request.POST or None)
    context.update(tab="neighbours", form=form)
    if context["spaces"]:
        context |= _neighbourhood(
            project, context["spaces"], request.GET.get("q", ""), request.GET.get("other", "")
        )
    ticked = context["ticked"] = request.POST.getlist("with")
    if form.is_valid() and context.get("nearest"):
        lemmas = list(dict.fromkeys([context["word"], *ticked]))
        into = key_in(request.POST, "into") if "into" in request.POST else None
        try:
            done = similar.make_synset(
                project, request.user, lemmas, into=into, **form.cleaned_data
            )
            messages.success(request, done)
            return redirect(request.get_full_path())
        except similar.WhichSynset as question:
            context["question"] = question
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "proposals/bootstrap/similar.html", context)


@project_view(post=Role.REVIEWER)
def train(request: Request, project: Project) -> HttpResponse:
    if not _state(project)["training"]:
        jobs.start(project, request.user, "train_similar", str(_("Training word vectors")))
    return redirect("similar", project.slug)


@project_view(get=Role.VIEWER, post=Role.REVIEWER)
def rated(request: Request, project: Project) -> HttpResponse:
    form = RatedForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        jobs.start(
            project,
            request.user,
            "correlate",
            str(_("Comparing with ratings")),
            [form.cleaned_data["rated"]],
        )
        return redirect("rated_pairs", project.slug)
    done = list(project.jobs.filter(kind="correlate").order_by("-pk")[:10])
    context = {"tab": "rated", "form": form, "jobs": done, "has_text": project.corpora.exists()}
    return render(request, "proposals/bootstrap/rated.html", context)


def _state(project: Project) -> dict[str, Any]:
    job = project.jobs.filter(kind="train_similar").order_by("pk").last()
    spaces, has_text = similar.spaces_of(project), project.corpora.exists()
    return {"spaces": spaces, "job": job, "training": job and job.active, "has_text": has_text}


def _neighbourhood(
    project: Project, spaces: dict[str, Any], typed: str, typed_other: str
) -> dict[str, Any]:
    language, forms = language_of(project), similar.forms_of(project)
    first = next(iter(spaces.values()))

    def spelled(lemma: str) -> str:
        return forms.spellings.get(lemma, lemma)

    word = similar.look_up(typed, first, forms, language)
    other = similar.look_up(typed_other, first, forms, language)
    context: dict[str, Any] = {"word": spelled(word), "other": spelled(other)}
    if word not in first:
        common = (lemma for lemma in first.lemmas if lemma not in language.stop_words)
        suggestions = islice((lemma for lemma in common if len(lemma) > 2), SUGGESTIONS)
        return context | {"suggestions": list(map(spelled, suggestions))}
    shown = [word]
    context["nearest"] = {}
    for model, space in spaces.items():
        nearest = space.nearest([word], NEIGHBOURS)[word]
        context["nearest"][model] = [(spelled(lemma), cosine) for lemma, cosine in nearest]
        shown += [lemma for lemma, _cosine in nearest if lemma not in shown]
    if other in first:
        context["cosines"] = {model: space.cosine(word, other) for model, space in spaces.items()}
    return context | {
        "points": _labels(list(map(spelled, shown)), first.plane(shown)),
        "synsets": similar.synsets_with(project, [spelled(word)]),
    }


def _labels(words: list[str], points: list[tuple[float, float]]) -> list[tuple[str, int, int]]:
    """Places on the map. A label that would cover an earlier one moves to the nearest free line."""
    placed: list[tuple[str, int, int]] = []
    for word, (across, down) in zip(words, points, strict=True):
        x, y = (
            round(MAP_MARGIN + across * (MAP_WIDTH - 2 * MAP_MARGIN)),
            MAP_LINE + down * (MAP_HEIGHT - 2 * MAP_LINE),
        )
        beside = [
            top
            for old, left, top in placed
            if abs(left - x) < MAP_LETTER * (len(old) + len(word) + 2) / 2
        ]
        free = [
            top
            for top in range(MAP_LINE, MAP_HEIGHT - 4, 4)
            if all(abs(top - old) >= MAP_LINE for old in beside)
        ]
        placed.append((word, x, min(free, key=lambda top: abs(top - y), default=round(y))))
    return placed
