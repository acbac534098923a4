"""Ways to read a request that several screens use."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import clean
from wordnet_app.models.project import language_tag

LARGEST_KEY = 2**63 - 1


@contextmanager
def as_form_error() -> Iterator[None]:
    """While a form is cleaned, a service's refusal belongs beside the field."""
    try:
        yield
    except InputError as error:
        raise forms.ValidationError(str(error)) from error


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    """Any number of uploads, as a list."""

    widget = SeveralFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [upload for item in data or [None] if (upload := clean_one(item, initial))]


class TextField(forms.CharField):
    """Text that XML can hold: a form feed from a PDF, or any run of white space, is a space."""

    def __init__(self, *, max_length: int = limits.GLOSS_CHARACTERS, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)
        self.widget.attrs["dir"] = "auto"

    def to_python(self, value: Any) -> str:
        return " ".join(clean(super().to_python(value) or "").split())

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


class LanguageField(forms.CharField):
    def clean(self, value: Any) -> str:
        with as_form_error():
            return (typed := super().clean(value)) and language_tag(typed)


class SharedForm(forms.Form):
    """For values that two people may edit at once. Give it the present ones as `initial`.

    The page carries what it showed. `changed_data` names only what this person altered, and a
    field that a colleague has also altered meanwhile is shown once more before it is overwritten.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, field in self.fields.items():
            field.show_hidden_initial = (
                not self.is_bound or self[name].html_initial_name in self.data
            )

    def clean(self) -> None:
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        for name in self.changed_data:
            field, present = self.fields[name], self[name].initial
            shown = self[name].html_initial_name
            altered_meanwhile = shown in data and field.has_changed(present, data[shown])
            if altered_meanwhile and field.has_changed(present, self[name].data):
                message = _("Someone has just made this “%s”. Save again to replace that.")
                self.add_error(name, message % present)
                data[shown] = field.prepare_value(present)


def key_in(data: QueryDict, name: str) -> int:
    """A row's key from a request, or 0, which no row has."""
    return next(iter(keys_in(data, name)), 0)


def keys_in(data: QueryDict, name: str) -> list[int]:
    keys = [
        int(text)
        for text in data.getlist(name)
        if text.isascii() and text.isdigit() and len(text) < 20
    ]
    return [key for key in keys if key <= LARGEST_KEY]
