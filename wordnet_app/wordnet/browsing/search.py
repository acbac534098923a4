"""Finding synsets by a word, whatever its case and accents, or by an id."""

import re

from django.db import connection
from django.db.models import Q, QuerySet, Subquery

from pipeline.limits import LEMMA_CHARACTERS
from pipeline.targets import Target
from pipeline.text.normalise import search_key
from wordnet_app.models import Entry, Project, Sense, Synset

LAST_CHARACTER = "\U0010ffff"
SHORTEST_PART = 3
# Finding these takes a scan, which ordinary words are spared.
LOOKS_LIKE_ID = re.compile(r"\d")
OFFSET_TYPED = re.compile(r"(?i)(?:[a-z][\w-]*-)?(\d{8})(?:[-_ ]?([nvars]))?")


def search_synsets(wordnet_id: int, typed: str, pos: str = "", most: int = 20) -> list[int]:
    """Keys for `read_synsets`, by the word itself, the pivot's word, then words that contain it.

    There are more than `most` only if the word has more senses: no further typing would find those.
    """
    typed = typed.replace("\0", "").strip()[:LEMMA_CHARACTERS]
    if not (key := search_key(typed)):
        return []
    classes = ("a", "s") if pos in ("a", "s") else (pos,)
    words = Entry.objects.filter(pos__in=classes) if pos else Entry.objects.all()
    entries = words.order_by("key", "pk").values_list("pk", flat=True)
    own_entries = entries.filter(wordnet=wordnet_id)
    found = list(_beginning_with(own_entries, key)[:most])
    if not found and (named := with_id(wordnet_id, typed)):
        return named[:most]
    if len(found) < most and len(key) >= SHORTEST_PART:
        found += own_entries.filter(key__contains=key).exclude(pk__in=found)[: most - len(found)]
    senses = Sense.objects.filter(entry__in=found)
    rows = senses.values_list("entry", "position", "pk", "entry__key", "synset")
    ranked = sorted(rows, key=lambda sense: (found.index(sense[0]), sense))
    exact = [synset for *_order, word, synset in ranked if word == key]

    pivot = Project.objects.filter(wordnet=wordnet_id).values("pivot")[:1]
    exact += _linked_to(entries.filter(wordnet=Subquery(pivot), key=key))
    exact = list(dict.fromkeys(exact))
    keys = dict.fromkeys([*exact, *(synset for *_order, synset in ranked)])
    return list(keys)[: max(most, len(exact))]


def _linked_to(pivot_entries: QuerySet) -> list[int]:
    concepts = Sense.objects.filter(entry__in=pivot_entries.order_by()).values("synset")
    linked = Synset.objects.filter(counterpart__in=concepts)
    return list(linked.order_by("counterpart", "pk").values_list("pk", flat=True))


def _beginning_with(entries: QuerySet, key: str) -> QuerySet:
    # SQLite uses the index only for a range, whose end in PostgreSQL would depend on the locale.
    if connection.vendor == "sqlite":
        return entries.filter(key__gte=key, key__lt=key + LAST_CHARACTER)
    return entries.filter(key__gte=key, key__startswith=key)


def with_id(wordnet_id: int, typed: str) -> list[int]:
    """By a synset's own id, or by the id, ILI or Princeton offset of its concept."""
    name = Target.typed(typed).name
    synsets = Synset.objects.filter(wordnet=wordnet_id).values_list("pk", flat=True)
    by_ili = synsets.filter(ili=name.lower()).exclude(ili="")
    found = list(synsets.filter(uid=name).union(by_ili))
    if found or not LOOKS_LIKE_ID.search(name):
        return found
    linked = Q(concept__id=name) | Q(concept__ili=name.lower())
    if offset := OFFSET_TYPED.fullmatch(name):
        digits, pos = offset[1], (offset[2] or "").lower()
        linked |= Q(concept__offset__startswith=digits)
        linked |= Q(uid__contains=digits, concept__isnull=True)
        linked |= Q(**{"extra__dc:identifier__icontains": digits}, concept__isnull=True)
        if pos:
            synsets = synsets.filter(pos__in=("a", "s") if pos in "as" else (pos,))
    return list(synsets.filter(linked).order_by("pk"))
