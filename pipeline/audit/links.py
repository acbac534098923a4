"""How well a synset fits below a parent, by measures that are quick enough for every link."""

from collections.abc import Iterator

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.context import FeatureContext
from pipeline.attach.evidence.definitions import Definitions
from pipeline.attach.genus import GenusModel
from pipeline.attach.matrices import Matrix
from pipeline.attach.taxonomy import Taxonomy
from pipeline.audit.descriptions import Branches, Families
from pipeline.audit.kinship import Kinship, by_rarity, cells, dots
from pipeline.vectors.neighbours import unit
from pipeline.vectors.vocabulary import chunks

STEM, ENDING = 5, 4  # letters
# A term that is less likely than this to be a gloss's genus suggests no rival parent.
LIKELY_GENUS = 0.1
# The branches that a synset is compared with are headed so many links above the parent.
LEVELS = (5, 3, 2, 1, 0)
MOST_SISTERS = 500
LINKS_AT_ONCE = 50_000
Columns = Iterator[np.ndarray]


class LinkFeatures:
    def __init__(self, known: Taxonomy, context: FeatureContext, kinship: Kinship) -> None:
        self.known, self.context, self.kinship = known, context, kinship
        self._read_words()
        self._describe()
        first_parents = mx.best_columns(known.parents)
        self.above = np.where(first_parents < 0, np.arange(len(first_parents)), first_parents)
        self.homonyms = mx.binary(known.members @ known.senses)
        self.homonyms.setdiag(0)
        self.homonyms.eliminate_zeros()
        self.genus_senses = self.genus @ known.ordered
        self.best_rival = self._best_rivals()

    def _read_words(self) -> None:
        """The lemmas that may name each synset's parent: three matrices (synsets, lemmas)."""
        known, context = self.known, self.context
        terms = Definitions(context).terms
        self.genus = GenusModel(terms, known).of_synsets
        self.named = mx.binary(mx.matrix(terms.gloss, terms.lemma, self.genus.shape))
        numbers = known.inventory.lemma_numbers
        heads = [numbers.get((head, False)) for head in context.structure.heads]
        head_lists = [[] if head is None else [head] for head in heads]
        self.heads = mx.binary(known.members @ mx.from_lists(head_lists, len(heads)))

    def _describe(self) -> None:
        known, glosses = self.known, self.context.glosses
        lemmas = known.inventory.lemmas
        vectors = self.context.vectors(known)
        shape = len(known.alive), len(glosses.words)
        gloss_words = mx.matrix(glosses.gloss, glosses.word, shape)
        stems = mx.Index([word[:STEM] for word in text.split()] for text in glosses.words + lemmas)
        of_gloss = gloss_words @ stems.has[: len(glosses.words)]
        of_members = known.members @ stems.has[len(glosses.words) :]
        endings = known.members @ mx.Index([lemma[-ENDING:]] for lemma in lemmas).has
        all_stems = mx.binary(of_gloss + of_members)
        # What the gloss speaks of: the first senses of its terms, and their hypernyms.
        senses = self.named @ mx.strongest(known.ordered, 2)
        topics = mx.binary(senses + senses @ known.parents + senses @ known.parents @ known.parents)
        tables = [all_stems, self.genus, mx.binary(of_members), mx.binary(endings), topics]
        descriptions = [vectors.members, vectors.glosses, *map(by_rarity, tables)]
        self.families = [Families(description, known.children) for description in descriptions]
        opening = mx.matrix(glosses.gloss, glosses.word, shape, glosses.position < 3)
        terms = [all_stems, mx.binary(opening), mx.binary(endings), topics]
        self.branches = [Branches(table, self.kinship.lineage) for table in terms]
        self.meanings = unit(vectors.members + vectors.glosses)

    def of(self, synsets: np.ndarray, parents: np.ndarray) -> np.ndarray:
        """(links, features)"""
        groups = self._likeness, self._naming, self._polysemy, self._sisters, self._traits
        parts = []
        for part in chunks(len(synsets), LINKS_AT_ONCE):
            columns = [one for group in groups for one in group(synsets[part], parents[part])]
            parts.append(np.array(columns, np.float32).T)
        return np.concatenate(parts)

    def _likeness(self, synsets: np.ndarray, parents: np.ndarray) -> Columns:
        for family in self.families:
            yield family.to_sisters(synsets, parents)
            yield family.to_parent(synsets, parents)
        line = [parents]
        for _ in range(max(LEVELS)):
            line.append(self.above[line[-1]])
        for branch in self.branches:
            yield from branch.lifts(synsets, [line[level] for level in LEVELS])
        fit = self.fit(synsets, parents)
        yield fit
        yield fit - self.best_rival[synsets]

    def fit(self, synsets: np.ndarray, parents: np.ndarray) -> np.ndarray:
        found = np.zeros(len(synsets))
        for family in self.families[:3]:
            found += family.to_sisters(synsets, parents) + family.to_parent(synsets, parents) / 2
        return found

    def _best_rivals(self) -> np.ndarray:
        """(synsets,): the best fit below any sense of its genus term or its head."""
        likely = mx.with_values(self.genus, self.genus.data > LIKELY_GENUS)
        rivals = (likely + self.heads) @ self.known.senses
        synsets = mx.row_of_cells(rivals)
        fits = self.fit(synsets, rivals.indices) * (synsets != rivals.indices)
        return mx.row_maxima(mx.with_values(rivals, fits))

    def _naming(self, synsets: np.ndarray, parents: np.ndarray) -> Columns:
        """Whether its gloss or its words name the parent, or something above that."""
        members = self.known.members
        words_above: list[Matrix] = [self.known.parents @ members, self.kinship.lineage @ members]
        for names in members, *map(mx.binary, words_above):
            for lemmas in self.genus, self.named, self.heads, members:
                yield dots(lemmas, synsets, names, parents)
        yield dots(members, synsets, self.named, parents)
        yield cells(self.genus_senses, synsets, parents)

    def _polysemy(self, synsets: np.ndarray, parents: np.ndarray) -> Columns:
        """A word's senses often lie below the senses of one other word."""
        homonyms, known = self.homonyms, self.known
        yield dots(homonyms, parents, homonyms @ known.parents, synsets)
        yield dots(homonyms, synsets, homonyms, parents)
        yield dots(homonyms, synsets, known.children, parents)
        yield dots(homonyms, parents, self.genus_senses, synsets)

    def _sisters(self, synsets: np.ndarray, parents: np.ndarray) -> Columns:
        """A loose fit is more telling where the sisters fit closely."""
        known = self.known
        is_there = cells(known.parents, synsets, parents)
        sisters = mx.row_sizes(known.children)[parents] - is_there
        yield sisters
        yield self._nearest_sister(synsets, parents)
        children = mx.row_of_cells(known.parents)
        heads = known.parents.indices
        for measure in self._likeness_to, self.names:
            own = measure(synsets, parents)
            total = np.bincount(heads, measure(children, heads), len(self.above))[parents]
            usual = np.round((total - own * is_there) / np.maximum(sisters, 1), 3)
            yield usual
            yield own - usual

    def _likeness_to(self, synsets: np.ndarray, parents: np.ndarray) -> np.ndarray:
        return dots(self.meanings, synsets, self.meanings, parents)

    def names(self, synsets: np.ndarray, parents: np.ndarray) -> np.ndarray:
        """Whether each synset's gloss has one of its parent's words near the start."""
        return dots(self.named, synsets, self.known.members, parents) > 0

    def _nearest_sister(self, synsets: np.ndarray, parents: np.ndarray) -> np.ndarray:
        found = np.zeros(len(synsets))
        order = np.argsort(parents)
        for links in np.split(order, np.flatnonzero(np.diff(parents[order])) + 1):
            sisters = mx.in_row(self.known.children, parents[links[0]])[:MOST_SISTERS]
            cosines = self.meanings[synsets[links]] @ self.meanings[sisters].T
            cosines[synsets[links, None] == sisters] = 0
            found[links] = cosines.max(axis=1, initial=0)
        return found

    def _traits(self, synsets: np.ndarray, parents: np.ndarray) -> Columns:
        known, context = self.known, self.context
        yield mx.row_sizes(known.parents)[synsets]
        yield mx.row_sizes(known.children)[synsets]
        yield mx.row_maxima(self.genus)[synsets]
        yield known.ordered.sum(axis=0)[parents]
        yield mx.row_sizes(self.kinship.lineage)[parents]
        uses = known.members @ context.resources.frequency[context.rows]
        names = mx.shares(known.members) @ known.inventory.is_name
        for trait in context.glosses.sizes, uses, names, mx.row_sizes(self.homonyms):
            yield trait[synsets]
            yield trait[parents]
