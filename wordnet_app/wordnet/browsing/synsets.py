"""Any number of synsets, ready to show, in a fixed number of queries."""

from collections.abc import Iterable

from pipeline.text.normalise import search_key
from wordnet_app.db.hierarchy import links_above, parents_in, some_children
from wordnet_app.db.summaries import SynsetSummary, read_summaries


def read_synsets(
    keys: Iterable[int], *, paths: bool = False, children: int | None = None
) -> dict[int, SynsetSummary]:
    """By key, in the order given, less any that are gone. Two queries, and one for each option.

    `paths` fills in path, parents and is_instance. `children` fills in child_count and up to that
    many children.
    """
    keys = list(dict.fromkeys(keys))
    links = links_above(keys) if paths else []
    below = {} if children is None else some_children(keys, children)
    shown = read_summaries(
        {
            *keys,
            *(link.parent for link in links),
            *(key for _count, few in below.values() for key in few),
        }
    )
    parents = parents_in(link for link in links if link.parent in shown)
    instances = {link.child for link in links if link.kind == "instance_hypernym"}
    asked = {key: shown[key] for key in keys if key in shown}
    for key, synset in asked.items():
        synset.path = [shown[step] for step in _path(key, parents)]
        synset.parents = [shown[parent] for parent in parents.get(key, ())]
        synset.is_instance = key in instances
        synset.child_count, few = below.get(key, (0, []))
        synset.children = alphabetical(shown[child] for child in set(few) if child in shown)
    return asked


def read_synset(key: int) -> SynsetSummary:
    return read_synsets([key])[key]


def alphabetical(synsets: Iterable[SynsetSummary]) -> list[SynsetSummary]:
    return sorted(synsets, key=lambda synset: (search_key(synset.name), synset.pk))


def _path(key: int, parents: dict[int, list[int]]) -> list[int]:
    steps = [key]
    while step := next(
        (parent for parent in parents.get(steps[-1], ()) if parent not in steps), None
    ):
        steps.append(step)
    return steps[:0:-1]
