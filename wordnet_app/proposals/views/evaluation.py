from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from wordnet_app.access import Request, project_view
from wordnet_app.models import Job, Project, Role
from wordnet_app.proposals import runs
from wordnet_app.proposals.evaluation import (
    METHOD_NAMES,
    on_concepts,
    on_new_words,
    on_test_words,
    start_evaluation,
)
from wordnet_app.templatetags.words import percent

Figures = dict[str, Any]
COVERAGES = [step / 10 for step in range(1, 11)]


@project_view(get=Role.VIEWER, post=Role.REVIEWER)
def evaluation(request: Request, project: Project) -> HttpResponse:
    evaluations = project.jobs.filter(kind="evaluate").order_by("-pk")
    job = evaluations.defer("result").first()
    if request.method == "POST":
        if not (job and job.active):
            start_evaluation(project, request.user)
        return redirect("evaluation", project.slug)
    can_evaluate = project.corpora.exists() or project.pivot_id
    context: Figures = {"job": job, "can_evaluate": can_evaluate}
    if done := evaluations.filter(state=Job.State.DONE).first():
        figures = done.result["figures"]
        concepts = on_concepts(figures)
        context |= {"done": done, "concepts": concepts, "concept_shares": _shares(concepts)}
        if shown := [pos for pos in "nvar" if pos in figures["parts"]]:
            pos = request.GET["pos"] if request.GET.get("pos") in shown else shown[0]
            context |= {"parts": shown, "pos": pos} | _report(figures["parts"][pos])
    return render(request, "proposals/evaluation.html", context)


@project_view(post=Role.OWNER)
def apply_best(request: Request, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, pk=pk, kind="evaluate", state=Job.State.DONE)
    if not (grid := job.result["figures"]["parts"].get(request.POST.get("pos"), {}).get("grid")):
        raise Http404
    runs.save_settings(project, **{name: grid["best"][name] for name in "kmd"})
    messages.success(
        request, _("The score of Sand et al. now uses k %(k)s, m %(m)s and d %(d)s.") % grid["best"]
    )
    return redirect("evaluation", project.slug)


def _shares(methods: dict[str, Figures]) -> dict[str, list[float | None]]:
    """The rows of the table of concepts: each measure, for each method."""
    labels = {
        "top1": _("The first concept is right"),
        "top1_translated": _("The same, for words in the dictionary"),
        "top1_untranslated": _("The same, for words not in it"),
        "surest_sixth": _("The same, for the sixth of the words that it is surest of"),
        "top5": _("A right concept is among the first five"),
        "calibration_error": _("How far the first concept's probability is off"),
    }
    return {label: [own[name] for own in methods.values()] for name, label in labels.items()}


def _report(part: Figures) -> Figures:
    methods = on_test_words(part)
    named = {METHOD_NAMES[method]: figures for method, figures in methods.items()}
    ranked = {
        METHOD_NAMES[method]: methods[method]
        for method in ("ranker", "paper", "nearest_neighbour")
        if method in methods
    }
    bins = methods.get("ranker", {}).get("calibration", [])
    return {
        "methods": named,
        "new_words": on_new_words(part),
        "new_count": part["methods"]["paper"].get("new", {}).get("words"),
        "words": methods["paper"]["words"],
        "tables": {
            METHOD_NAMES[method]: methods[method]
            for method in ("ranker", "paper")
            if method in methods
        },
        "coverages": [percent(coverage) for coverage in COVERAGES],
        "accuracies": {
            name: [_accuracy_at(c, own["coverage"]) for c in COVERAGES]
            for name, own in ranked.items()
        },
        "tenths": list(range(1, len(bins) + 1)),
        "calibration": {
            _("Confidence"): [b["confidence"] for b in bins],
            _("Right"): [b["accuracy"] for b in bins],
        },
        "grid": part["grid"] and _grid(part["grid"]),
    }


def _accuracy_at(coverage: float, points: list[Figures]) -> float | None:
    return next(
        (point["accuracy"] for point in points if point["coverage"] >= coverage - 0.005), None
    )


def _grid(grid: Figures) -> Figures:
    """For each k, the best that any m and d gave."""
    ks = sorted({point["k"] for point in grid["points"]})
    best = [max(point["product"] for point in grid["points"] if point["k"] == k) for k in ks]
    return {
        "best": grid["best"],
        "size": len(grid["points"]),
        "ks": ks,
        "series": {_("Accuracy × attachment"): best},
    }
