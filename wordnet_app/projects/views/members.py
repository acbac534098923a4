from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from wordnet_app.access import Request, full_url, project_view
from wordnet_app.accounts import credentials
from wordnet_app.models import Project, Role
from wordnet_app.projects import team


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"), choices=Role.choices, coerce=int, initial=Role.REVIEWER
    )


class InvitationForm(RoleForm):
    name = forms.CharField(label=_("For whom (optional)"), max_length=100, required=False)
    field_order = ["name", "role"]


@never_cache
@project_view(get=Role.VIEWER, post=Role.OWNER)
def members(request: Request, project: Project) -> HttpResponse:
    form, link = InvitationForm(request.POST or None), ""
    if form.is_valid():
        form, link = (
            InvitationForm(),
            full_url(request, "join", team.invite(project, request.user, **form.cleaned_data)),
        )
    memberships = project.memberships.select_related("user").order_by("-role", "user__username")
    context = {
        "members": [
            (row, project.may_manage and credentials.may_reset(request.user, row.user))
            for row in memberships
        ],
        "roles": Role.choices,
        "invitations": team.open_invitations(project),
        "form": form,
        "link": link,
    }
    return render(request, "projects/members.html", context)


@project_view(post=Role.OWNER)
def change_role(request: Request, project: Project, pk: int) -> HttpResponse:
    membership, form = get_object_or_404(project.memberships, pk=pk), RoleForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    team.set_role(membership, role := Role(form.cleaned_data["role"]))
    messages.success(
        request,
        _("The role of %(name)s is now %(role)s.") % {"name": membership.user, "role": role.label},
    )
    return redirect("team", project.slug)


@project_view(post=Role.OWNER)
def remove_member(request: Request, project: Project, pk: int) -> HttpResponse:
    team.set_role(get_object_or_404(project.memberships.exclude(user=request.user), pk=pk), None)
    return redirect("team", project.slug)


@project_view(post=Role.VIEWER)
def leave(request: Request, project: Project) -> HttpResponse:
    team.set_role(get_object_or_404(project.memberships, user=request.user), None)
    return redirect("projects")


@project_view(post=Role.OWNER)
def withdraw(request: Request, project: Project, pk: int) -> HttpResponse:
    team.withdraw(get_object_or_404(project.invitations, pk=pk))
    return redirect("team", project.slug)
