"""Synsets that fit another hypernym much better than their own.

Quick measures screen every link. The ranker, which is slower, then places the doubtful synsets
anew, and a second model weighs the present parent against what it found.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Place, Reason
from pipeline.attach.folds import HYPERNYM, Task
from pipeline.attach.placing import Attacher
from pipeline.audit.detector import Detector, can_learn, fault_scores, held_out_logits, scores_at
from pipeline.audit.hiding import UNRANKED, Ranking, rank_hidden
from pipeline.audit.kinship import Kinship, cells, dots
from pipeline.audit.links import LinkFeatures
from pipeline.audit.mistakes import Mistakes
from pipeline.audit.suspects import MISPLACED, MOST_SUSPECTS, Suspect
from pipeline.messages import gettext as _
from pipeline.progress import Progress
from pipeline.questions import LinkSubject
from pipeline.vectors.neighbours import largest

# The ranker sees this share of the links, within these bounds.
DOUBTED_SHARE, FEWEST_DOUBTED, MOST_DOUBTED = 0.15, 1500, 6000
# Mistakes are made in so many links for the screen, and the ranker sees the first of those.
MISTAKEN_LINKS, RANKED_MISTAKEN_LINKS = 20_000, 5000
# People seldom take a synset with nothing below it for a hypernym.
LEAF_CHANCE = 0.1
SPLITS = 4  # into folds, whose scores are averaged: one alone is noisy at the top
RIVALS, MENDS = 12, 5
SCREEN_WEIGHT = 0.25  # in the last score: the screen has learned from many more links
# The least share of links that are taken to be wrong. docs/auditing.md says how it was set.
ERROR_RATE = 0.0019
TRUST = 0.7  # with planted errors in English and Romanian, this still understates them
# Of the planted errors that were found in English, about this share got a wrong first mend.
NO_MEND = 0.25
NAMED_SISTERS = 3


@dataclass
class Links:
    """The wordnet's own, and mistaken ones."""

    synsets: np.ndarray
    parents: np.ndarray
    right: np.ndarray  # the parent that the wordnet has

    @property
    def is_mistake(self) -> np.ndarray:
        return self.parents != self.right

    def __getitem__(self, chosen: np.ndarray) -> "Links":
        return Links(self.synsets[chosen], self.parents[chosen], self.right[chosen])


@dataclass
class Rivals:
    """For each link, the other parents that the ranker likes best. Most are (links, RIVALS)."""

    synsets: np.ndarray
    logits: np.ndarray
    own: np.ndarray  # (links,) the logit of the link's parent
    total: np.ndarray  # (links,) of all candidates together
    # Links up from the parent, and from the rival, to the ancestor that they share.
    up: np.ndarray
    down: np.ndarray
    shares_a_word: np.ndarray
    closeness: np.ndarray

    def features(self) -> np.ndarray:
        up, down, first = self.up, self.down, self.logits[:, 0]
        chances = np.exp(self.logits - self.total[:, None])
        own = self.own - self.total
        columns = [self.own, own, first, first - self.own, self.total]
        columns += [table[:, 0] for table in (up, down, self.shares_a_word, self.closeness)]
        sisters = (up == 1) & (down == 1)
        for kind in down == 0, up == 0, sisters, up + down <= 4, self.shares_a_word, self.closeness:
            mass = np.log((chances * kind).sum(axis=1) + 1e-4)
            columns += [mass, mass - own]
        return np.column_stack(columns)


def _screened(
    synsets: np.ndarray, rivals: np.ndarray, measures: LinkFeatures, detector: Detector
) -> np.ndarray:
    """(links, RIVALS): how much each rival would itself look like a mistake."""
    width = rivals.max() + 1
    pairs, inverse = np.unique(synsets[:, None].astype(int) * width + rivals, return_inverse=True)
    children, parents = np.divmod(pairs, width)
    return detector.logits(measures.of(children, parents), children)[inverse].reshape(rivals.shape)


