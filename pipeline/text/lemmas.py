"""The base form of each type: a tagger's, else the dictionary's, else a suffix rule's where the base is attested."""

from collections.abc import Collection, Mapping, Sequence
from os.path import commonprefix

from pipeline.languages import STACKED_SUFFIXES, Language
from pipeline.text.tokens import is_word

# How common a base must be, beside its supposed form. A stray "bishaa" is no proof that "bishaan" is a nominative,
# and one letter, or a long stack of suffixes, often fits by chance.
SHARE, DOUBTFUL_SHARE = 0.05, 0.5
OVERRULING = 10  # times as common as the dictionary's lemma, for a rule's base to win
KNOWN = 10**10  # a wordnet's word outweighs any count
LONGEST_ACRONYM = 4


def has_dictionary(language: Language) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return language.code in SUPPORTED_LANGUAGES


def lemmatise(
    forms: Sequence[str],
    tagged: Sequence[str],
    counts: Sequence[int],
    language: Language,
    known: Collection[str],
) -> tuple[list[str], list[str]]:
    """Each type's normalised form, and its lemma. `tagged` holds a tagger's lemmas, or "" for none."""
    words = [language.normalise(form) or form for form in forms]
    frequency: dict[str, int] = {}
    for word, count in zip(words, counts, strict=True):
        frequency[word] = frequency.get(word, 0) + count
    lemmatiser = Lemmatiser(language, known, frequency)
    types = zip(forms, words, tagged, strict=True)
    return words, [
        (given and language.normalise(given)) or lemmatiser.lemma(form, word)
        for form, word, given in types
    ]


class Lemmatiser:
    def __init__(
        self, language: Language, known: Collection[str], frequency: Mapping[str, int]
    ) -> None:
        from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy

        self.language, self.known, self.frequency = language, known, frequency
        self.has_dictionary = has_dictionary(language)
        factory = (
            DefaultDictionaryFactory()
        )  # not the shared one, which would hold the memory for good
        self.dictionary: Mapping[str, str] = (
            factory.get_dictionary(language.code) if self.has_dictionary else {}
        )
        self.guesser = DefaultStrategy(dictionary_factory=factory)

    def lemma(self, form: str, word: str, depth: int = 0) -> str:
        if (
            word in self.language.stop_words
        ):  # even a known one: "are" is a unit of area, but seldom
            return self._listed(word, word) or word
        if word in self.known or not is_word(word) or depth == STACKED_SUFFIXES:
            return word
        if self.has_dictionary and form.isupper() and len(form) <= LONGEST_ACRONYM:
            return word
        if listed := self._listed(form, word):
            return listed if listed == word else self._likelier(word, listed)
        is_name = self.has_dictionary and form[0].isupper()
        base = self._respelled(word) or self._base(word, is_name) or self._guessed(form, word)
        if not base or (
            is_name and not self.dictionary.get(base)
        ):  # "Karlsens" is Karlsen's, and no Karl's
            return base or word
        return self.lemma(base, base, depth + 1)

    def _listed(self, form: str, word: str) -> str:
        found = self.dictionary.get(form)
        if not found and form != word:
            found = self.dictionary.get(word) or self.dictionary.get(word.capitalize())
        return word if found == form else self.language.normalise(found) if found else ""

    def _likelier(self, word: str, listed: str) -> str:
        """The dictionary has one lemma for each form, so "filmer" is "to film" even in a text all about films."""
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
        """Of the attested bases with the fewest suffixes taken off, the wordnet's, else the closest common one."""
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
        """For a language without suffix rules, what simplemma makes of a compound or a clitic, if that is attested."""
        if self.language.suffixes or not self.has_dictionary or "-" in word:
            return ""
        guess = self.language.normalise(self.guesser.get_lemma(form, self.language.code) or word)
        return guess if guess != word and (guess in self.known or guess in self.frequency) else ""
