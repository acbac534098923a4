from django.http import HttpResponse
from django.shortcuts import render

from wordnet_app.access import Request, project_view
from wordnet_app.db.extensions import additions, examples_of
from wordnet_app.models import Project, Role, Sense, SenseRelation, Synset
from wordnet_app.wordnet.browsing.proposals import waiting_at
from wordnet_app.wordnet.browsing.relations import MOST_OF_A_KIND, sense_relations, synset_relations
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.browsing.tree import children_page
from wordnet_app.wordnet.views.common import own_synset
from wordnet_app.wordnet.views.drawing import neighbourhood


@project_view(get=Role.VIEWER)
def synset(request: Request, project: Project, pk: int) -> HttpResponse:
    row = own_synset(project, pk, or_pivot=True)
    shown = read_synsets([pk], paths=True)[pk]
    page = children_page(pk, 1)
    shown.child_count = page.paginator.count
    groups = synset_relations(row, request.GET.get("all", ""))
    waiting = waiting_at(pk)
    senses = row.senses.select_related("entry").in_bulk()
    by_sense = sense_relations(row.wordnet_id, list(senses.values()))
    pointing = SenseRelation.objects.filter(wordnet=row.wordnet_id, target=row.uid).select_related(
        "source__entry"
    )
    own = row.wordnet_id == project.wordnet_id
    added = additions(row.wordnet_id)
    meanings: list[Synset | Sense] = [row, *(senses[member.sense] for member in shown.members)]
    context = {
        "definitions": row.definitions + added[row.uid].definitions,
        "examples": examples_of(meanings, added),
        "row": row,
        "synset": shown,
        "own": own,
        "language": project.language if own else row.lexicon.language,
        "groups": groups,
        "members": [
            (senses[member.sense], by_sense.get(member.sense, [])) for member in shown.members
        ],
        "has_sense_relations": bool(by_sense),
        "pointing": pointing.order_by("kind", "pk")[:MOST_OF_A_KIND],
        "page": page,
        "parent": pk,
        "waiting": waiting,
        "graph": neighbourhood(project, shown, groups, list(page), waiting.best),
    }
    return render(request, "wordnet/synset.html", context)
