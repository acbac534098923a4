from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from pipeline.languages import notation
from pipeline.text.lemmas import has_dictionary
from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.sources.languages import edit_language, language_data, language_of
from wordnet_app.sources.text import commonest_words


class NotationField(forms.CharField):
    """A list, edited as text."""

    def __init__(
        self, read: Callable[[str], Any], write: Callable[[Any], str], rows: int, **options: Any
    ) -> None:
        widget = forms.Textarea({"rows": rows, "dir": "auto", "spellcheck": "false"})
        super().__init__(required=False, strip=False, widget=widget, **options)
        self.read, self.write = read, write

    def prepare_value(self, value: Any) -> Any:
        return self.write(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> Any:
        try:
            return self.read(super().clean(value))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


class LanguageForm(forms.Form):
    stop_words = NotationField(
        notation.read_words,
        " ".join,
        8,
        label=_("Stop words"),
        help_text=_("Function words, between spaces. They are never offered for review."),
    )
    suffixes = NotationField(
        notation.read_suffixes,
        notation.write_suffixes,
        12,
        label=_("Suffix rules"),
        help_text=_(
            "One to a line, as “-s (plural)” or “-ies > -y (plural)”. A rule counts only where the base form is in "
            "the text or the wordnet. Up to three stack, but never two of one kind."
        ),
    )
    replacements = NotationField(
        notation.read_replacements,
        notation.write_replacements,
        4,
        label=_("Letters that are the same"),
        help_text=_(
            "One to a line, as “ş > ș”. Replaced in every word. Case and apostrophes are unified already."
        ),
    )
    variants = NotationField(
        notation.read_replacements,
        notation.write_replacements,
        4,
        label=_("Other spellings"),
        help_text=_(
            "One to a line, as “î > â”. Replaced only where that turns an unknown word into a known one."
        ),
    )
    abbreviations = NotationField(
        lambda text: notation.read_words(text.replace(".", " ")),
        " ".join,
        2,
        label=_("Abbreviations"),
        help_text=_(
            "A full stop after one of these ends no sentence, in text that is added from now on."
        ),
    )
    head_first = forms.TypedChoiceField(
        label=_("The head of a noun phrase comes"),
        choices=[
            (False, _("last, as in “house tool”")),
            (True, _("first, as in “tool of the house”")),
        ],
        coerce="True".__eq__,
        widget=forms.RadioSelect,
    )


@project_view(get=Role.OWNER, post=Role.OWNER)
def language_page(request: Request, project: Project) -> HttpResponse:
    form = LanguageForm(request.POST or None, initial=language_data(project))
    if "restore" in request.POST or form.is_valid():
        if edit_language(
            project, request.user, {} if "restore" in request.POST else form.cleaned_data
        ):
            messages.success(request, _("Saved. The next proposals will follow it."))
            if project.corpora.exists():
                jobs.start(project, request.user, "lemmatise", str(_("Finding base forms")))
        return redirect("language", project.slug)
    language = language_of(project)
    context = {
        "form": form,
        "language": language,
        "has_dictionary": has_dictionary(language),
        "common": commonest_words(project, 40),
        "job": project.jobs.filter(kind="lemmatise").order_by("pk").last(),
    }
    return render(request, "sources/corpora/language.html", context)
