"""One level of the hierarchy, a page at a time."""

from collections.abc import Callable
from typing import Any

from django.core.paginator import Page, Paginator

from wordnet_app.db.hierarchy import links_below
from wordnet_app.wordnet.browsing.outline import Outline
from wordnet_app.wordnet.browsing.synsets import alphabetical, read_synsets

PAGE = 60
MOST_SORTED = 700  # more would take too long to read, and stay in the order of their file


def children_page(parent: int, number: Any) -> Page:
    keys = links_below(parent).order_by("source").values_list("source", flat=True)
    few = list(dict.fromkeys(keys[: MOST_SORTED + 1]))
    return level_page(few if len(few) <= MOST_SORTED else keys, number)


def tops_page(outline: Outline, asked: str, number: Any) -> tuple[str, Page]:
    """The part of speech that was asked for, or else the first, with its top synsets."""
    pos = asked if asked in outline.classes else next(iter(outline.classes), "")
    tops = outline.tops_by_pos.get(pos, [])
    return pos, level_page(tops, number, first=lambda key: outline.tops[key][1])


def level_page(keys: Any, number: Any, first: Callable[[int], bool] = bool) -> Page:
    """The page's synsets know how many children they have.

    Those that `first` picks come before the rest.
    """
    paginator = Paginator(keys, PAGE)
    if PAGE < paginator.count <= MOST_SORTED:
        paginator = Paginator([synset.pk for synset in _sorted(read_synsets(keys), first)], PAGE)
    page = paginator.get_page(number)
    shown = read_synsets(page.object_list, children=0)
    page.object_list = _sorted(shown, first) if paginator.count <= PAGE else list(shown.values())
    return page


def _sorted(shown: dict[int, Any], first: Callable[[int], bool]) -> list[Any]:
    return sorted(alphabetical(shown.values()), key=lambda synset: not first(synset.pk))
