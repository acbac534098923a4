import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from pipeline.errors import InputError
from pipeline.languages import notation
from pipeline.text.lemmas import has_dictionary
from wordnet_app import jobs
from wordnet_app.access import Request, project_view
from wordnet_app.forms import SharedForm, as_form_error
from wordnet_app.history.changes import lock
from wordnet_app.models import Project, Role
from wordnet_app.sources.languages import edit_language, language_data, language_of
from wordnet_app.sources.text import commonest_words

MOST_SIGNS = 200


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

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(self.read(self.prepare_value(initial) or "") != self.read(data or ""))
        except InputError:
            return True

    def clean(self, value: Any) -> Any:
        with as_form_error():
            return self.read(super().clean(value))


class LanguageForm(SharedForm):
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
            "One to a line, as “-s (plural)” or “-ies > -y (plural)”. A rule counts only where "
            "the base form is in the text or the wordnet. "
            "Up to three stack, but never two of one kind."
        ),
    )
    replacements = NotationField(
        notation.read_replacements,
        notation.write_replacements,
        4,
        label=_("Letters that are the same"),
        help_text=_(
            "One to a line, as “ş > ș”. Replaced in every word. "
            "Case and apostrophes are unified already."
        ),
    )
    variants = NotationField(
        notation.read_replacements,
        notation.write_replacements,
        4,
        label=_("Other spellings"),
        help_text=_(
            "One to a line, as “î > â”. Replaced only where "
            "that turns an unknown word into a known one."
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
    letters = forms.CharField(
        label=_("Signs that are letters"),
        required=False,
        max_length=MOST_SIGNS,
        help_text=_(
            "Such as the colon of ka:na or the 7 of ba7a. The text is divided into words again."
        ),
    )
    elisions = NotationField(
        lambda text: notation.read_words(re.sub("['’]", " ", text)),
        " ".join,
        2,
        label=_("Elided words"),
        help_text=_("Those that lean on the next with an apostrophe, as “l” in l’homme."),
    )
    distinct = forms.CharField(
        label=_("Marks that make another word"),
        required=False,
        max_length=MOST_SIGNS,
        help_text=_(
            "Hebrew, Arabic and Syriac vowel points, Cyrillic stress marks and variant letters "
            "such as أ and ی are ignored in matching, except for those listed here."
        ),
    )
    dotless_i = forms.BooleanField(label=_("I is the capital of ı, and İ of i"), required=False)
    capitalises_nouns = forms.BooleanField(label=_("Every noun has a capital"), required=False)
    head_first = forms.TypedChoiceField(
        label=_("The head of a noun phrase comes"),
        choices=[
            (False, _("last, as in “house tool”")),
            (True, _("first, as in “tool of the house”")),
        ],
        coerce=lambda chosen: chosen == "True",
        widget=forms.RadioSelect,
    )

    def clean_letters(self) -> str:
        return "".join(self.cleaned_data["letters"].split())


@project_view(get=Role.OWNER, post=Role.OWNER)
def language_page(request: Request, project: Project) -> HttpResponse:
    form = LanguageForm(initial=language_data(project))
    if request.method == "POST":
        with transaction.atomic():
            lock(project)
            project.refresh_from_db()
            present = language_data(project)
            form = LanguageForm(request.POST, initial=present)
            if "restore" in request.POST:
                return _save(request, project, {})
            if form.is_valid():
                edited = {name: form.cleaned_data[name] for name in form.changed_data}
                return _save(request, project, present | edited)
    language = language_of(project)
    context = {
        "form": form,
        "language": language,
        "has_dictionary": has_dictionary(language),
        "common": commonest_words(project, 40),
        "job": project.jobs.filter(kind="lemmatise").order_by("pk").last(),
    }
    return render(request, "sources/corpora/language.html", context)


def _save(request: Request, project: Project, data: dict[str, Any]) -> HttpResponse:
    if edit_language(project, request.user, data):
        messages.success(request, _("Saved. The next proposals will follow it."))
        if project.corpora.exists():
            jobs.start(project, request.user, "lemmatise", str(_("Finding base forms")))
    return redirect("language", project.slug)
