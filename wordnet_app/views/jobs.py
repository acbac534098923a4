from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django_htmx.http import HttpResponseClientRefresh

from wordnet_app.access import Request, project_view
from wordnet_app.models import Job, Project, Role
from wordnet_app.services import jobs


@project_view(get=Role.VIEWER)
def job_page(request: Request, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, pk=pk)
    if not request.htmx:
        return render(request, "jobs/job.html", {"job": job})
    return render(request, "jobs/status.html", {"job": job}) if job.active else HttpResponseClientRefresh()


@project_view(post=Role.VIEWER)
def cancel(request: Request, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, pk=pk)
    if job.user_id != request.user.pk and not project.may_manage:
        raise PermissionDenied
    jobs.cancel(job)
    return redirect(job)


@project_view(get=Role.VIEWER)
def download(request: Request, project: Project, pk: int) -> FileResponse:
    job = get_object_or_404(project.jobs, pk=pk, state=Job.State.DONE)
    if job.user_id != request.user.pk and not project.may_manage:  # it may hold more than a viewer can ask for
        raise PermissionDenied
    file = job.folder / job.result.get("download", "")
    if not file.is_file():
        raise Http404
    return FileResponse(file.open("rb"), as_attachment=True)


project_urlpatterns = [
    path("jobs/<int:pk>/", job_page, name="job"),
    path("jobs/<int:pk>/cancel/", cancel, name="cancel_job"),
    path("jobs/<int:pk>/download/", download, name="download"),
]
