from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django_htmx.http import HttpResponseClientRefresh

from wordnet_app.access import Request, download_of, job_of, project_view
from wordnet_app.jobs import lifecycle, questions
from wordnet_app.models import Project, Role


@project_view(get=Role.VIEWER)
def job_page(request: Request, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs.defer("params", "files"), pk=pk)
    if not request.htmx:
        return render(request, "jobs/job.html", {"job": job})
    return (
        render(request, "jobs/status.html", {"job": job})
        if job.active
        else HttpResponseClientRefresh()
    )


@project_view(post=Role.VIEWER)
def cancel(request: Request, project: Project, pk: int) -> HttpResponse:
    lifecycle.cancel(job := job_of(request.user, project, pk))
    return redirect(job)


@project_view(post=Role.REVIEWER)
def answer(request: Request, project: Project, pk: int) -> HttpResponse:
    job = job_of(request.user, project, pk)
    if "dismiss" in request.POST:
        questions.dismiss(job)
    else:
        job = questions.answer(job, request.POST.get("answer", ""))
    return redirect("corpora", project.slug) if job.kind == "add_corpus" else redirect(job)


@project_view(get=Role.VIEWER)
def download(request: Request, project: Project, pk: int) -> FileResponse:
    return download_of(job_of(request.user, project, pk))
