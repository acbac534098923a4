"""Form fields that several screens use."""

from typing import Any

from django import forms

from pipeline.errors import InputError
from wordnet_app.services.projects import language_tag


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    """Any number of uploads, as a list."""

    widget = SeveralFilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [upload for item in data or [None] if (upload := clean_one(item, initial))]


class LanguageField(forms.CharField):
    def clean(self, value: Any) -> str:
        try:
            return (typed := super().clean(value)) and language_tag(typed)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
