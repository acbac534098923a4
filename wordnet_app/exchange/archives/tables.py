"""What an archive holds. It is read from the models, so a new table or column needs no code."""

from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, ForeignKey, Model, QuerySet

from wordnet_app.models import Job, Membership, Project, Release, Wordnet
from wordnet_app.models.lexicon import Row
from wordnet_app.models.team import Invitation

APP = "wordnet_app"
FORMAT, VERSION = "lexreview project", 1
MANIFEST, VECTORS = "manifest.json", "own-vectors"
LEFT_OUT = (Membership, Invitation, Job)  # rights, and work that belongs to one server
IDENTITY = ("slug", "key")  # a restored project has its own

Table = type[Model]


def name_of(table: Table) -> str:
    return str(table._meta.model_name)


def path_of(name: str) -> str:
    return f"tables/{name}.jsonl"


def path_in_release(release: Release, name: str) -> str:
    return f"releases/{release.key.hex}/{name}"


@cache
def migrations() -> list[str]:
    """Oldest first."""
    graph = MigrationLoader(None).graph
    return [name for app, name in graph.forwards_plan(graph.leaf_nodes(APP)[0]) if app == APP]


def latest_migration() -> str:
    return migrations()[-1]


@cache
def columns_of(table: Table) -> dict[str, Field]:
    """All but the primary key."""
    fields = (field for field in table._meta.concrete_fields if not field.primary_key)
    return {
        field.attname: field
        for field in fields
        if table is not Project or field.name not in IDENTITY
    }


def _links(table: Table) -> list[Any]:
    return [field for field in table._meta.concrete_fields if isinstance(field, ForeignKey)]


@cache
def parent_link(table: Table) -> Any:
    """The foreign key through which a table's rows belong to a project, if they do."""
    if table is Project or table in LEFT_OUT:
        return None
    required = [link for link in _links(table) if not link.null]
    direct = (link for link in required if link.related_model is Project)
    return next(direct, None) or next(
        (link for link in required if parent_link(link.related_model)), None
    )


@cache
def tables() -> list[Table]:
    """Each after its parent, through which it is deleted, and after those that it must point to."""
    saved = [table for table in apps.get_app_config(APP).get_models() if parent_link(table)]
    order: TopologicalSorter[Table] = TopologicalSorter()
    for table in saved:
        links = [parent_link(table), *(link for link in _links(table) if link.db_constraint)]
        order.add(table, *(link.related_model for link in links if link.related_model is not table))
    return [table for table in order.static_order() if table in saved]


def rows_of(table: Table, project: Project) -> list[QuerySet]:
    """In order of key, and without what a job has yet to publish."""
    if issubclass(table, Row):
        return [
            table.objects.of(wordnet.pk).order_by("pk")
            for wordnet in _owned(Wordnet, project).order_by("pk")
        ]
    return [_owned(table, project).order_by("pk")]


def _owned(table: Table, project: Project) -> QuerySet:
    link = parent_link(table)
    parents = [project] if link.related_model is Project else _owned(link.related_model, project)
    rows = table._default_manager.filter(**{f"{link.name}__in": parents})
    return rows.filter(published=True) if "published" in columns_of(table) else rows
