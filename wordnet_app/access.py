"""Who may open a project's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from wordnet_app.models import Change, Job, Project, Role

View = Callable[..., HttpResponseBase]


class Request(HttpRequest):
    """A request from someone who is signed in."""

    user: User
    htmx: HtmxDetails
    project: Project


def address_of(request: HttpRequest) -> str:
    """The web server puts the client's address here, behind a proxy too."""
    return request.META.get("REMOTE_ADDR", "")


def full_url(request: HttpRequest, route: str, *arguments: object) -> str:
    """For a link that is used from elsewhere."""
    path = reverse(route, args=arguments)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def project_for(request: Request, slug: str, role: Role) -> Project:
    """To an outsider a project does not exist."""
    project = get_object_or_404(Project.objects.open_to(request.user), slug=slug)
    if project.role < role:
        raise PermissionDenied
    request.project = project
    return project


def job_of(user: User, project: Project, pk: int) -> Job:
    """To cancel or download from. Another's is for owners: it may hold more than a viewer sees."""
    job = get_object_or_404(project.jobs, pk=pk)
    if job.user_id != user.pk and not project.may_manage:
        raise PermissionDenied
    return job


def change_to_undo(project: Project, pk: int, by: User | None = None, **filters: object) -> Change:
    change = get_object_or_404(project.changes.defer("steps"), pk=pk, **filters)
    is_anothers = change.is_personal and change.user != filters.get("user", by)
    if project.role < change.role_to_undo or (is_anothers and not project.may_manage):
        raise PermissionDenied
    return change


def download_of(job: Job) -> FileResponse:
    file = job.folder / job.result.get("download", "")
    if job.state != Job.State.DONE or not file.is_file():
        raise Http404
    return FileResponse(file.open("rb"), as_attachment=True)


def project_view(*, get: Role | None = None, post: Role | None = None) -> Callable[[View], View]:
    """Declare a view's methods, each with its least role. The view is called with the project."""
    roles = {
        method: role for method, role in {"GET": get, "HEAD": get, "POST": post}.items() if role
    }

    def decorate(view: View) -> View:
        @require_http_methods(list(roles))
        @wraps(view)
        def guarded(request: Request, slug: str, **arguments: Any) -> Any:
            project = project_for(request, slug, roles[request.method or ""])
            return view(request, project, **arguments)

        return guarded

    return decorate
