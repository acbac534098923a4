"""The menu beside every page of a project."""

from functools import lru_cache
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from wordnet_app.models import Role

MENU = [
    (
        "",
        [
            ("home", _("Home"), Role.VIEWER),
            ("review", _("Review"), Role.REVIEWER),
            ("candidates", _("Candidates"), Role.VIEWER),
            ("wordnet", _("Wordnet"), Role.VIEWER),
            ("history", _("History"), Role.VIEWER),
        ],
    ),
    (
        _("Evidence"),
        [
            ("corpora", _("Corpora"), Role.VIEWER),
            ("runs", _("Proposals"), Role.VIEWER),
            ("patterns", _("Patterns"), Role.VIEWER),
            ("similar", _("Similar words"), Role.VIEWER),
            ("translations", _("Translations"), Role.VIEWER),
        ],
    ),
    (
        _("Quality"),
        [("health", _("Health"), Role.VIEWER), ("evaluation", _("Evaluation"), Role.VIEWER)],
    ),
    (
        _("Project"),
        [
            ("import", _("Import"), Role.OWNER),
            ("export", _("Export"), Role.VIEWER),
            ("language", _("Language"), Role.OWNER),
            ("team", _("Team"), Role.VIEWER),
            ("settings", _("Settings"), Role.OWNER),
        ],
    ),
]


@lru_cache(maxsize=256)
def menu(slug: str, role: int) -> list[tuple[Any, list[tuple[str, Any]]]]:
    return [
        (
            heading,
            [(reverse(name, args=[slug]), label) for name, label, least in items if role >= least],
        )
        for heading, items in MENU
    ]


def context(request: HttpRequest) -> dict[str, Any]:
    if (project := getattr(request, "project", None)) is None:
        return {}
    groups = menu(project.slug, project.role)
    here = max(
        (
            url
            for _heading, items in groups
            for url, _label in items
            if request.path.startswith(url)
        ),
        key=len,
    )
    return {"project": project, "menu": groups, "here": here}
