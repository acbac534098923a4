"""Filters that every template has."""

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

register = template.Library()
register.filter("number", intcomma)

PARTS_OF_SPEECH = {"n": _("noun"), "v": _("verb"), "a": _("adjective"), "s": _("adjective"), "r": _("adverb")}


@register.filter
def written(text: str, language: str) -> str:
    """Users' words, in their own language and direction."""
    return format_html('<span lang="{}" dir="auto">{}</span>', language, text)


@register.filter
def pos_name(pos: str) -> str:
    return str(PARTS_OF_SPEECH.get(pos, _("other")))


@register.filter
def percent(share: float | None) -> str:
    return f"{share:.0%}" if isinstance(share, int | float) else "–"


@register.filter
def duration(seconds: int) -> str:
    if seconds < 90:
        return ngettext("%s second", "%s seconds", seconds) % seconds
    minutes = round(seconds / 60)
    return ngettext("%s minute", "%s minutes", minutes) % minutes
