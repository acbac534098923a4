"""How well a candidate pattern does, judged by the pairs that are known."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass

from pipeline.patterns.grammar import Pattern
from pipeline.patterns.matching import Matcher
from pipeline.patterns.pairs import Sighting
from pipeline.patterns.tokens import Reader

Seed = tuple[str, str]  # hyponym, hypernym: normalised base forms
SENTENCES, EXAMPLES = 1500, 3
FEWEST_JUDGED = 20  # pairs, for a precision that is worth showing


@dataclass(frozen=True)
class Finding:
    notation: str
    seeds: int  # that it finds
    # Of its pairs whose hyponym has a hypernym in the wordnet, the share that the wordnet has.
    # None if those are too few.
    precision: float | None
    # The same with the seeds, which suggested the pattern. It flatters, but it orders the findings.
    agreement: float
    pairs: int  # its yield in the whole text, estimated from a sample where it matches very often
    examples: list[tuple[str, str, str]]  # hyponym, hypernym, sentence

    @property
    def merit(self) -> float:
        return self.agreement**2 * math.log(2 + self.pairs) * math.log(1 + self.seeds)


class Trial:
    def __init__(self, reader: Reader, seeds: Collection[Seed], known: Collection[Seed]) -> None:
        self.reader, self.seeds, self.right = reader, set(seeds), {*seeds, *known}
        self.judged = {low for low, _ in self.right}
        self.in_wordnet = {low for low, _ in known}

    def run(self, notation: str, sources: Set[int]) -> Finding | None:
        """`sources` are the sentences that suggested it. None if it finds at most one seed."""
        matcher = Matcher(self.reader, [Pattern(notation, notation)])
        everywhere = matcher.sentences().tolist()
        seeded = {
            pair: seen
            for pair, seen in self._pairs(matcher, sorted(sources)).items()
            if pair in self.seeds
        }
        stride = len(everywhere) // SENTENCES + 1
        sample = self._pairs(matcher, everywhere[::stride]) if seeded else {}
        if len(sample | seeded) < 2:
            return None
        verdicts = Counter(pair in self.right for pair in sample if pair[0] in self.judged)
        hits = max(verdicts[True], len(seeded) / stride)  # the sample may have missed the seeds
        agreement = hits / (hits + verdicts[False] + 1)  # the 1 tempers a lone hit
        first, *others = seeded.values()
        shown = [
            first,
            *(seen for pair, seen in sample.items() if pair not in self.seeds),
            *others,
        ][:EXAMPLES]
        examples = [
            (s.item.lemma, s.match.hypernym.lemma, self.reader.text.sentence(s.match.sentence))
            for s in shown
        ]
        pairs = max(len(sample) * stride, len(seeded))
        return Finding(notation, len(seeded), self._precision(sample), agreement, pairs, examples)

    def _precision(self, pairs: Iterable[Seed]) -> float | None:
        verdicts = [pair in self.right for pair in pairs if pair[0] in self.in_wordnet]
        return sum(verdicts) / len(verdicts) if len(verdicts) >= FEWEST_JUDGED else None

    def _pairs(self, matcher: Matcher, sentences: Iterable[int]) -> dict[Seed, Sighting]:
        """A seed holds the text's own lemmas, so a term of one word goes by its head."""
        normalise = self.reader.language.normalise
        return {
            (
                normalise(item.lemma) if " " in item.lemma else item.head,
                match.hypernym.lemma,
            ): Sighting(match, item)
            for sentence in sentences
            for match in matcher.in_sentence(sentence)
            for item in match.hyponyms
        }
