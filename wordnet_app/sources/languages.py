"""A project's language: what the product ships, under its owner's edits."""

from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline import languages
from wordnet_app.history.changes import changing
from wordnet_app.models import Project


def language_of(project: Project) -> languages.Language:
    return languages.load(project.language, project.language_overrides)


def language_data(project: Project) -> dict[str, Any]:
    return languages.shipped(languages.code_of(project.language)) | dict(project.language_overrides)


def edit_language(project: Project, user: User | None, data: dict[str, Any]) -> bool:
    """Keep what differs from the shipped data, whose updates then apply. False if unchanged."""
    shipped = languages.shipped(languages.code_of(project.language))
    overrides = {key: value for key, value in data.items() if value != shipped[key]}
    changed = overrides != project.language_overrides
    with changing(project, user, "language:edit") as editor:
        editor.update(project, language_overrides=overrides)
        editor.describe(
            _("Edited the language's data") if overrides else _("Restored the language's own data")
        )
    return bool(changed)
