from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role
from wordnet_app.models.proposal import RelationKind
from wordnet_app.review import cards, queue
from wordnet_app.review.kinds import kind_of
from wordnet_app.review.kinds.placing import Placing
from wordnet_app.review.opinions import asking, settling
from wordnet_app.review.opinions.answers import readings
from wordnet_app.sources.text import lines_of


class ShareForm(forms.Form):
    percent = forms.IntegerField(label=_("Words to check, in per cent"), min_value=0, max_value=100)


@project_view(get=Role.VIEWER, post=Role.OWNER)
def opinions(request: Request, project: Project) -> HttpResponse:
    form = ShareForm(
        request.POST or None, initial={"percent": round(100 * project.second_opinion_share)}
    )
    if form.is_valid():
        asking.set_share(project, form.cleaned_data["percent"] / 100)
        messages.success(request, _("Saved."))
        return redirect("opinions", project.slug)
    disputed = project.opinions.filter(disputed=True).select_related(
        "candidate", "first_user", "second_user"
    )
    page = Paginator(disputed.order_by("pk"), 25).get_page(request.GET.get("page"))
    firsts = readings(project, [(opinion.candidate, opinion.first) for opinion in page])
    seconds = readings(project, [(opinion.candidate, opinion.second) for opinion in page])
    context = {
        "form": form,
        "agreement": settling.agreement_in(project),
        "waiting": project.may_review and asking.waiting_for(project, request.user).count(),
        "page": page,
        "disputes": list(zip(page, firsts, seconds, strict=True)),
    }
    return render(request, "review/team/opinions.html", context)


@project_view(get=Role.REVIEWER)
def next_word(request: Request, project: Project) -> HttpResponse:
    if (word := asking.hand_out(project, request.user)) is None:
        messages.success(request, _("No more words wait for your opinion."))
        return redirect("opinions", project.slug)
    context = {
        "word": word,
        "kind": kind_of(word),
        "is_placed": isinstance(kind_of(word), Placing),
        "subject": cards.subjects_of(project, [word]).get(word.pk),
        "places": cards.card_of(project, word, blind=True).places[: cards.NUMBERED_PLACES],
        "lines": lines_of(project, word.lemma, word.pos),
        "left": asking.waiting_for(project, request.user).count(),
    }
    return render(request, "review/team/second_opinion.html", context)


@project_view(get=Role.REVIEWER)
def search(request: Request, project: Project, pk: int) -> HttpResponse:
    word, typed = get_object_or_404(project.candidates, pk=pk), request.GET.get("q", "").strip()
    context = {
        "found": asking.search_blind(word, typed),
        "typed": typed,
        "relations": RelationKind.choices,
    }
    return render(request, "review/team/found.html", context)


@project_view(post=Role.REVIEWER)
def answer(request: Request, project: Project, pk: int) -> HttpResponse:
    word = get_object_or_404(project.candidates, pk=pk)
    if "skip" in request.POST:
        queue.skip(word)
    else:
        asking.give(project, request.user, word, request.POST.get("answer", ""))
    return redirect("second_opinion", project.slug)


@project_view(post=Role.OWNER)
def settle(request: Request, project: Project, pk: int) -> HttpResponse:
    settling.settle(
        get_object_or_404(project.opinions, pk=pk), request.user, "second" in request.POST
    )
    return redirect("opinions", project.slug)
