from django.contrib import messages
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from wordnet_app.access import Request
from wordnet_app.forms import key_in
from wordnet_app.models import Change, Entry, Project, Synset, Wordnet
from wordnet_app.templatetags.words import RELATIONS
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets


def own_synset(project: Project, key: int, or_pivot: bool = False) -> Synset:
    return get_object_or_404(
        Synset, pk=key, wordnet__in=[project.wordnet_id, project.pivot_id if or_pivot else None]
    )


def own_entry(project: Project, key: int) -> Entry:
    return get_object_or_404(Entry, pk=key, wordnet=project.wordnet_id)


def split_lemmas(typed: str) -> list[str]:
    return [
        lemma for lemma in typed.replace("،", ",").replace(";", ",").split(",") if lemma.strip()
    ]


def with_blank(texts: list[str]) -> list[str]:
    """A field for each text, and an empty one at the end."""
    return texts if texts[-1:] == [""] else [*texts, ""]


def picked(request: Request, needed: bool = False) -> int | None:
    """What was chosen in a picker. A search that was begun and left is a slip, not a wish for nothing."""
    key = key_in(request.POST, "target")
    if not key and (needed or request.POST.get("find", "").strip()):
        raise InputError(_("Search for the other word, and choose it from the list."))
    return key


def chosen(project: Project, key: int | None) -> list[tuple[int, str, SynsetSummary]]:
    """The option that a picker starts with."""
    synsets = read_synsets([key] if key else [], paths=True).values()
    return [
        (synset.pk, "", synset) for synset in synsets if synset.wordnet_id == project.wordnet_id
    ]


def kinds_to_offer(table: dict[str, str], wordnet: Wordnet) -> list[tuple[str, list[str]]]:
    """Only those that the wordnet's version of WN-LMF can export, the usual ones apart."""
    version = wordnet.lexicon.lmf_version
    kinds = [kind for kind, since in table.items() if since <= version]
    usual = [kind for kind in RELATIONS if kind in kinds]
    return [(_("Usual"), usual), (_("Other"), sorted(set(kinds) - set(usual)))]


def announce(request: Request, change: Change) -> None:
    """Say on the next page what was done, with a button to undo it."""
    if change.pk:
        messages.success(request, change.summary, extra_tags=f"undo:{change.pk}")
        for loss in change.evidence.get("changes", ()):
            messages.warning(request, loss)
    else:
        messages.info(request, _("Nothing was changed."))
