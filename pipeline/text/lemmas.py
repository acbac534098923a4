"""Base forms: a tagger's, else the dictionary's, else a suffix rule's if the base is attested."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from os.path import commonprefix

from pipeline.languages import STACKED_SUFFIXES, Language
from pipeline.text.spelling import commonest_spellings

# How common a base must be, beside its supposed form. A stray "bishaa" is no proof that "bishaan"
# is a nominative, and one letter, or a long stack of suffixes, often fits by chance.
SHARE, DOUBTFUL_SHARE = 0.05, 0.5
OVERRULING = 10  # times as common as the dictionary's lemma, for a rule's base to win
KNOWN = 10**10  # a wordnet's word outweighs any count
LONGEST_ACRONYM = 4
# Of a capitalised form's uses, inside sentences, for it to be a noun where nouns have capitals.
NOUN_SHARE = 0.2


@dataclass(frozen=True)
class KnownWords:
    """Keys from outside the text. All of them attest a base form."""

    wordnet: frozenset[str] = frozenset()  # never taken for a form of another word
    listed: frozenset[str] = frozenset()  # likewise, but only in the run that asks about them
    attested: frozenset[str] = frozenset()  # those of earlier lists
    # A text's spellings of the wordnet's words, each with the key that it stands for.
    respelled: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Lemmatisation:
    keys: list[str]  # (types,)
    lemmas: list[str]  # (types,)
    unlisted: list[str]  # (types,) the lemmas that they have when no list is asked about
    spellings: dict[str, str]


def has_dictionary(language: Language) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language.code in SUPPORTED_LANGUAGES


def lemmatise(
    forms: Sequence[str],
    tagged: Sequence[str],
    counts: Sequence[int],
    inside: Sequence[int],
    language: Language,
    known: KnownWords,
) -> Lemmatisation:
    """`tagged` holds a tagger's lemmas, or "" for none; `inside` the uses that open no sentence."""
    keys = [language.normalise(form) or form for form in forms]
    frequency: Counter[str] = Counter()
    for key, count in zip(keys, counts, strict=True):
        frequency[key] += count
    lemmatiser = Lemmatiser(language, known.wordnet | known.listed | known.attested, frequency)

    def lemma_of(number: int) -> str:
        lemma = as_spelled(number)
        return lemma if lemma in lemmatiser.headwords else known.respelled.get(lemma, lemma)

    def as_spelled(number: int) -> str:
        form = forms[number]
        if given := tagged[number] and lemmatiser.cite(tagged[number]):
            return given
        if keys[number] in known.respelled and keys[number] not in language.stop_words:
            return keys[number]
        is_noun = (
            language.capitalises_nouns
            and form[0].isupper()
            and inside[number] >= NOUN_SHARE * counts[number]
        )
        return lemmatiser.lemma(form, keys[number], is_noun)

    lemmatiser.headwords = known.wordnet | known.listed
    lemmas = [lemma_of(number) for number in range(len(forms))]
    lemmatiser.headwords = known.wordnet
    unlisted = [
        lemma_of(number) if lemma in known.listed else lemma for number, lemma in enumerate(lemmas)
    ]
    spellings = commonest_spellings(forms, keys, counts, inside, lemmatiser.cited, language)
    return Lemmatisation(keys, lemmas, unlisted, spellings)


