from datetime import datetime
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRefresh

from pipeline.wordnet.checks import CHECKS
from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.wordnet import health
from wordnet_app.wordnet.cleaning import TITLES
from wordnet_app.wordnet.loading import holds_words

FINDINGS_A_PAGE = 50
PURPOSES = {
    "structure": _(
        "Removes repeated senses and relations and those that lead nowhere, and opens cycles."
    ),
    "inverses": _("States both ways each relation that is stated only one way."),
    "implied": _("Removes a hypernym that another of the synset's hypernyms already leads to."),
    "names": _("Removes instances and capitalised nouns, and links hypernyms past them."),
    "multiwords": _("Removes lemmas of several words, and links hypernyms past them."),
}
STEP_THAT_MENDS = dict.fromkeys(["W202", "W203", "E401", "W403", "W502", "W503"], "structure")
STEP_THAT_MENDS |= {"W404": "inverses", "W504": "implied"}


def checks_context(project: Project) -> dict[str, Any]:
    """For "wordnet/health/checks.html"."""
    job = health.running_check(project)
    summary = health.summary_of(project)
    context: dict[str, Any] = {"job": job, "summary": summary}
    if summary:
        context["checked"] = datetime.fromisoformat(summary["checked"])
        context["found"] = [
            (CHECKS[code], count) for code, count in sorted(summary["findings"].items())
        ]
        context["passed"] = [
            check for code, check in CHECKS.items() if code not in summary["findings"]
        ]
    else:
        # The page starts the first check by itself, but never again after a failure.
        context["is_first"] = not project.jobs.filter(kind="check_wordnet").exists()
    return context


@project_view(get=Role.VIEWER)
def overview(request: Request, project: Project) -> HttpResponse:
    context = checks_context(project)
    context["has_words"] = holds_words(project)
    if summary := context["summary"]:
        table = summary["statistics"]
        context["statistics"] = [{"pos": pos} | counts for pos, counts in table.items()]
        context["steps"] = [
            (name, TITLES[name], PURPOSES[name], step["counts"])
            for name, step in summary["steps"].items()
        ]
    context["cleanups"] = (
        project.changes.standing().filter(action="wordnet:clean").only("summary", "made", "project")
    )
    return render(request, "wordnet/health/health.html", context)


@project_view(post=Role.VIEWER)
def check(request: Request, project: Project) -> HttpResponse:
    health.start_check(project, request.user)
    if request.htmx:
        return HttpResponseClientRefresh()
    return redirect("export" if request.POST.get("from") == "export" else "health", project.slug)


@project_view(get=Role.VIEWER)
def findings(request: Request, project: Project, code: str) -> HttpResponse:
    if code not in CHECKS:
        raise Http404
    if not (summary := health.summary_of(project)):
        return redirect("health", project.slug)
    found = health.findings_of(project, code) if code in summary["findings"] else []
    page = Paginator(found, FINDINGS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "check": CHECKS[code],
        "page": page,
        "places": health.linked(project, list(page)),
        "summary": summary,
    }
    return render(
        request, "wordnet/health/findings.html", context | {"step": STEP_THAT_MENDS.get(code)}
    )


@project_view(get=Role.VIEWER, post=Role.OWNER)
def step(request: Request, project: Project, name: str) -> HttpResponse:
    if name not in TITLES:
        raise Http404
    if request.method == "POST":
        previewed = request.POST.get("previewed", "")[:64]
        return redirect(
            jobs.start(
                project, request.user, "clean_up", str(TITLES[name]), step=name, previewed=previewed
            )
        )
    if not (summary := health.summary_of(project)):
        return redirect("health", project.slug)
    plan = summary["steps"][name]
    effects = [(kind, count, plan["examples"][kind]) for kind, count in plan["counts"].items()]
    context = {
        "title": TITLES[name],
        "purpose": PURPOSES[name],
        "effects": effects,
        "digest": plan["digest"],
    }
    return render(request, "wordnet/health/step.html", context | {"summary": summary})


@project_view(post=Role.OWNER)
def undo(request: Request, project: Project, pk: int) -> HttpResponse:
    change = get_object_or_404(project.changes.only("project"), pk=pk, action="wordnet:clean")
    return redirect(
        jobs.start(
            project, request.user, "clean_up", str(_("Undoing a clean-up step")), undo=change.pk
        )
    )
