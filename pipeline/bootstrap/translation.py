"""Which synset of a pivot wordnet a word means, judging by its translations."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from pipeline.attach.cards import PIVOT, PLACES_PER_RELATION, Card, Place, Reason, Word
from pipeline.bootstrap.word_pairs import Translation
from pipeline.languages import Language
from pipeline.text.normalise import normalise
from pipeline.wordnet.graph import Graph

# Log-odds for each sign, fitted on half of a Swedish-English dictionary, but for the last, which is a guess.
WEIGHTS = {
    "sense_order": 0.5,
    "meeting": 1.3,
    "translation_order": -0.25,
    "first_member": 0.7,
    "hyponyms": 0.5,
    "part_of_speech": 1.0,
    "gloss": 0.25,
    "capitals": -2.0,
    "neighbours": 1.0,
}
NONE_OF_THESE = 0.15  # odds that the word means something that its translations do not
KIN = 2  # links up to an ancestor that two related synsets share


@dataclass
class Candidate:
    """A pivot synset, the translations that lead to it, and how likely each makes it."""

    synset: str
    through: dict[str, float] = field(default_factory=dict)
    kin: list[str] = field(default_factory=list)  # the word's neighbours that are placed near it


class Translator:
    """`placed` maps the project's lemmas to their pivot synsets; `gaps` are the concepts that have no word."""

    def __init__(
        self,
        pivot: Graph,
        translations: Iterable[Translation],
        language: Language,
        placed: Mapping[str, Collection[str]] = {},
        gaps: Collection[str] = (),
    ) -> None:
        self.pivot, self.language, self.placed, self.gaps = pivot, language, placed, gaps
        self.words: dict[Word, list[str]] = defaultdict(list)
        for row in translations:
            self.words[Word(row.lemma, row.pos)].append(row.translation)
        self._senses: dict[str, list[list[str]]] = defaultdict(list)
        for (lemma, _), synsets in pivot.senses.items():
            self._senses[normalise(lemma)].append(synsets)
        self._hyponyms = pivot.hyponyms()
        self._endings: dict[str, Counter[str]] = defaultdict(Counter)
        for word, found in self.words.items():
            for ending in _endings(word.lemma):
                self._endings[ending].update(self._classes(found))

    def cards(self, neighbours: Mapping[str, Sequence[str]] = {}) -> list[Card]:
        """A card for each word not yet placed. `neighbours` are a lemma's nearest words in a corpus."""
        cards = []
        for word in self.words:
            key = self.language.normalise(word.lemma)
            candidates = self.candidates(word, neighbours.get(key, ()))
            if any(candidate.synset in self.placed.get(key, ()) for candidate in candidates):
                continue
            odds = [
                math.exp(sum(WEIGHTS[k] * v for k, v in self.signs(word, c).items()))
                for c in candidates
            ]
            ranked = sorted(zip(odds, candidates, strict=True), key=lambda pair: -pair[0])
            by_class = defaultdict(list)
            for share, candidate in ranked:
                by_class[self.pivot.synsets[candidate.synset].pos].append(
                    _place(candidate, share / (sum(odds) + NONE_OF_THESE))
                )
            # A card has one part of speech, so a word that may well have two gets two.
            for order, (pos, places) in enumerate(by_class.items()):
                if not order or places[0].confidence > 0.2:
                    cards.append(Card(Word(word.lemma, pos), 0, places[:PLACES_PER_RELATION]))
        return cards

    def candidates(self, word: Word, neighbours: Sequence[str] = ()) -> list[Candidate]:
        found: dict[str, Candidate] = {}
        for translation in self.words[word]:
            for synsets in self._look_up(translation):
                total = sum(rank**-1.5 for rank in range(1, len(synsets) + 1))
                for rank, synset in enumerate(synsets, 1):
                    if synset not in self.gaps and word.pos in ("", self.pivot.synsets[synset].pos):
                        found.setdefault(synset, Candidate(synset)).through[translation] = (
                            rank**-1.5 / total
                        )
        for neighbour in filter(self.placed.__contains__, neighbours):
            near = set().union(*map(self._surroundings, self.placed[neighbour]))
            for candidate in found.values():
                if near & self._surroundings(candidate.synset):
                    candidate.kin.append(neighbour)
        return list(found.values())

    def signs(self, word: Word, candidate: Candidate) -> dict[str, float]:
        node, translations = self.pivot.synsets[candidate.synset], self.words[word]
        gloss = set(normalise(node.gloss).replace(";", " ").replace(",", " ").split())
        bare = [_bare(translation) for translation in candidate.through]
        return {
            "sense_order": math.log(
                max(candidate.through.values())
            ),  # 0 for a translation with one sense
            "meeting": math.log2(len(candidate.through)),
            "translation_order": math.log(1 + min(map(translations.index, candidate.through))),
            "first_member": normalise(node.lemmas[0]) in bare,
            "hyponyms": math.log1p(len(self._hyponyms.get(candidate.synset, ()))),
            "part_of_speech": 0 if word.pos else math.log(self._chance_of(word, node.pos)),
            "gloss": any(
                _bare(other) in gloss for other in translations if other not in candidate.through
            ),
            "capitals": not any(
                normalise(lemma) == _bare(translation) and lemma.islower() == translation.islower()
                for lemma in node.lemmas
                for translation in candidate.through
            ),
            "neighbours": math.log1p(len(candidate.kin)),
        }

    def _chance_of(self, word: Word, pos: str) -> float:
        """The list itself shows what a word's ending says about its part of speech."""
        own = self._classes(self.words[word])
        chance = 0.25
        for ending in _endings(word.lemma):
            others = self._endings[ending]
            chance = (max(others[pos] - own.get(pos, 0), 0) + 3 * chance) / (
                others.total() - sum(own.values()) + 3
            )
        return chance * (own.get(pos, 0) + 0.05)

    def _classes(self, translations: list[str]) -> dict[str, float]:
        """Each part of speech's share of the translations' senses."""
        shares: dict[str, float] = defaultdict(float)
        for translation in translations:
            groups = self._look_up(translation)
            for synsets in groups:
                shares[self.pivot.synsets[synsets[0]].pos] += (
                    len(synsets) / sum(map(len, groups)) / len(translations)
                )
        return shares

    def _look_up(self, translation: str) -> list[list[str]]:
        return self._senses.get(normalise(translation)) or self._senses.get(_bare(translation), [])

    def _surroundings(self, synset: str) -> set[str]:
        return {synset} | {
            above for above, steps in self.pivot.ancestors(synset).items() if steps <= KIN
        }


def _bare(translation: str) -> str:
    """Dictionaries write "to run" and "the Pacific"."""
    first, _, rest = normalise(translation).partition(" ")
    return rest if rest and first in ("to", "a", "an", "the") else normalise(translation)


def _endings(lemma: str) -> list[str]:
    return ["", *(lemma[-size:] for size in (1, 2, 3, 4) if size < len(lemma))]


def _place(candidate: Candidate, confidence: float) -> Place:
    reasons = [Reason("translation", tuple(candidate.through))]
    if candidate.kin:
        reasons.append(Reason("placed_near", tuple(candidate.kin[:3])))
    return Place("synonym", PIVOT + candidate.synset, confidence, tuple(reasons), calibrated=False)
