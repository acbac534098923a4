"""The project's batches, and making one of a selection."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from wordnet_app.access import Request, project_view
from wordnet_app.candidates.batches import NAME_CHARACTERS, reviewers_of
from wordnet_app.models import Project, Role
from wordnet_app.review import batches
from wordnet_app.review.views.filters import FilterForm


class BatchForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=NAME_CHARACTERS, widget=forms.TextInput({"dir": "auto"})
    )
    assignee: Any = forms.ModelChoiceField(
        None,
        label=_("Give it to"),
        required=False,
        empty_label=_("nobody"),
        to_field_name="username",
        help_text=_("The general queues then keep its cards for that person."),
    )

    def __init__(self, request: Request, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        people = reviewers_of(request.project)
        if not request.project.may_manage:
            people = people.filter(pk=request.user.pk)
        field: Any = self.fields["assignee"]
        field.queryset = people


class NewBatchForm(BatchForm):
    most = forms.IntegerField(
        label=_("At most so many cards"),
        min_value=1,
        max_value=batches.MOST_CARDS,
        required=False,
        help_text=_("The first, in the table's order. Leave it empty for all."),
    )


@project_view(get=Role.VIEWER)
def overview(request: Request, project: Project) -> HttpResponse:
    rows = batches.standings(batches.batches_of(project))
    rows.sort(key=lambda row: (row.done == row.cards, row.batch.assignee_id != request.user.pk))
    return render(request, "review/batches/list.html", {"standings": rows})


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
def new(request: Request, project: Project) -> HttpResponse:
    filters, form = FilterForm(project, request.GET), NewBatchForm(request)
    if form.is_valid():
        try:
            batch = batches.make_batch(filters.selection, maker=request.user, **form.cleaned_data)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Made the batch “%s”.") % batch.name)
            return redirect("batches", project.slug)
    context = {"filters": filters, "form": form, "count": filters.selection.words().count()}
    return render(request, "review/batches/new.html", context)


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
def edit(request: Request, project: Project, pk: int) -> HttpResponse:
    batch = get_object_or_404(batches.batches_of(project), pk=pk)
    may_remove = batches.may_remove(project, request.user, batch)
    removes = "remove" in request.POST
    if not batches.may_change(project, request.user, batch) or (removes and not may_remove):
        raise PermissionDenied
    if removes:
        batches.remove_batch(batch)
        messages.success(request, _("Removed the batch “%s”.") % batch.name)
        return redirect("batches", project.slug)
    form = BatchForm(request, initial={"name": batch.name, "assignee": batch.assignee})
    if form.is_valid():
        try:
            batches.change_batch(batch, **form.cleaned_data)
        except InputError as error:
            form.add_error("name", str(error))
        else:
            return redirect("batches", project.slug)
    context = {"batch": batch, "form": form, "may_remove": may_remove}
    return render(request, "review/batches/edit.html", context)
