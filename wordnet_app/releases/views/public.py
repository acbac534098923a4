"""What a stranger may read. These pages show no attribute of a row: one may name a person."""

from collections.abc import Mapping
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pipeline.text.normalise import search_key
from wordnet_app.access import View
from wordnet_app.db.extensions import Added, additions, examples_of
from wordnet_app.models import Entry, Project, Sense, Synset
from wordnet_app.releases.addresses import synset_at
from wordnet_app.releases.releases import download_of, release_named
from wordnet_app.wordnet.browsing.outline import outline_of
from wordnet_app.wordnet.browsing.relations import sense_relations, synset_relations
from wordnet_app.wordnet.browsing.search import search_synsets
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.browsing.tree import children_page, tops_page

MOST_FOUND = 40


def public_view(view: View) -> View:
    """While the switch is off, members get a preview, and to others there is no such project."""
    reading = require_safe(view)

    @login_not_required
    @never_cache  # so that switching off takes effect at once, behind a proxy too
    @wraps(view)
    def guarded(request: Any, slug: str, **arguments: str) -> Any:
        project = Project.objects.filter(slug=slug, is_public=True).first()
        if project is None and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        project = project or Project.objects.open_to(request.user).filter(slug=slug).first()
        if project is None:
            raise Http404
        try:
            if "\0" in request.path:
                raise Http404
            return reading(request, project, **arguments)
        except Http404:
            return _page(request, project, "missing", {}, status=404)

    return guarded


def _page(
    request: HttpRequest, project: Project, name: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    context = context | {"project": project, "lexicon": project.wordnet.lexicon}
    context["pivot"] = project.pivot.lexicon if project.pivot else None
    return render(request, f"releases/public/{name}.html", context, status=status)


@public_view
def front(request: HttpRequest, project: Project) -> HttpResponse:
    if typed := request.GET.get("q", "").strip():
        keys = search_synsets(project.wordnet_id, typed, most=MOST_FOUND)
        found = list(read_synsets(keys, paths=True).values())
        context = {"q": typed, "synsets": found, "cut_short": len(found) >= MOST_FOUND}
        return _page(request, project, "found", context)
    outline = outline_of(project)
    pos, page = tops_page(outline, request.GET.get("pos", ""), request.GET.get("page"))
    context = {
        "description": project.wordnet.lexicon.extra.get("dc:description"),
        "outline": outline,
        "pos": pos,
        "page": page,
        "latest": project.releases.standing().defer("changelog").first(),
    }
    return _page(request, project, "front", context)


@public_view
def synset(request: HttpRequest, project: Project, id: str) -> HttpResponse:
    row = synset_at(project, id)
    if row is None:
        raise Http404
    if row.uid != id:  # not for good: the update or the merge may be undone
        return redirect("public_synset", project.slug, row.uid)
    shown = read_synsets([row.pk], paths=True)[row.pk]
    senses = list(row.senses.select_related("entry").order_by("pk"))
    by_sense = sense_relations(row.wordnet_id, senses)
    added = additions(row.wordnet_id)
    context = {
        "synset": shown,
        "ili": "" if row.ili == "in" else row.ili or (row.concept or {}).get("ili"),
        "definitions": [one["text"] for one in row.definitions + added[row.uid].definitions],
        "examples": _examples([row, *senses], added),
        "groups": synset_relations(row, request.GET.get("all", "")),
        "words": [(one.entry.lemma, by_sense[one.pk]) for one in senses if one.pk in by_sense],
        "page": children_page(row.pk, request.GET.get("page")),
    }
    return _page(request, project, "synset", context)


@public_view
def word(request: HttpRequest, project: Project, lemma: str) -> HttpResponse:
    """The word as it is spelt here or, failing that, whatever its case and accents."""
    alike = Entry.objects.filter(wordnet=project.wordnet_id, key=search_key(lemma)).order_by("pk")
    rows = [entry for entry in alike if entry.lemma == lemma] or list(alike.exclude(lemma=""))
    if not rows:
        raise Http404
    senses = Sense.objects.filter(entry__in=rows).select_related("synset")
    ordered = list(senses.order_by("position", "pk"))
    shown = read_synsets((sense.synset_id for sense in ordered), paths=True)
    added = additions(project.wordnet_id)
    entries = []
    for row in rows:
        forms = row.extra.get("Form", []) + added[row.uid].forms
        sounds = row.extra.get("Lemma", {}).get("Pronunciation", [])
        meanings = [
            (shown[sense.synset_id], _examples([sense, sense.synset], added))
            for sense in ordered
            if sense.entry_id == row.pk and sense.synset_id in shown
        ]
        entry = {"lemma": row.lemma, "pos": row.pos, "senses": meanings}
        entries.append(entry | {"forms": forms, "sounds": sounds})
    return _page(request, project, "word", {"entries": entries})


def _examples(meanings: list[Synset | Sense], added: Mapping[str, Added]) -> list[str]:
    return [example["text"] for example in examples_of(meanings, added)]


@public_view
def releases(request: HttpRequest, project: Project) -> HttpResponse:
    standing = project.releases.standing().defer("changelog")
    return _page(request, project, "releases", {"releases": standing})


@public_view
def release(request: HttpRequest, project: Project, version: str) -> HttpResponse:
    return _page(request, project, "release", {"release": release_named(project, version)})


@public_view
def download(request: HttpRequest, project: Project, version: str, name: str) -> FileResponse:
    return download_of(release_named(project, version), name)
