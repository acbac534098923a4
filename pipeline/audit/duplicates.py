"""Two synsets that say the same."""

from collections.abc import Iterator, Mapping

import numpy as np
import regex

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Place, Reason
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy
from pipeline.audit.kinship import Kinship, by_rarity, dots
from pipeline.audit.suspects import DUPLICATE, KEEP, MOST_SUSPECTS, Suspect
from pipeline.languages import Language
from pipeline.questions import LinkSubject

TOKEN = regex.compile(r"[\p{L}\p{M}]+|\d+")
STEM = 7  # letters
# More synsets than this with one word, gloss or concept follow a pattern, and are no accident.
LARGEST_GROUP = 60
# The log odds of a pair, from these measures. Round figures, set by reading WordNet 3.0's.
WEIGHTS = {
    "bias": -7.0,
    "gloss": 5.0,  # the cosine of the two glosses
    "words": 1.0,  # the share of their words that both have
    "a word": 1.5,
    "several words": 0.5,
    "sisters": 0.3,
    "far apart": -1.0,
    "contrast": -0.7,  # each gloss has words that the other lacks
    "regular": -0.7,
    "differs": -0.7,
    "homonyms": -0.7,
    "no gloss": 4.5,  # the same words below the same hypernym, and nothing to tell them apart
    "concept": 9.0,
}
FAR_APART = 5  # links
LEAST_SCORE = -3.5
ALIKE = 0.6


def duplicates(known: Taxonomy, links: Mapping[str, str], language: Language) -> list[Suspect]:
    """`links` gives the concept of each synset that is linked to a pivot."""
    inventory = known.inventory
    stems = [[one[:STEM] for one in TOKEN.findall(gloss.lower())] for gloss in inventory.glosses]
    wordings = mx.Index([" ".join(own)] if own else [] for own in stems).has
    concepts = mx.Index([links[id]] if id in links else [] for id in inventory.ids).has
    ones, others = _pairs(known.members, wordings, concepts)
    same_concept = dots(concepts, ones, concepts, others) > 0
    # The pivot tells its own concepts apart, though the language may have one word for both.
    is_linked = mx.row_sizes(concepts) > 0
    kept = same_concept | ~(is_linked[ones] & is_linked[others])
    ones, others = ones[kept], others[kept]
    stop_words = {word[:STEM] for word in language.stop_words}
    measures = _measures(known, mx.Index(stems), stop_words, ones, others)
    measures["concept"] = same_concept[kept]
    scores = np.full(len(ones), WEIGHTS["bias"])
    for name, values in measures.items():
        scores += WEIGHTS[name] * values

    # The one with more below it and more words stays, since more will refer to it.
    weight = mx.row_sizes(known.children) + mx.row_sizes(known.members) / 2
    found = []
    for pair in np.argsort(-scores, kind="stable")[:MOST_SUSPECTS]:
        if scores[pair] >= LEAST_SCORE:
            # In the order of their ids, so that a pair is the same card whatever is edited.
            both = sorted((ones[pair], others[pair]), key=inventory.ids.__getitem__)
            subject = LinkSubject(*(inventory.ids[synset] for synset in both))
            stays, goes = (inventory.ids[one] for one in sorted(both, key=lambda s: -weight[s]))
            mends = [Place(KEEP, id, 1, operation="replace") for id in (stays, goes)]
            own = {name: values[pair] for name, values in measures.items()}
            reasons = list(_reasons(known, ones[pair], others[pair], own))
            found.append(Suspect(DUPLICATE, subject, float(scores[pair]), mends, reasons))
    return found


def _pairs(*tables: Matrix) -> tuple[np.ndarray, np.ndarray]:
    """The synsets that share a column of any of these."""
    usable = [mx.scale_columns(table, table.sum(axis=0) <= LARGEST_GROUP) for table in tables]
    shared = [table @ table.T for table in usable]
    pairs = sum(shared[1:], shared[0]).tocoo()
    return pairs.row[pairs.row < pairs.col], pairs.col[pairs.row < pairs.col]


def _measures(
    known: Taxonomy, stems: mx.Index, stop_words: set[str], ones: np.ndarray, others: np.ndarray
) -> dict[str, np.ndarray]:
    kinship, has = Kinship(known.parents, known.members), stems.has
    sizes = mx.row_sizes(known.members)
    shared = kinship.shared_words(ones, others)
    words = shared / np.maximum(sizes[ones] + sizes[others] - shared, 1)
    up, down = kinship.path(ones, others)
    is_placed = mx.row_sizes(known.parents) > 0
    are_sisters = up + down <= 2
    weighted = by_rarity(has)
    gloss = dots(weighted, ones, weighted, others)

    # Where a word's senses often differ by one term ("cause to", "flesh of"), that is on purpose.
    is_content = np.array([stem not in stop_words for stem in stems.columns], bool)
    first, second = has[ones], has[others]
    both = first.multiply(second)
    differing = mx.binary(first + second - 2 * both)
    are_alike = (shared > 0) & (gloss > ALIKE)
    times = (are_alike @ differing) * is_content
    regular = mx.row_maxima(mx.scale_columns(differing, np.log(np.maximum(times, 2) / 2)))
    only_in = [mx.binary(own - both) @ is_content for own in (first, second)]

    lacks_gloss = np.minimum(mx.row_sizes(first), mx.row_sizes(second)) == 0
    return {
        "gloss": gloss,
        "words": words,
        "a word": shared > 0,
        "several words": shared > 1,
        "sisters": are_sisters,
        "far apart": is_placed[ones] & is_placed[others] & (up + down > FAR_APART),
        "contrast": np.minimum(np.minimum(*only_in), 2),
        "regular": regular,
        "differs": mx.row_sizes(differing) > 0,
        "homonyms": np.log(np.maximum(_fewest_senses(known, ones, others), 2) / 2),
        "no gloss": lacks_gloss * words * are_sisters,
    }


def _fewest_senses(known: Taxonomy, ones: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Of a word that both have. One with many senses has been divided finely on purpose."""
    shared = known.members[ones].multiply(known.members[others]).tocsr()
    rarest = mx.row_maxima(mx.scale_columns(shared, 1 / np.maximum(mx.row_sizes(known.senses), 1)))
    return (rarest > 0) / np.maximum(rarest, 1e-9)


def _reasons(known: Taxonomy, one: int, other: int, measures: dict[str, float]) -> Iterator[Reason]:
    if measures["concept"]:
        yield Reason("same_concept")
    if measures["gloss"] > ALIKE:
        yield Reason("same_gloss" if measures["gloss"] > 0.999 else "like_gloss")
    words = np.intersect1d(mx.in_row(known.members, one), mx.in_row(known.members, other))
    if len(words):
        yield Reason("same_words", tuple(known.inventory.written[word] for word in words[:4]))
    if len(np.intersect1d(mx.in_row(known.parents, one), mx.in_row(known.parents, other))):
        yield Reason("same_hypernym")
