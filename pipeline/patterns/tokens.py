"""The tokens of a corpus, each with the word class that patterns need. Untagged text gets a guess."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pipeline.languages import Language
from pipeline.patterns.grammar import Grammar
from pipeline.patterns.usage import Usage
from pipeline.text.corpus import Text

ENOUGH_USES = 8  # to judge a word by its company
COMMAS = frozenset(",،、፣")


class Kind(Enum):
    NOUN = auto()
    MODIFIER = auto()
    VERB = auto()
    STOP = auto()
    NUMBER = auto()
    CONJUNCTION = auto()
    COMMA = auto()
    MARK = auto()


TAGGED = {"n": Kind.NOUN, "p": Kind.NOUN, "v": Kind.VERB, "a": Kind.MODIFIER, "r": Kind.STOP, "x": Kind.STOP}


@dataclass(frozen=True, slots=True)
class Token:
    form: str  # as written
    spelling: str  # normalised
    lemma: str
    index: int  # of the text's lemma
    kind: Kind
    plural: bool = False
    name: bool = False


class Reader:
    """Turns a text's sentences into tokens. `known` are the wordnet's lemmas, normalised."""

    def __init__(self, text: Text, language: Language, grammar: Grammar, known: Collection[str] = ()) -> None:
        self.text, self.language, self.grammar, self.known = text, language, grammar, known
        self.spellings = [language.normalise(form) for form in text.forms]
        self.usage = Usage(text, self.spellings, language.stop_words)
        self.clitics = tuple(word[1:] for word in grammar.conjunctions if word.startswith("-") and word[1:])
        self._as_noun = self.usage.after(grammar.before_nouns, closing=True)
        self._as_verb = self.usage.after(grammar.before_verbs)
        self._listed = {word: name for name in ("verbs", "modifiers", "plurals", "nouns") for word in getattr(grammar, name)}
        upper, total = self.usage.capitals
        # German capitalises every noun, and then a capital says nothing.
        common = text.is_word & (total >= ENOUGH_USES)
        self._capitals_mark_names = common.sum() < 200 or np.mean(upper[common] > 0.9 * total[common]) < 0.45
        self.tokens_of = cache(self._tokens_of)

    def sentence(self, number: int) -> list[Token]:
        types = self.text.tokens[self.text.starts[number] : self.text.starts[number + 1]].tolist()
        tokens = [token for type_ in types for token in self.tokens_of(type_)]
        first = next((i for i, token in enumerate(tokens) if token.kind is not Kind.MARK), 0)
        if tokens and tokens[first].name and not self.text.tags[types[0]] and self.capital_share(tokens[first].index) < 0.5:
            tokens[first] = self._plain(tokens[first])
        return tokens

    def types_spelt(self, spellings: frozenset[str]) -> NDArray[np.bool_]:
        """(types,) those with one of the spellings, as a word or as a clitic."""
        mask = self.usage.among(spellings)[self.usage.spelling_of]
        if clitics := tuple(spellings.intersection(self.clitics)):
            mask |= np.array([spelling.endswith(clitics) for spelling in self.spellings], bool)
        return mask

    def capital_share(self, lemma: int) -> float:
        """How often a lemma has a capital in mid-sentence, as a sign of a name."""
        upper, total = self.usage.capitals
        return float(upper[lemma] / max(total[lemma], 1)) if self._capitals_mark_names else 0.0

    def _tokens_of(self, type_: int) -> tuple[Token, ...]:
        """One token, or two where the form ends in a clitic "and"."""
        form, spelling, index = self.text.forms[type_], self.spellings[type_], int(self.text.lemma_of[type_])
        token = Token(form, spelling, self.text.lemmas[index], index, Kind.MARK)
        if spelling in self.grammar.conjunctions:
            return (replace(token, kind=Kind.CONJUNCTION),)
        if not self.text.is_word[index]:
            kind = Kind.COMMA if form in COMMAS else Kind.NUMBER if form[0].isalnum() else Kind.MARK
            return (replace(token, kind=kind),)
        tag = str(self.text.tags[type_])
        for clitic in self.clitics:
            if spelling.endswith(clitic) and len(host := spelling.removesuffix(clitic)) > 2 and spelling not in self.known:
                lemma = host if token.lemma == spelling else token.lemma
                word = self._word(replace(token, form=form[: -len(clitic)], spelling=host, lemma=lemma), tag)
                return word, Token(clitic, clitic, clitic, index, Kind.CONJUNCTION)
        return (self._word(token, tag),)

    def _word(self, token: Token, tag: str) -> Token:
        if tag:
            return replace(token, kind=TAGGED[tag], plural=tag == "n" and self._plural(token), name=tag == "p")
        if token.spelling in self.language.stop_words and not (token.form.isupper() and len(token.form) > 1):
            return replace(token, kind=Kind.STOP)
        if token.form[0].isupper() and self._capitals_mark_names:
            return replace(token, kind=Kind.NOUN, name=True)
        return self._plain(token)

    def _plain(self, token: Token) -> Token:
        kind = self._guess(token)
        return replace(token, kind=kind, plural=kind is Kind.NOUN and self._plural(token), name=False)

    def _plural(self, token: Token) -> bool:
        if self._listing(token.spelling) != "plurals":
            return False
        rare = self.text.counts[token.index] < ENOUGH_USES  # its singular may just not have come up
        return bool(token.lemma != token.spelling or rare or token.spelling in self._listed)

    def _listing(self, spelling: str) -> str:
        """The grammar's list that holds the word or, failing that, its longest ending."""
        entries = (spelling, *(f"-{spelling[i:]}" for i in range(2, len(spelling))))
        return next((self._listed[entry] for entry in entries if entry in self._listed), "")

    def _guess(self, token: Token) -> Kind:
        by_list = {"verbs": Kind.VERB, "modifiers": Kind.MODIFIER}.get(self._listing(token.spelling), Kind.NOUN)
        if token.spelling in self._listed or token.spelling not in self.usage.ids:
            return by_list
        own = self.usage.ids[token.spelling]
        base = self.usage.ids.get(token.lemma, own)
        uses, closing = self.usage.count[own], self.usage.closing[own]
        if by_list is not Kind.NOUN:
            return Kind.NOUN if self._as_noun[own] > max(1, 0.08 * uses) else by_list
        if self._as_verb[base] > max(1, 0.08 * self.usage.count[base], 1.5 * self._as_noun[base]):
            return Kind.NOUN if self._as_noun[own] > max(1, 0.08 * uses) else Kind.VERB
        if not self.language.head_first and uses >= ENOUGH_USES and closing < 0.4 * uses and token.lemma == token.spelling:
            return Kind.NOUN if self._as_noun[own] > 0.06 * uses else Kind.MODIFIER
        return Kind.NOUN
