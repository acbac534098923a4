"""One form for a synset's words, glosses, examples, relations and interlingual id."""

from dataclasses import replace

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.formats.table.cells import join_cell
from pipeline.wordnet.relations import SYNSET_RELATIONS
from wordnet_app.access import Request, project_view
from wordnet_app.forms import key_in, keys_in
from wordnet_app.models import Project, Role, Synset
from wordnet_app.wordnet.browsing.relations import synset_relations
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synset, read_synsets
from wordnet_app.wordnet.editing.revisions import (
    Overtaken,
    SynsetRevision,
    in_order,
    revise_synset,
    state_of_synset,
)
from wordnet_app.wordnet.views.common import (
    Gone,
    announce,
    chosen,
    keeping_typed_text,
    kinds_to_offer,
    own_synset,
    picked,
    split_lemmas,
    with_blank,
)


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
@keeping_typed_text
def edit_synset(request: Request, project: Project, pk: int) -> HttpResponse:
    try:
        row = own_synset(project, pk)
    except Gone:
        heirs = Synset.objects.of(project.wordnet_id)
        if heir := heirs.filter(senses__in=keys_in(request.POST, "order")).first():
            return _carried_over(request, project, heir)
        raise
    if request.method != "POST":
        return _form(request, project, row, _as_it_is(row))
    revision = _read(request.POST, read_synset(pk))
    try:
        revision.target = picked(request)
        announce(request, revise_synset(project, request.user, pk, revision))
    except InputError as error:
        return _form(request, project, row, revision, error)
    return redirect("synset", project.slug, pk)


def _carried_over(request: Request, project: Project, heir: Synset) -> HttpResponse:
    """The form of the synset that the words are in now, with what was typed added to its own."""
    own = _as_it_is(heir)
    typed = _read(request.POST, read_synset(heir.pk))
    revision = replace(
        typed,
        definitions=list(dict.fromkeys(filter(None, own.definitions + typed.definitions))),
        examples=list(dict.fromkeys(filter(None, own.examples + typed.examples))),
        ili=own.ili or typed.ili,
        ili_definition=own.ili_definition or typed.ili_definition,
        order=[],
        target=key_in(request.POST, "target"),
    )
    message = _(
        "Someone merged your synset into this one meanwhile, so nothing was saved. "
        "What you typed is below, beside its own text: check it, and save again."
    )
    return _form(request, project, heir, revision, InputError(message))


def _form(
    request: Request,
    project: Project,
    row: Synset,
    revision: SynsetRevision,
    error: InputError | None = None,
) -> HttpResponse:
    synset = read_synsets([row.pk], paths=True)[row.pk]
    lemmas = {member.sense: member.lemma for member in synset.members} | revision.members
    context = {
        "action": reverse("edit_synset", args=[project.slug, row.pk]),  # it may be an heir's
        "synset": synset,
        "revision": revision,
        "seen": state_of_synset(row),
        "members": [(sense, lemmas[sense]) for sense in in_order(lemmas, revision.order)],
        "new_lemmas": join_cell(revision.new_lemmas),
        "definitions": revision.definitions or [""],
        "examples": with_blank(revision.examples),
        "groups": synset_relations(row, request.GET.get("all", "")),
        "kinds": kinds_to_offer(SYNSET_RELATIONS, row.wordnet),
        "options": chosen(project, revision.target),
        "error": error,
        "overtaken": isinstance(error, Overtaken),
    }
    return render(request, "wordnet/edit_synset.html", context, status=422 if error else 200)


def _as_it_is(row: Synset) -> SynsetRevision:
    return SynsetRevision(
        seen="",
        members={},
        definitions=[passage["text"] for passage in row.definitions],
        examples=[passage["text"] for passage in row.examples],
        ili=row.ili,
        ili_definition=row.extra.get("ILIDefinition", {}).get("text", ""),
    )


def _read(posted: QueryDict, synset: SynsetSummary) -> SynsetRevision:
    return SynsetRevision(
        seen=posted.get("seen", ""),
        members={
            member.sense: posted.get(f"member-{member.sense}", member.lemma)
            for member in synset.members
        },
        definitions=posted.getlist("definition"),
        examples=posted.getlist("example"),
        order=keys_in(posted, "order"),
        new_lemmas=split_lemmas(posted.get("lemmas", "")),
        unlinked=keys_in(posted, "unlink"),
        kind=posted.get("kind", ""),
        ili=posted.get("ili"),
        ili_definition=posted.get("ili_definition", ""),
        reason=posted.get("reason", ""),
    )