class Lemmatiser:
    def __init__(
        self, language: Language, known: Collection[str], frequency: Mapping[str, int]
    ) -> None:
        from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy

        self.language, self.known, self.frequency = language, known, frequency
        self.headwords = known  # each is its own lemma
        self.cited: dict[str, str] = {}  # keys of lemmas, and how their source wrote them
        self.has_dictionary = has_dictionary(language)
        # Not the shared factory, which would hold the memory for good.
        factory = DefaultDictionaryFactory()
        self.dictionary: Mapping[str, str] = (
            factory.get_dictionary(language.code) if self.has_dictionary else {}
        )
        self.guesser = DefaultStrategy(dictionary_factory=factory)

    def cite(self, lemma: str) -> str:
        """The key of a tagger's or the dictionary's lemma, whose spelling is remembered."""
        key = self.language.normalise(lemma)
        if key != lemma:
            self.cited.setdefault(key, lemma)
        return key

    def lemma(self, form: str, word: str, is_noun: bool = False, depth: int = 0) -> str:
        # A stop word is one even if it is known: "are" is a unit of area, but seldom.
        if word in self.language.stop_words:
            is_elided = word.endswith("'")
            return word if is_elided else self._listed(word, word) or word
        if word in self.headwords or not self.language.is_word(word) or depth == STACKED_SUFFIXES:
            return word
        if self.has_dictionary and form.isupper() and len(form) <= LONGEST_ACRONYM:
            return word
        if listed := self._listed(form, word, is_noun):
            return listed if listed == word else self._likelier(word, listed)
        is_name = self.has_dictionary and form[0].isupper()
        base = self._respelled(word) or self._base(word, is_name) or self._guessed(form, word)
        # "Karlsens" is Karlsen's, and no Karl's.
        if not base or (is_name and not self.dictionary.get(base)):
            return base or word
        return self.lemma(base, base, is_noun, depth + 1)

    def _listed(self, form: str, word: str, is_noun: bool = False) -> str:
        found = self.dictionary.get(form)
        if not found and form != word:
            found = self.dictionary.get(word) or self.dictionary.get(word.capitalize())
        if not found:
            return ""
        # The dictionary has one lemma for each form, and for "Gabel" that is the verb "gabeln".
        if found == form or (is_noun and not found[0].isupper()):
            return word
        return self.cite(found)

    def _likelier(self, word: str, listed: str) -> str:
        """To the dictionary "filmer" is "to film", even in a text that is all about films."""
        least = OVERRULING * (self.frequency.get(listed, 0) + 1)
        for base, _ in self.language.bases(word):
            if self.frequency.get(base, 0) >= least and (
                base in self.known or self.dictionary.get(base) == base
            ):
                return listed if base in self.language.stop_words else base
        return listed

    def _respelled(self, word: str) -> str:
        for old, new in self.language.variants:
            if old in word:
                if self._exists(other := word.replace(old, new)):
                    return other
                if word.startswith(old) and self._exists(
                    other := word[0] + word[1:].replace(old, new)
                ):
                    return other  # "înțelegînd" keeps its first î
        return ""

    def _exists(self, word: str) -> bool:
        return word in self.known or bool(self.dictionary.get(word))

    def _base(self, word: str, is_name: bool) -> str:
        """Of the nearest attested bases, the wordnet's, else the most alike of the common ones."""
        counts: dict[str, int] = {}
        fewest = STACKED_SUFFIXES
        for base, kinds in self.language.bases(word):
            if len(kinds) > fewest:
                break
            if base in self.known and not is_name:
                counts[base], fewest = self.frequency.get(base, 0) + KNOWN, len(kinds)
            elif count := self.frequency.get(base):
                doubtful = is_name or len(word) - len(base) <= 1 or len(kinds) == STACKED_SUFFIXES
                if count >= (DOUBTFUL_SHARE if doubtful else SHARE) * self.frequency.get(word, 0):
                    counts[base], fewest = count, len(kinds)
        if len(counts) < 2:
            return next(iter(counts), "")
        common = [base for base, count in counts.items() if 3 * count >= max(counts.values())]
        return max(common, key=lambda base: (len(commonprefix([word, base])), counts[base]))  # noqa: RUF071

    def _guessed(self, form: str, word: str) -> str:
        """Without suffix rules, what simplemma makes of a compound or clitic, if attested."""
        if self.language.suffixes or not self.has_dictionary or "-" in word:
            return ""
        guess = self.language.normalise(self.guesser.get_lemma(form, self.language.code) or word)
        return guess if guess != word and (guess in self.known or guess in self.frequency) else ""
