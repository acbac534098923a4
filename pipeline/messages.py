"""Marks what a user reads, under the names that Django's `makemessages` looks for.

    from pipeline.messages import gettext as _

    raise InputError(_("%(file)s is empty.", file=path.name))

Messages are in English until an application calls `translate_with`. A translation takes a few
microseconds, so a loop over a wordnet's records asks for its messages before it starts.
"""

from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    """The module `django.utils.translation` is one, and so is a catalogue of Python's gettext."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


_translator: Translator = NullTranslations()


def translate_with(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str, /, **values: object) -> str:
    """The message in the reader's language, with each `%(name)s` filled in."""
    translated = _translator.gettext(message)
    return translated % values if values else translated


def ngettext(singular: str, plural: str, number: int, /, **values: object) -> str:
    """As `gettext`, in the form that suits the number, which `%(count)s` stands for."""
    return _translator.ngettext(singular, plural, number) % {"count": f"{number:,}", **values}


def gettext_noop(message: str) -> str:
    """Marks a constant, which goes through `gettext` where it is shown: no reader is known yet."""
    return message
