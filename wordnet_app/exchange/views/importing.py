import re
from typing import Any

from django import forms
from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from pipeline.wordnet.catalogue import listings
from wordnet_app.access import Request, project_view
from wordnet_app.exchange.importing import size_of, start_import
from wordnet_app.forms import FilesField, LanguageField
from wordnet_app.jobs import questions
from wordnet_app.models import Project, Role
from wordnet_app.projects.projects import UNDETERMINED
from wordnet_app.wordnet.loading import holds_words


def catalogue_choices() -> list[tuple[str, Any]]:
    try:
        listed = sorted(listings(settings.CATALOGUE), key=lambda listing: listing.label)
    except InputError as error:  # files can be imported all the same
        return [("", str(error))]
    return [
        ("", _("None")),
        *((listing.name, f"{listing.label} ({listing.name})") for listing in listed),
    ]


class SourceForm(forms.Form):
    """Where a wordnet comes from."""

    uploads = FilesField(
        label=_("Files"),
        required=False,
        help_text=_("One file, several, or an archive. The format is recognised from the content."),
    )
    catalogue = forms.ChoiceField(
        label=_("Or download a published wordnet"),
        choices=catalogue_choices,
        required=False,
        help_text=_("From the catalogue of the wn package. The server must be online."),
    )
    repair = forms.BooleanField(
        label=_("Repair faults"),
        required=False,
        help_text=_(
            "Mend repeated ids and absent synsets in WN-LMF, and report each, "
            "instead of refusing the file."
        ),
    )

    def clean(self) -> None:
        if self.errors:
            return
        if bool(self.cleaned_data["uploads"]) == bool(self.cleaned_data["catalogue"]):
            raise forms.ValidationError(_("Choose either files or a published wordnet."))


class TagForm(forms.Form):
    language = LanguageField(label=_("Language"), help_text=_("A code such as en, nb or om."))

    def ask_language(self, asked: bool, required: bool = False) -> None:
        self.fields["language"].required = required
        if not asked:
            del self.fields["language"]


class ImportForm(TagForm, SourceForm):
    replace = forms.BooleanField(
        label=_("Replace the wordnet"),
        required=False,
        help_text=_(
            "If it was imported by mistake. Its proposals go too; texts, dictionaries and the "
            "pivot stay. Refused while any edit of it stands."
        ),
    )

    def __init__(self, project: Project, *args: Any) -> None:
        super().__init__(*args)
        is_filled = holds_words(project)
        # A wrong wordnet may have brought a wrong language.
        self.ask_language(project.language == UNDETERMINED or is_filled)
        if not is_filled:
            del self.fields["replace"]


def _label(heading: str) -> str:
    """A column without a heading is named in English, as --column takes it."""
    unheaded = re.fullmatch(r"Column (\d+)", heading)
    return _("Column %s") % unheaded[1] if unheaded else heading


class ColumnsForm(TagForm):
    headerless = forms.BooleanField(
        label=_("These are no headings: the first row holds a word too"), required=False
    )

    def __init__(self, data: Any, preview: dict[str, Any], asks_language: bool) -> None:
        from pipeline.formats.table import ROLES

        super().__init__(data)
        self.ask_language(asks_language, required=True)
        if not preview.get("has_header"):
            del self.fields["headerless"]
        if titles := preview.get("sheets"):
            self.fields["sheets"] = forms.MultipleChoiceField(
                label=_("The sheets that hold the wordnet"),
                choices=[(title, title) for title in titles],
                initial=titles[:1],
                widget=forms.CheckboxSelectMultiple,
            )
        roles = preview["roles"]
        choices = {role: role for role in roles.values()}
        choices |= {role: _(label) for role, label in ROLES.items()}
        self.headings = {f"column-{at}": name for at, name in enumerate(preview["headings"])}
        for name, heading in self.headings.items():
            self.fields[name] = forms.ChoiceField(
                label=_label(heading), choices=choices, initial=roles[heading], required=False
            )

    def columns(self) -> dict[str, str]:
        roles = {heading: self.cleaned_data[name] for name, heading in self.headings.items()}
        if self.cleaned_data.get("headerless"):
            return {f"Column {at}": role for at, role in enumerate(roles.values(), 1) if role}
        return roles

    def clean(self) -> None:
        if not self.errors and "lemmas" not in self.columns().values():
            raise forms.ValidationError(_("Say which column holds the words."))


@project_view(get=Role.OWNER, post=Role.OWNER)
def import_page(request: Request, project: Project) -> HttpResponse:
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = ImportForm(project, *posted)
    if form.is_valid():
        return redirect(start_import(project, request.user, **form.cleaned_data))
    context = {
        "form": form,
        "size": size_of(project.wordnet) if holds_words(project) else "",
        "job": project.jobs.under_way("import_wordnet").first(),
    }
    return render(request, "exchange/importing/import.html", context)


@project_view(get=Role.OWNER, post=Role.OWNER)
def columns(request: Request, project: Project, pk: int) -> HttpResponse:
    job = get_object_or_404(project.jobs, pk=pk, kind="import_wordnet")
    if not (preview := job.result.get("preview")):
        raise Http404
    if not (paths := questions.kept_files(job)):  # it has been imported
        return redirect("import", project.slug)
    asks_language = project.language == UNDETERMINED and not job.params.get("language")
    form = ColumnsForm(request.POST or None, preview, asks_language)
    if form.is_valid():
        params = {"columns": form.columns(), "sheets": form.cleaned_data.get("sheets")}
        if asks_language:
            params["language"] = form.cleaned_data["language"]
        return redirect(questions.go_on(job, request.user, job.title, **params))
    cells = [
        [row[at] for row in preview["rows"] if row[at]][:3] for at in range(len(form.headings))
    ]
    shown = [(form[name], examples) for name, examples in zip(form.headings, cells, strict=True)]
    return render(
        request,
        "exchange/importing/columns.html",
        {"form": form, "columns": shown, "name": paths[0].name},
    )
