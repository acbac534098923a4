"""A word's page, and its form."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from pipeline.errors import InputError
from pipeline.wordnet.relations import SENSE_RELATIONS
from wordnet_app.access import Request, project_view
from wordnet_app.db.extensions import additions, examples_of
from wordnet_app.forms import key_in, keys_in
from wordnet_app.models import Entry, Project, Role, Sense, Synset
from wordnet_app.wordnet.browsing.relations import sense_relations
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.editing.revisions import (
    EntryRevision,
    Overtaken,
    delete_entry,
    in_order,
    revise_entry,
    state_of_entry,
)
from wordnet_app.wordnet.views.common import (
    announce,
    keeping_typed_text,
    kinds_to_offer,
    own_entry,
    picked,
    with_blank,
)


def _senses(entry: Entry) -> list[dict[str, Any]]:
    senses = list(entry.senses.order_by("position", "pk"))
    shown = read_synsets((sense.synset_id for sense in senses), paths=True)
    groups = sense_relations(entry.wordnet_id, senses)
    return [
        {"row": row, "synset": shown[row.synset_id], "groups": groups.get(row.pk, [])}
        for row in senses
    ]


@project_view(get=Role.VIEWER)
def entry(request: Request, project: Project, pk: int) -> HttpResponse:
    row = own_entry(project, pk)
    namesakes = (
        Entry.objects.filter(wordnet=project.wordnet_id, key=row.key).exclude(pk=pk).order_by("pk")
    )
    senses = _senses(row)
    synsets = Synset.objects.in_bulk([sense["synset"].pk for sense in senses])
    added = additions(project.wordnet_id)
    for sense in senses:
        meanings = sense["row"], synsets[sense["synset"].pk]
        sense["examples"] = examples_of(meanings, added)
    forms = row.extra.get("Form", []) + added[row.uid].forms
    context = {"entry": row, "senses": senses, "namesakes": namesakes, "forms": forms}
    return render(request, "wordnet/entry.html", context)


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
@keeping_typed_text
def edit_entry(request: Request, project: Project, pk: int) -> HttpResponse:
    row, error = own_entry(project, pk), None
    senses = _senses(row)
    examples = {
        sense["row"].pk: [example["text"] for example in sense["row"].examples] for sense in senses
    }
    revision = EntryRevision(state := state_of_entry(row), row.lemma, examples)
    if request.method == "POST":
        revision = _read(request.POST, list(examples))
        try:
            if "delete" in request.POST:
                announce(request, delete_entry(project, request.user, pk, revision.reason))
                return redirect("wordnet", project.slug)
            revision.target = picked(request)
            announce(request, revise_entry(project, request.user, pk, revision))
            return redirect("entry", project.slug, pk)
        except InputError as refusal:
            error = refusal
    by_key = {sense["row"].pk: sense for sense in senses}
    senses = [by_key[key] for key in in_order(by_key, revision.order)]
    for sense in senses:
        sense["examples"] = with_blank(revision.examples.get(sense["row"].pk, []))
    context = {
        "entry": row,
        "senses": senses,
        "revision": revision,
        "seen": state,
        "error": error,
        "overtaken": isinstance(error, Overtaken),
        "kinds": kinds_to_offer(SENSE_RELATIONS, row.wordnet),
        "options": _chosen(project, revision.target),
    }
    return render(request, "wordnet/edit_entry.html", context, status=422 if error else 200)


def _read(posted: QueryDict, senses: list[int]) -> EntryRevision:
    return EntryRevision(
        seen=posted.get("seen", ""),
        lemma=posted.get("lemma", ""),
        examples={
            key: posted.getlist(f"example-{key}") for key in senses if f"example-{key}" in posted
        },
        order=keys_in(posted, "order"),
        unlinked=keys_in(posted, "unlink"),
        source=key_in(posted, "source"),
        kind=posted.get("kind", ""),
        reason=posted.get("reason", ""),
    )


def _chosen(project: Project, key: int | None) -> list[tuple]:
    senses = Sense.objects.filter(
        wordnet=project.wordnet_id, pk__in=[key] if key else []
    ).select_related("entry")
    return [
        (sense.pk, sense.entry.lemma, read_synsets([sense.synset_id])[sense.synset_id])
        for sense in senses
    ]