class MisplacedFinder:
    def __init__(self, attacher: Attacher, seed: int, progress: Progress) -> None:
        self.attacher, self.known, self.progress = attacher, attacher.known, progress
        self.random = np.random.default_rng(seed)
        self.kinship = Kinship(self.known.parents, self.known.members)

    def suspects(self) -> list[Suspect] | None:
        """None where there is too little to learn from."""
        model = self.attacher.kept.trained(Task.SYNSET)
        if model is None:
            return None
        self.progress(_("Measuring how synsets fit their hypernyms"))
        links, sampled = self._links()
        if not can_learn(links.is_mistake):
            return None
        own_links = (~links.is_mistake).sum()
        mistaken = links.is_mistake.sum()
        measures = LinkFeatures(self.known, self.attacher.ranker.context, self.kinship)
        features = measures.of(links.synsets, links.parents)
        detector = Detector(features, links.is_mistake, links.synsets)
        screen = detector.logits(features, links.synsets)

        # Mistakes pass the same screen, or a good first score would give them away.
        count = np.clip(int(DOUBTED_SHARE * own_links), FEWEST_DOUBTED, MOST_DOUBTED)
        threshold = np.sort(screen[~links.is_mistake])[-min(count, own_links)]
        is_ranked = links.is_mistake & np.isin(links.synsets, sampled)
        doubted = (screen >= threshold) & (is_ranked | ~links.is_mistake)
        links, features, screen = links[doubted], features[doubted], screen[doubted]
        items = np.unique(links.synsets)
        stage = _("Placing doubtful synsets anew")
        ranking = rank_hidden(self.attacher.ranker, model, Task.SYNSET, items, stage, self.progress)

        self.progress(_("Weighing each hypernym against its rivals"))
        rivals = self._rivals(links, ranking)
        doubts = _screened(links.synsets, rivals.synsets, measures, detector)
        chances = self._mend_chances(links, rivals, doubts)
        best = np.arange(len(chances)), chances.argmax(axis=1)
        of_best = measures.of(links.synsets, rivals.synsets[best])
        against = [screen, screen - doubts[best], screen - doubts.min(axis=1), chances[best]]
        table = np.column_stack([*against, rivals.features(), features, of_best - features])
        numbers = len(ranking.rows)
        splits = [self.random.permutation(numbers)[links.synsets] for _split in range(SPLITS)]
        each = [held_out_logits(table, links.is_mistake, subjects) for subjects in splits]
        logits = np.mean(each, axis=0)
        # Less the odds that the models were taught with, each is a likelihood ratio.
        screen = screen - np.log(mistaken / own_links)
        logits -= np.log(max(1, is_ranked.sum()) / own_links)
        ratios = SCREEN_WEIGHT * screen + (1 - SCREEN_WEIGHT) * logits
        # The wordnet's own links come first, so their scores keep their rows.
        both = ratios[~links.is_mistake], ratios[links.is_mistake]
        if self.known.inventory.pos == "n":
            scores = fault_scores(*both, own_links, is_ranked.sum(), ERROR_RATE, TRUST)
        else:
            # Elsewhere right links too often pass for blatant mistakes to count faults by.
            scores = scores_at(ERROR_RATE, both[0])
        own = np.flatnonzero(~links.is_mistake & chances.any(axis=1))
        found = []
        for row in own[np.argsort(-scores[own])[:MOST_SUSPECTS]]:
            synset, parent = links.synsets[row], links.parents[row]
            mends = list(self._mends(synset, rivals.synsets[row], chances[row], ranking))
            ids = self.known.inventory.ids
            reasons = list(self._reasons(synset, parent, mends[0], measures))
            subject = LinkSubject(ids[synset], ids[parent])
            found.append(Suspect(MISPLACED, subject, float(scores[row]), mends, reasons))
        return found

    def _links(self) -> tuple[Links, np.ndarray]:
        """With the synsets whose mistakes the ranker is to see."""
        known, kinship = self.known, self.kinship
        worded = mx.scale_rows(known.parents, mx.row_sizes(known.members) > 0)
        own = Links(mx.row_of_cells(worded), worded.indices, worded.indices)
        sample = own[self.random.permutation(len(own.synsets))[:MISTAKEN_LINKS]]
        index, wrong = Mistakes(kinship, known.inventory.lemmas, self.random).instead_of(
            sample.right
        )
        synsets = sample.synsets[index]
        is_true = kinship.is_at_or_above(wrong, synsets)
        is_cycle = kinship.is_at_or_above(synsets, wrong)
        chance = np.where(mx.row_sizes(known.children)[wrong] > 0, 1, LEAF_CHANCE)
        is_made = (self.random.random(len(wrong)) < chance) & ~is_true & ~is_cycle
        links = Links(
            np.concatenate([own.synsets, synsets[is_made]]),
            np.concatenate([own.parents, wrong[is_made]]),
            np.concatenate([own.right, sample.right[index][is_made]]),
        )
        return links, sample.synsets[:RANKED_MISTAKEN_LINKS]

    def _rivals(self, links: Links, ranking: Ranking) -> Rivals:
        kinship, rows = self.kinship, ranking.rows[links.synsets]
        candidates, logits = ranking.synsets[rows], ranking.logits[rows, :, HYPERNYM]
        is_own = candidates == links.parents[:, None]
        # Its other parents are no rivals, and nothing is a kind of Oslo.
        each = np.repeat(links.synsets, candidates.shape[1])
        is_parent = cells(self.known.parents, each, candidates.ravel()).reshape(candidates.shape)
        is_other_parent = (is_parent > 0) & (candidates != links.right[:, None])
        logits[is_other_parent | (self.known.is_instance[candidates] & ~is_own)] = UNRANKED
        slots, best = largest(np.where(is_own, UNRANKED, logits), RIVALS)
        synsets = np.take_along_axis(candidates, slots, axis=1)
        parents = np.repeat(links.parents, slots.shape[1])
        flat = synsets.ravel()
        relations = (
            *kinship.path(parents, flat),
            kinship.shared_words(parents, flat) > 0,
            dots(kinship.ancestry, parents, kinship.ancestry, flat),
        )
        own = np.where(is_own, logits, UNRANKED).max(axis=1)
        shaped = [table.reshape(slots.shape) for table in relations]
        return Rivals(synsets, best, own, logsumexp(logits, axis=1), *shaped)

    def _mend_chances(self, links: Links, rivals: Rivals, doubts: np.ndarray) -> np.ndarray:
        """(links, RIVALS): that each is the right parent, if the present one is wrong.

        A mistake is itself a clue: the right parent is often near it, or has the same word.
        """
        shape = rivals.synsets.shape
        is_right = rivals.synsets == links.right[:, None]
        # An ancestor of the present parent would only be vaguer.
        is_possible = (rivals.logits > UNRANKED) & (rivals.down > 0)
        relative = rivals.logits - rivals.total[:, None]
        columns = [rivals.logits, relative, rivals.up, rivals.down, rivals.shares_a_word]
        columns += [rivals.closeness, doubts, doubts - doubts.min(axis=1, keepdims=True)]
        table = np.column_stack([column.ravel() for column in columns])
        taught = (is_possible & links.is_mistake[:, None]).ravel()
        subjects = np.repeat(links.synsets, shape[1])
        logits = held_out_logits(table, is_right.ravel(), subjects, taught, trees=60)
        chances = is_possible / (1 + np.exp(-logits.reshape(shape)))
        return chances / np.maximum(chances.sum(axis=1, keepdims=True) / (1 - NO_MEND), 1)

    def _mends(
        self, synset: int, rivals: np.ndarray, chances: np.ndarray, ranking: Ranking
    ) -> Iterator[Place]:
        best = [slot for slot in np.argsort(-chances)[:MENDS] if chances[slot]]
        why = ranking.why(synset, rivals[best].tolist())
        relation = "instance_hypernym" if self.known.is_instance[synset] else "hypernym"
        for rival, chance in zip(rivals[best].tolist(), chances[best].tolist(), strict=True):
            target = self.known.inventory.ids[rival]
            yield Place(relation, target, chance, why[rival], operation="replace")

    def _reasons(
        self, synset: int, parent: int, mend: Place, measures: LinkFeatures
    ) -> Iterator[Reason]:
        known, written = self.known, self.known.inventory.written
        better = known.inventory.synset_numbers[mend.target]
        words, others = (set(mx.in_row(known.members, one).tolist()) for one in (parent, better))
        named = set(mx.in_row(measures.named, synset).tolist())
        if words & others:
            yield Reason("other_sense", (written[min(words & others)],))
        elif named & others and not named & words:
            yield Reason("names_another", (written[min(named & others)],))
        sisters = mx.in_row(known.children, parent)
        firsts = [mx.in_row(known.members, one)[:1] for one in sisters[sisters != synset][:20]]
        names = [written[first[0]] for first in firsts if len(first)][:NAMED_SISTERS]
        present, rival = measures.fit(np.array([synset] * 2), np.array([parent, better]))
        if names and present < rival:
            yield Reason("unlike_sisters", tuple(names))
        else:
            yield Reason("fits_elsewhere")
