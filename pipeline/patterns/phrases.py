"""The phrases that fill a pattern's slots. Each search looks at a bounded number of tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from pipeline.patterns.grammar import endings
from pipeline.patterns.tokens import (
    COMMA,
    CONJUNCTION,
    MARK,
    MODIFIER,
    NOUN,
    STOP,
    VERB,
    ClassedToken,
    Reader,
)

LONGEST_PHRASE = 5
LONGEST_LIST = 40
REACH = 6  # how far before its cue a plural hypernym may stand
NOMINAL = (NOUN, MODIFIER)
SEPARATORS = (COMMA, CONJUNCTION)
LEFT, RIGHT = -1, 1


@dataclass(frozen=True, slots=True)
class Term:
    """A phrase as a wordnet would hold it."""

    lemma: str  # the base form; a name keeps its capitals
    head: str  # the lemma of its head
    name: bool = False
    plural: bool = False
    inflected: bool = False  # no base form was found
    trimmed: bool = False  # words of the phrase were dropped
    bounded: bool = True  # false where the sentence runs on, so that the phrase's end is a guess


class Phrases:
    """Reads outwards from a position in one sentence, to the LEFT or the RIGHT."""

    def __init__(self, reader: Reader, tokens: Sequence[ClassedToken]) -> None:
        self.reader, self.tokens, self.head_first = reader, tokens, reader.language.head_first

    def kind(self, at: int) -> int:
        return self.tokens[at].kind if 0 <= at < len(self.tokens) else MARK

    def phrase(self, at: int, way: int) -> tuple[Term | None, int]:
        """The phrase that begins or ends at `at`, and the first position past it."""
        if way == RIGHT:
            at = self._past_article(at, way)
        run = self._run(at, way)
        end = at + way * len(run)
        if way == LEFT:
            run, end = run[::-1], self._past_article(end, way)
        return self._term(run, self.kind(end) in (*SEPARATORS, MARK), way), end

    def items(self, at: int, way: int) -> tuple[list[Term], int]:
        """A list's items in the order written, and the first position past it."""
        items: list[Term] = []
        end, conjunctions, commas = at, 0, 0
        for _ in range(LONGEST_LIST):
            term, after = self.phrase(at, way)
            if after == at:
                break
            after = self._past_brackets(after, way)
            at, conjunction = self._past_separator(after, way)
            # After a lone comma, with more words behind it, a phrase is an item only if both are
            # plural.
            runs_on = commas == 1 and not conjunctions and at == after and self.kind(after) != MARK
            # After "A and B", a further conjunction as often opens a clause as adds an item.
            new_clause = (
                way == RIGHT and conjunctions > 1 and at == after and self.kind(after) != MARK
            )
            if (
                term
                and not new_clause
                and (not runs_on or (items and term.plural and items[-1].plural))
            ):
                items.append(term)
                end = after
            if at == after or (way == RIGHT and conjunctions and not conjunction):
                break
            conjunctions, commas = conjunctions + conjunction, commas + 1
        return items[::way], end

    def hypernym_before(self, at: int) -> tuple[Term | None, int, int]:
        """The hypernym that ends near `at`, the position before it, and the tokens skipped."""
        term, end = self.phrase(at, LEFT)
        if term and not term.name and (term.plural or not self.head_first):
            return self._fixed_pair(term, at) or term, end, 0
        for place in range(at, at - REACH, LEFT):
            if self.kind(place) in (MARK, COMMA) or (
                self.kind(place) == VERB and not self.head_first
            ):
                break
            if self.tokens[place].plural and (head := self.phrase(place, LEFT))[0]:
                return *head, at - place
        return (term and (self._fixed_pair(term, at) or term)), end, 0

    def hypernym_after(self, at: int, cue: frozenset[str]) -> tuple[Term | None, int]:
        """The hypernym from `at`, short of any word of `cue`, and the position past it."""
        at = self._past_article(at, RIGHT)
        run = list(takewhile(lambda token: token.spelling not in cue, self._run(at, RIGHT)))
        end = at + len(run)
        if self.head_first and sum(token.name for token in run[:2]) == 1:
            run[0] = self.reader.uncapitalised(run[0])
        return self._term(run, self.kind(end) in (*SEPARATORS, MARK)), end

    def _fixed_pair(self, term: Term, at: int) -> Term | None:
        """Oromo "kuduraaf muduraan", fruit and vegetables, is one concept and is kept whole."""
        if at < 1 or self.kind(at) != NOUN or self.kind(at - 1) != NOUN:
            return None
        first, second = self.tokens[at - 1], self.tokens[at]
        grammar = self.reader.grammar
        if not first.spelling.endswith(endings(grammar.pair_joiners)):
            return None
        if (
            self.reader.usage.together(first.lemma_id, second.lemma_id)
            < 0.25 * self.reader.text.counts[first.lemma_id]
        ):
            return None
        joiner = grammar.conjunctions[:1] if first.lemma != first.spelling else ()
        return Term(" ".join([first.lemma, *joiner, second.lemma]), first.lemma)

    def _run(self, at: int, way: int) -> list[ClassedToken]:
        run: list[ClassedToken] = []
        while len(run) < LONGEST_PHRASE and self.kind(at) in NOMINAL:
            token = self.tokens[at]
            # A plural is a head, so where heads come last nothing of its phrase follows it.
            if run and not self.head_first and (run[-1] if way == RIGHT else token).plural:
                break
            run.append(token)
            at += way
            if self.head_first and way == LEFT and token.plural:
                break
        return run

    def _term(self, run: list[ClassedToken], bounded: bool = True, way: int = RIGHT) -> Term | None:
        nouns = [i for i, token in enumerate(run) if token.kind == NOUN]
        if not nouns:
            return None
        if self.head_first and way == LEFT and not run[nouns[0]].plural:
            nouns = [i for i in nouns if run[i].name == run[nouns[-1]].name][
                -3 if run[nouns[-1]].name else -2 :
            ]
        at, inwards = (nouns[0], RIGHT) if self.head_first else (nouns[-1], LEFT)
        head = run[at]
        words = [head]
        while 0 <= (at := at + inwards) < len(run) and self._belongs(run[at], words, bounded):
            words.append(run[at])
        words = words[::inwards]
        if (
            head.name and words[1:] and not self.head_first
        ):  # "Toby Stephens" is no genitive of a commoner Stephen
            lemma = " ".join(token.form for token in words)
        elif head.name:
            lemma = " ".join([*(token.form for token in words[:-1]), self._base_of_name(words[-1])])
        else:
            lemma = " ".join(token.lemma if token is head else token.spelling for token in words)
        if head.lemma in self.reader.grammar.vague or head.spelling in self.reader.grammar.vague:
            return None
        inflected = not head.name and self.reader.looks_inflected(head.lemma)
        return Term(
            lemma, head.lemma, head.name, head.plural, inflected, len(words) < len(run), bounded
        )

    def _belongs(self, token: ClassedToken, words: list[ClassedToken], bounded: bool) -> bool:
        """Whether the next word from the head is part of the term: "polar", but not "large"."""
        head, usage = words[0], self.reader.usage
        if head.name or len(words) > 1:
            return head.name and token.form[0].isupper()
        pair = (head, token) if self.head_first else (token, head)
        if token.name or token.spelling in self.reader.grammar.modifiers:
            return False
        if (
            token.kind == NOUN
            and bounded
            and token.spelling.endswith(endings(self.reader.grammar.genitives))
        ):
            return True
        together = usage.together(pair[0].lemma_id, pair[1].lemma_id)
        return together >= max(3, 0.08 * self.reader.text.counts[token.lemma_id])

    def _base_of_name(self, token: ClassedToken) -> str:
        """A name loses a case ending if it is commoner without. "Wales" is no plural."""
        word, usage = token.spelling, self.reader.usage
        bases = [
            base
            for base, kinds in self.reader.language.bases(word)
            if {"plural", "definite"}.isdisjoint(kinds)
        ]
        bases += [word.removesuffix(ending) for ending in endings(self.reader.grammar.genitives)]
        attested = [
            base
            for base in (word, *bases)
            if word.startswith(base) and base + base[-1:] != word and base in usage.ids
        ]
        return token.form[
            : len(max(attested, key=lambda base: usage.count[usage.ids[base]], default=token.form))
        ]

    def _past_article(self, at: int, way: int) -> int:
        return (
            at + way
            if self.kind(at) == STOP
            and self.tokens[at].spelling in self.reader.grammar.before_nouns
            else at
        )

    def _past_separator(self, at: int, way: int) -> tuple[int, bool]:
        """Past a comma, a conjunction or both, and whether there was a conjunction."""
        kinds = []
        while self.kind(at) in SEPARATORS and self.kind(at) not in kinds:
            kinds.append(self.kind(at))
            at += way
        return at, CONJUNCTION in kinds

    def _past_brackets(self, at: int, way: int) -> int:
        opening, closing = ("(", ")")[::way]
        if 0 <= at < len(self.tokens) and self.tokens[at].form == opening:
            for place in range(at, at + way * 2 * LONGEST_PHRASE, way):
                if 0 <= place < len(self.tokens) and self.tokens[place].form == closing:
                    return place + way
        return at
