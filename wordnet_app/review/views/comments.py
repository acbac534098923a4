from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.review.comments import add_comment, comments_on, remove_comment


def thread(request: Request, project: Project, lemma: str) -> HttpResponse:
    return render(
        request,
        "review/team/thread.html",
        {"lemma": lemma, "thread": comments_on(project, lemma), "open": True},
    )


@project_view(get=Role.VIEWER, post=Role.REVIEWER)
def comments(request: Request, project: Project) -> HttpResponse:
    if request.method == "POST":
        comment = add_comment(
            project, request.user, request.POST.get("lemma", ""), request.POST.get("text", "")
        )
        return thread(request, project, comment.lemma)
    page = Paginator(project.comments.select_related("user").order_by("-pk"), 50).get_page(
        request.GET.get("page")
    )
    return render(
        request, "review/team/comments.html", {"page": page, "lemma": request.GET.get("word", "")}
    )


@project_view(post=Role.REVIEWER)
def remove(request: Request, project: Project, pk: int) -> HttpResponse:
    comment = get_object_or_404(project.comments, pk=pk)
    if comment.user_id != request.user.pk and not project.may_manage:
        raise PermissionDenied
    remove_comment(comment)
    return thread(request, project, comment.lemma)
