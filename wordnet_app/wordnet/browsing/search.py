"""Finding synsets by a word, whatever its case and accents, or by an id."""

from django.db import connection
from django.db.models import QuerySet

from pipeline.limits import LEMMA_CHARACTERS
from pipeline.text.normalise import search_key
from wordnet_app.models import Entry, Sense, Synset

LAST_CHARACTER = "\U0010ffff"
SHORTEST_PART = 3


def search_synsets(wordnet_id: int, typed: str, pos: str = "", most: int = 20) -> list[int]:
    """Keys for `read_synsets`: the word's own senses, then those of words that begin with it, then that contain it.

    There are more than `most` only if the word itself has more senses, since no further typing would find those.
    """
    typed = typed.replace("\0", "").strip()[:LEMMA_CHARACTERS]
    if not (key := search_key(typed)):
        return []
    entries = (
        Entry.objects.filter(wordnet=wordnet_id).order_by("key", "pk").values_list("pk", flat=True)
    )
    if pos:
        entries = entries.filter(pos__in=("a", "s") if pos in ("a", "s") else (pos,))
    found = list(_beginning_with(entries, key)[:most])
    if not found and (named := _with_id(wordnet_id, typed)):
        return named[:most]
    if len(found) < most and len(key) >= SHORTEST_PART:
        found += entries.filter(key__contains=key).exclude(pk__in=found)[: most - len(found)]
    senses = Sense.objects.filter(entry__in=found).values_list(
        "entry", "position", "pk", "entry__key", "synset"
    )
    ranked = sorted(senses, key=lambda sense: (found.index(sense[0]), sense))
    own = {synset for *_order, word, synset in ranked if word == key}
    return list(dict.fromkeys(sense[-1] for sense in ranked))[: max(most, len(own))]


def _beginning_with(entries: QuerySet, key: str) -> QuerySet:
    # SQLite uses the index only for a range; in PostgreSQL its end would depend on the locale's alphabet.
    if connection.vendor == "sqlite":
        return entries.filter(key__gte=key, key__lt=key + LAST_CHARACTER)
    return entries.filter(key__gte=key, key__startswith=key)


def _with_id(wordnet_id: int, typed: str) -> list[int]:
    synsets = Synset.objects.filter(wordnet=wordnet_id).values_list("pk", flat=True)
    return list(synsets.filter(uid=typed).union(synsets.filter(ili=typed).exclude(ili="")))
