"""A corpus's tokens, each with the word class that patterns need. Untagged text gets a guess."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.languages import Language
from pipeline.patterns.grammar import Grammar, endings
from pipeline.patterns.usage import Usage
from pipeline.text.corpus import Text

NOUN, MODIFIER, VERB, STOP, NUMBER, CONJUNCTION, COMMA, MARK = range(8)
TAGGED = {"n": NOUN, "p": NOUN, "v": VERB, "a": MODIFIER, "r": STOP, "x": STOP}
COMMAS = frozenset(",،、፣")
ENOUGH_USES = 8  # to judge a word by its company
SMALL_TEXT = 50_000  # tokens, in which even a common word may never be seen in lower case
LONGEST_ENDING = 8
# Of a word's uses: after an article, for a noun; after a cue such as "to", for a verb, which also
# needs that lead over its uses as a noun; and, at most, at the end of a phrase, for a modifier.
AFTER_ARTICLE_SHARE, AFTER_VERB_CUE_SHARE, VERB_LEAD, MODIFIER_CLOSING_SHARE = 0.07, 0.08, 1.5, 0.4


class ClassedToken(NamedTuple):
    form: str  # as written
    spelling: str  # normalised
    lemma: str
    lemma_id: int
    kind: int
    plural: bool = False
    name: bool = False


class Reader:
    """Turns a text's sentences into tokens."""

    def __init__(self, text: Text, language: Language, grammar: Grammar) -> None:
        grammar = grammar.keyed(language)
        self.text, self.language, self.grammar = text, language, grammar
        self.spellings = [language.normalise(form) for form in text.forms]
        self.usage = Usage(text, self.spellings, language.stop_words)
        self.capitals_mark_names = not language.capitalises_nouns and self.usage.capitals_mark_names
        self.clitics = tuple(
            word[1:] for word in grammar.conjunctions if word.startswith("-") and word[1:]
        )
        self._as_noun = self.usage.after(grammar.before_nouns, closing=True).tolist()
        self._as_verb = self.usage.after(grammar.before_verbs).tolist()
        lists = ("verbs", "modifiers", "plurals", "nouns")
        self._listed = {word: name for name in lists for word in getattr(grammar, name)}
        self._tokens, self._tags = np.asarray(text.tokens), text.tags.tolist()
        # A cached method would be a cycle, and keep all this until the end of a run.
        self._classed: dict[int, tuple[ClassedToken, ...]] = {}

    def sentence(self, number: int) -> list[ClassedToken]:
        types = self._tokens[self.text.starts[number] : self.text.starts[number + 1]].tolist()
        tokens = [token for type_ in types for token in self.tokens_of(type_)]
        first = next((i for i, token in enumerate(tokens) if token.kind != MARK), None)
        if first is not None and not self._tags[types[0]]:
            tokens[first] = self.uncapitalised(tokens[first])
        return tokens

    def types_spelt(self, spellings: frozenset[str]) -> NDArray[np.bool_]:
        """(types,) those with one of the spellings, as a word or as a clitic."""
        mask = self.usage.among(spellings)[self.usage.spelling_of]
        if clitics := tuple(spellings.intersection(self.clitics)):
            mask |= np.array([spelling.endswith(clitics) for spelling in self.spellings], bool)
        return mask

    def uncapitalised(self, token: ClassedToken) -> ClassedToken:
        """A capitalised token as a common word, unless the text shows it to be a name."""
        if not token.name:
            return token
        upper, total = (counts[token.lemma_id] for counts in self.usage.capitals)
        common = self.common(*token[:4])
        if upper < total / 2 or (upper < 2 and (common.plural or len(self._tokens) < SMALL_TEXT)):
            return common
        return token

    def looks_inflected(self, lemma: str, kind: int = NOUN) -> bool:
        """A lemmatiser leaves as it is whatever it has no rule or no attested base for."""
        allowed = endings(self.grammar.infinitives if kind == VERB else self.grammar.base_forms)
        return self._surely_plural(lemma) or bool(allowed and not lemma.endswith(allowed))

    def _surely_plural(self, spelling: str) -> bool:
        """Many a singular ends in the "-s" or "-er" of a plural; few end in the "-oota"."""
        return (
            self.listing(spelling) == "plurals" and self.listing("--" + spelling[-2:]) != "plurals"
        )

    def listing(self, spelling: str) -> str:
        """The grammar's list that holds the word or, failing that, its longest ending."""
        if spelling in self._listed:
            return self._listed[spelling]
        for start in range(max(2, len(spelling) - LONGEST_ENDING), len(spelling)):
            if name := self._listed.get("-" + spelling[start:]):
                return name
        return ""

    def tokens_of(self, type_: int) -> tuple[ClassedToken, ...]:
        """One token, or two where the form ends in a clitic "and"."""
        if type_ not in self._classed:
            self._classed[type_] = self._classify(type_)
        return self._classed[type_]

    def _classify(self, type_: int) -> tuple[ClassedToken, ...]:
        form, spelling, lemma_id = (
            self.text.forms[type_],
            self.spellings[type_],
            int(self.text.lemma_of[type_]),
        )
        lemma, tag = self.text.lemmas[lemma_id], self._tags[type_]
        if spelling in self.grammar.conjunctions:
            return (ClassedToken(form, spelling, lemma, lemma_id, CONJUNCTION),)
        if not self.text.is_word[lemma_id]:
            kind = COMMA if form in COMMAS else NUMBER if form[0].isalnum() else MARK
            return (ClassedToken(form, spelling, lemma, lemma_id, kind),)
        for clitic in self.clitics:
            host = spelling.removesuffix(clitic)
            if 2 < len(host) < len(spelling):
                word = self._word(
                    form[: -len(clitic)], host, host if lemma == spelling else lemma, lemma_id, tag
                )
                return word, ClassedToken(clitic, clitic, clitic, lemma_id, CONJUNCTION)
        return (self._word(form, spelling, lemma, lemma_id, tag),)

    def _word(self, form: str, spelling: str, lemma: str, lemma_id: int, tag: str) -> ClassedToken:
        if tag:
            plural = tag == "n" and lemma != spelling and self.listing(spelling) == "plurals"
            return ClassedToken(form, spelling, lemma, lemma_id, TAGGED[tag], plural, tag == "p")
        stop_words = self.language.stop_words
        if (spelling in stop_words or lemma in stop_words) and not (
            form.isupper() and len(form) > 1
        ):
            return ClassedToken(form, spelling, lemma, lemma_id, STOP)
        if form[0].isupper() and self.capitals_mark_names:
            return ClassedToken(form, spelling, lemma, lemma_id, NOUN, name=True)
        return self.common(form, spelling, lemma, lemma_id)

    def common(self, form: str, spelling: str, lemma: str, lemma_id: int) -> ClassedToken:
        """A content word of untagged text that is no name."""
        listing = self.listing(spelling)
        kind = self._guess(
            spelling, lemma, {"verbs": VERB, "modifiers": MODIFIER}.get(listing, NOUN)
        )
        plural = (
            kind == NOUN
            and listing == "plurals"
            and (lemma != spelling or spelling in self._listed or self._surely_plural(spelling))
        )
        return ClassedToken(form, spelling, lemma, lemma_id, kind, plural)

    def _guess(self, spelling: str, lemma: str, by_ending: int) -> int:
        """The word's class by the grammar's lists, unless its company says otherwise."""
        if self.language.capitalises_nouns and self.text.spelling(lemma)[0].isupper():
            return NOUN
        own = self.usage.ids.get(spelling)
        if own is None or spelling in self._listed:
            return by_ending
        base, uses = self.usage.ids.get(lemma, own), self.usage.count[own]
        if self._as_noun[own] > max(1, AFTER_ARTICLE_SHARE * uses):
            return NOUN
        if by_ending != NOUN:
            return by_ending
        if self._as_verb[base] > max(
            1, AFTER_VERB_CUE_SHARE * self.usage.count[base], VERB_LEAD * self._as_noun[base]
        ):
            return VERB
        leads_a_phrase = (
            uses >= ENOUGH_USES
            and self.usage.closing[own] < MODIFIER_CLOSING_SHARE * uses
            and lemma == spelling
        )
        return MODIFIER if leads_a_phrase and not self.language.head_first else NOUN
