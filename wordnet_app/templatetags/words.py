"""Filters that every template has."""

from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

register = template.Library()
register.filter("number", intcomma)

PARTS_OF_SPEECH = {
    "n": _("noun"),
    "v": _("verb"),
    "a": _("adjective"),
    "s": _("adjective"),
    "r": _("adverb"),
}
# As each reads between its source and its target. The rest keep their WN-LMF names.
RELATIONS = {
    "hypernym": _("a kind of"),
    "instance_hypernym": _("an instance of"),
    "hyponym": _("broader than"),
    "instance_hyponym": _("has instance"),
    "holo_part": _("part of"),
    "mero_part": _("has part"),
    "holo_member": _("member of"),
    "mero_member": _("has member"),
    "holo_substance": _("substance of"),
    "mero_substance": _("made of"),
    "antonym": _("opposite of"),
    "derivation": _("related form"),
    "pertainym": _("pertains to"),
    "participle": _("participle of"),
    "similar": _("similar to"),
    "also": _("see also"),
    "entails": _("entails"),
    "is_entailed_by": _("entailed by"),
    "causes": _("causes"),
    "is_caused_by": _("caused by"),
    "domain_topic": _("topic"),
    "has_domain_topic": _("topic of"),
    "domain_region": _("region"),
    "has_domain_region": _("region of"),
    "exemplifies": _("usage"),
    "is_exemplified_by": _("usage of"),
}
# What the history calls the parts of a change's evidence.
EVIDENCE = {
    "all_from": _("all from"),
    "confidence": _("confidence"),
    "example": _("example"),
    "file": _("file"),
    "gloss": _("gloss"),
    "note": _("note"),
    "reason": _("reason"),
    "score": _("score"),
}


@register.filter
def relation_name(kind: str, backwards: bool = False) -> str:
    """`backwards` is for a relation without an inverse, seen from its target."""
    name = str(RELATIONS.get(kind, kind.replace("_", " ")))
    return f"← {name}" if backwards else name


@register.filter
def confidence(proposal: Any) -> str:
    """A raw score is never shown as a percentage."""
    return chance(proposal.confidence) if proposal.calibrated else f"{proposal.confidence:.2f}"


def chance(probability: float) -> str:
    """Rounding must not make it look certain."""
    return percent(min(probability, 0.99))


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
    if (minutes := round(seconds / 60)) < 90:
        return ngettext("%s minute", "%s minutes", minutes) % minutes
    hours = round(seconds / 3600)
    return ngettext("%s hour", "%s hours", hours) % intcomma(hours)


@register.filter
def attributes(extra: dict[str, Any]) -> list[tuple[str, str]]:
    """The WN-LMF attributes among a row's extras."""
    return [
        (name.removeprefix("dc:"), value)
        for name, value in extra.items()
        if value and isinstance(value, str)
    ]


@register.filter
def evidence_lines(evidence: dict[str, Any]) -> list[str]:
    """A list holds sentences, which stand for themselves."""
    lines: list[str] = []
    for name, value in evidence.items():
        if isinstance(value, list):
            lines += map(str, value)
        elif value not in ("", None):
            shown = chance(value) if name == "confidence" else value
            lines.append(f"{EVIDENCE.get(name, name)}: {shown}")
    return lines
