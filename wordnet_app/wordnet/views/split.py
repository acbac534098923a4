"""The form that divides a synset's words, passages, hyponyms and relations between two."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from pipeline.errors import InputError
from pipeline.wordnet.relations import HIERARCHY
from wordnet_app.access import Request, project_view
from wordnet_app.db.hierarchy import links_below
from wordnet_app.forms import keys_in
from wordnet_app.models import Project, Role
from wordnet_app.wordnet.browsing.relations import synset_relations
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, alphabetical, read_synsets
from wordnet_app.wordnet.editing.revisions import split_synset, state_of_synset
from wordnet_app.wordnet.editing.splitting import Share
from wordnet_app.wordnet.views.common import announce, keeping_typed_text, own_synset

MOST_CHILDREN = 700  # WordNet 3.0's largest family has 664


@project_view(get=Role.REVIEWER, post=Role.REVIEWER)
@keeping_typed_text
def split(request: Request, project: Project, pk: int) -> HttpResponse:
    row, error = own_synset(project, pk), None
    synset = read_synsets([pk], paths=True, children=0)[pk]
    share = _read(request.POST, synset)
    if request.method == "POST":
        seen = request.POST.get("seen", "")
        reason = request.POST.get("reason", "")
        try:
            change, new = split_synset(project, request.user, pk, share, seen, reason)
        except InputError as refusal:
            error = refusal
        else:
            announce(request, change)
            return redirect("synset", project.slug, new.pk)
    children = links_below(pk).order_by("source").values_list("source", flat=True)
    context = {
        "row": row,
        "synset": synset,
        "share": share,
        "typed": request.POST,
        "seen": state_of_synset(row),
        "children": alphabetical(read_synsets(children[:MOST_CHILDREN]).values()),
        "groups": [group for group in synset_relations(row) if group.kind not in HIERARCHY],
        "error": error,
    }
    return render(request, "wordnet/split.html", context, status=422 if error else 200)


def _read(posted: QueryDict, synset: SynsetSummary) -> Share:
    sides = {member.sense: posted.get(f"side-{member.sense}") for member in synset.members}
    return Share(
        moved=[sense for sense, side in sides.items() if side == "new"],
        copied=[sense for sense, side in sides.items() if side == "both"],
        gloss=posted.get("gloss", ""),
        definitions=[number - 1 for number in keys_in(posted, "definition-number")],
        examples=[number - 1 for number in keys_in(posted, "example-number")],
        children=keys_in(posted, "child"),
        relations=keys_in(posted, "relation"),
    )
