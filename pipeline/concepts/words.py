"""The language's words whose meaning is known, from a link to the pivot or from a dictionary."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from pipeline.attach import matrices as mx
from pipeline.attach.cards import Word
from pipeline.attach.matrices import Matrix
from pipeline.concepts.pivot import Pivot
from pipeline.concepts.spelling import SpellingIndex
from pipeline.dictionaries.records import DictionarySense
from pipeline.languages import Language
from pipeline.wordnet.graph import Graph

TRANSLATION_DECAY = 0.3  # a sense's nth translation counts for n to the minus this
FAINT = 0.05  # a sense of a word's translations that is less likely than this says nothing of it


def word_of(sense: DictionarySense) -> Word:
    return Word(sense.lemma, sense.pos, sense.gloss, sense=sense.sense)


def weighted_rows(rows: Sequence[Mapping[int, float]], width: int) -> Matrix:
    numbers = [number for number, row in enumerate(rows) for _ in row]
    columns = [column for row in rows for column in row]
    values = [value for row in rows for value in row.values()]
    return mx.matrix(numbers, columns, (len(rows), width), values)


class KnownWords:
    """A row for each normalised lemma with a part of speech, which a dictionary may leave empty."""

    def __init__(
        self,
        graph: Graph,
        links: Mapping[str, str],
        dictionary: Iterable[DictionarySense],
        pivot: Pivot,
        language: Language,
    ) -> None:
        self.pivot, self.normalise = pivot, language.normalise
        spellings: dict[tuple[str, str], str] = {}
        concepts: dict[tuple[str, str], list[int]] = defaultdict(list)
        for (lemma, pos), synsets in graph.senses.items():
            for synset in synsets:
                if links.get(synset) in pivot.numbers:
                    spellings.setdefault((self.normalise(lemma), pos), lemma)
                    concepts[self.normalise(lemma), pos].append(pivot.numbers[links[synset]])
        self.dictionary: dict[str, list[DictionarySense]] = {}
        for sense in dictionary:
            lemma = self.normalise(sense.lemma)
            spellings.setdefault((lemma, sense.pos), sense.lemma)
            self.dictionary.setdefault(lemma, []).append(sense)
        self.words = [Word(lemma, pos) for (_, pos), lemma in spellings.items()]
        self.lemmas = [lemma for lemma, _ in spellings]
        self.pos = np.array([pos for _, pos in spellings], "U1")
        self.rows: dict[str, list[int]] = {}
        for row, lemma in enumerate(self.lemmas):
            self.rows.setdefault(lemma, []).append(row)
        # (words, concepts)
        self.links = mx.from_lists([concepts.get(key, []) for key in spellings], len(pivot.ids))
        self.is_linked = mx.row_sizes(self.links) > 0
        # (words, the pivot's lemmas)
        self.translations = self.translate([self.senses_of(word) for word in self.words])

    def senses_of(self, word: Word) -> list[DictionarySense]:
        """The one that its card is for, or else all of its part of speech."""
        senses = self.dictionary.get(self.normalise(word.lemma), [])
        senses = [sense for sense in senses if not word.pos or sense.pos in ("", word.pos)]
        # A list numbers its senses too, so the number alone may be that of another.
        own = [s for s in senses if word.sense and (s.sense, s.gloss) == (word.sense, word.gloss)]
        return own or senses

    def translate(self, senses_of_words: Sequence[Sequence[DictionarySense]]) -> Matrix:
        """(words, the pivot's lemmas)"""
        rows = []
        for senses in senses_of_words:
            row: dict[int, float] = {}
            translations = dict.fromkeys(text for sense in senses for text in sense.translations)
            for order, translation in enumerate(translations, 1):
                for lemma, weight in self.pivot.look_up(translation).items():
                    row.setdefault(lemma, weight * order**-TRANSLATION_DECAY)
            rows.append(row)
        return weighted_rows(rows, len(self.pivot.lemmas))

    def itself(self, words: Sequence[Word]) -> Matrix:
        """(words, known words): the rows that must not be evidence for each word."""
        lists = []
        for word in words:
            rows = self.rows.get(self.normalise(word.lemma), [])
            lists.append([row for row in rows if not word.pos or self.pos[row] in ("", word.pos)])
        return mx.from_lists(lists, len(self.words))

    def links_of(self, words: Sequence[Word]) -> Matrix:
        """(words, concepts)"""
        return self.itself(words) @ self.links

    def is_placed(self, words: Sequence[Word]) -> np.ndarray:
        """Whether each is linked already to a concept that its translations lead to."""
        reached = self.translate([self.senses_of(word) for word in words]) @ self.pivot.senses
        return reached.multiply(self.links_of(words)).sum(axis=1) > 0

    def unlinked(self, words: Iterable[Word]) -> list[Word]:
        """Those with no link or, if they are numbered senses, none that fits their translations."""
        words = list(words)
        has_links, is_placed = mx.row_sizes(self.links_of(words)) > 0, self.is_placed(words)
        return [
            word
            for word, linked, placed in zip(words, has_links, is_placed, strict=True)
            if not (placed if word.sense else linked)
        ]

    @cached_property
    def equivalents(self) -> Matrix:
        """(words, the pivot's lemmas): shares of its translations and its concepts' lemmas."""
        linked = self.links @ (self.pivot.members + self.pivot.first_members.T)
        return mx.shares(mx.shares(linked) + mx.shares(self.translations))

    @cached_property
    def meanings(self) -> Matrix:
        """(words, concepts): a word's links or, where it has none, its translations' senses."""
        guessed = mx.scale_rows(self.translations, ~self.is_linked) @ self.pivot.by_count
        word_pos = self.pos[mx.row_of_cells(guessed)]
        fits = (word_pos == "") | (word_pos == self.pivot.pos[guessed.indices])
        guessed = mx.shares(mx.with_values(guessed, guessed.data * fits))
        likely = mx.with_values(guessed, guessed.data * (guessed.data > FAINT))
        return mx.shares(self.links) + likely

    @cached_property
    def spelling(self) -> SpellingIndex:
        return SpellingIndex(self.lemmas)
