"""Review in a spreadsheet: the queue goes out, and verdicts come back."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.review.views.filters import FilterForm


class SheetForm(forms.Form):
    most = forms.IntegerField(
        label=_("Words"),
        initial=500,
        min_value=1,
        max_value=10**7,
        required=False,
        help_text=_("Leave it empty for all."),
    )
    format = forms.ChoiceField(
        label=_("Format"),
        choices=[("xlsx", _("Excel (.xlsx)")), ("tsv", _("Text with tabs (.tsv)"))],
    )


class VerdictsForm(forms.Form):
    file = forms.FileField(label=_("The sheet with verdicts"), help_text=_(".xlsx, .tsv or .csv"))


@project_view(get=Role.VIEWER, post=Role.REVIEWER)
def offline(request: Request, project: Project) -> HttpResponse:
    filters, step = FilterForm(project, request.GET), request.POST.get("step")
    sheet = SheetForm(request.POST if step == "out" else None)
    verdicts = VerdictsForm(request.POST, request.FILES) if step == "in" else VerdictsForm()
    if sheet.is_valid():
        name, most = (
            f"{project.slug}-review.{sheet.cleaned_data['format']}",
            sheet.cleaned_data["most"],
        )
        params = {"in_turn": False, "name": name, "most": most, "filters": filters.chosen}
        return redirect(
            jobs.start(project, request.user, "export_queue", str(_("Making a sheet")), **params)
        )
    if verdicts.is_valid():
        title, upload = str(_("Importing verdicts")), verdicts.cleaned_data["file"]
        return redirect(
            jobs.start(project, request.user, "import_decisions", title, [upload], in_turn=False)
        )
    return render(
        request,
        "review/candidates/offline.html",
        {"filters": filters, "sheet": sheet, "verdicts": verdicts},
    )
