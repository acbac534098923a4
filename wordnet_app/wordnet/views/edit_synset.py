"""One form for a synset's words, glosses, examples and relations."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from pipeline.errors import InputError
from pipeline.wordnet.relations import SYNSET_RELATIONS
from wordnet_app.access import Request, project_view
from wordnet_app.forms import key_in, keys_in
from wordnet_app.models import Project, Role, Synset
from wordnet_app.wordnet.browsing.relations import synset_relations
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets
from wordnet_app.wordnet.editing.revisions import (
    Overtaken,
    SynsetRevision,
    revise_synset,
    state_of_synset,
)
from wordnet_app.wordnet.views.common import (
    announce,
    chosen,
    kinds_to_offer,
    own_synset,
    picked,
    split_lemmas,
    with_blank,
)


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
def edit_synset(request: Request, project: Project, pk: int) -> HttpResponse:
    row, error = own_synset(project, pk), None
    shown, revision = read_synsets([pk], paths=True)[pk], _as_it_is(row)
    if request.method == "POST":
        revision = _read(request.POST, shown)
        try:
            revision.target = picked(request)
            announce(request, revise_synset(project, request.user, pk, revision))
            return redirect("synset", project.slug, pk)
        except InputError as refusal:
            error = refusal
    context = {
        "synset": shown,
        "revision": revision,
        "seen": state_of_synset(row),
        "members": [
            (member.sense, revision.members.get(member.sense, member.lemma))
            for member in shown.members
        ],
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
    definitions, examples = (
        [passage["text"] for passage in passages] for passages in (row.definitions, row.examples)
    )
    return SynsetRevision("", {}, definitions, examples)


def _read(posted: QueryDict, synset: SynsetSummary) -> SynsetRevision:
    return SynsetRevision(
        seen=posted.get("seen", ""),
        members={
            member.sense: posted.get(f"member-{member.sense}", member.lemma)
            for member in synset.members
        },
        definitions=posted.getlist("definition"),
        examples=posted.getlist("example"),
        first=key_in(posted, "first"),
        new_lemmas=split_lemmas(posted.get("lemmas", "")),
        unlinked=keys_in(posted, "unlink"),
        kind=posted.get("kind", ""),
        reason=posted.get("reason", ""),
    )
