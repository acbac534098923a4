"""Synsets that lack a hypernym, and are not meant to."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Card
from pipeline.attach.resources import Resources
from pipeline.attach.taxonomy import Taxonomy

# A synset with this much of the wordnet below it, and so many synsets, is a top.
TOP_SHARE, TOP_SIZE = 0.05, 20
# Verbs form many small hierarchies: 4% of Princeton's have no hypernym. Up to this share, a verb
# with anything below it is a top, and one that stands alone probably is too.
VERB_TOPS, LONE_VERB_PRIORITY = 0.15, 0.05


def orphans(taxonomy: Taxonomy, resources: Resources) -> Iterator[Card]:
    inventory = taxonomy.inventory
    nodes = [inventory.graph.synsets[synset] for synset in inventory.ids]
    has_hierarchy = inventory.pos in "nv" or taxonomy.parents.nnz >= TOP_SHARE * len(nodes)
    synsets = [
        number
        for number, node in enumerate(nodes)
        if node.lemmas and not node.hypernyms and not node.instance_of
    ]
    if not has_hierarchy or not synsets:
        return
    unlinked_share = len(synsets) / len(nodes)
    # New words lead, unless much of the wordnet is unlinked.
    priority = 0.5 + 0.5 * unlinked_share
    top_size = max(TOP_SIZE, TOP_SHARE * len(nodes))
    if inventory.pos == "v" and unlinked_share <= VERB_TOPS:
        priority, top_size = LONE_VERB_PRIORITY, 2
    themselves = mx.matrix(np.arange(len(synsets)), synsets, (len(synsets), len(nodes)))
    sizes = mx.row_sizes(taxonomy.below(themselves))
    uses = resources.frequency[inventory.rows(resources.vocabulary)] @ taxonomy.divided
    for synset, size in zip(synsets, sizes, strict=True):
        if size < top_size:
            yield Card(inventory.as_word(synset), round(float(uses[synset])), [], priority)
