"""From a key back to the word as the text writes it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pipeline.languages import Language
from pipeline.text.normalise import is_plain

# Ligatures and shaped letters are a typesetter's, and come from PDFs.
PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\uff01-\uff5e]+")
TATWEEL = "\u0640"
AFTER_ELISION = re.compile(r"(?<=['’ʼ]) ")
# A use at the start of a sentence says nothing of the capital, and only breaks a tie.
OPENING_WEIGHT = 1e-6
STRAY_CAPITALS = 1  # uses with a capital that are put down to a slip or a heading


@dataclass(frozen=True)
class Spellings:
    language: Language
    written: Mapping[str, str]  # for each key that is not written as it stands

    def __call__(self, key: str, pos: str = "") -> str:
        """A lemma or phrase in its commonest written form, with the capital that it is due."""
        language = self.language
        if key in self.written:
            words = self.written[key].split()
        else:
            words = [self.written.get(word, word) for word in key.split()]
        if language.capitalises_nouns and pos == "n" and words:
            head = 0 if language.head_first else -1
            words[head] = language.capitalise(words[head])
        phrase = " ".join(words)
        return AFTER_ELISION.sub("", phrase) if language.elisions else phrase


def commonest_spellings(
    forms: Sequence[str],
    keys: Sequence[str],
    counts: Sequence[int],
    inside: Sequence[int],
    cited: Mapping[str, str],
    language: Language,
) -> dict[str, str]:
    """Each key's spelling, where that is not the key. `inside` counts the uses of each form that
    open no sentence. `cited` has a tagger's or dictionary's spelling of lemmas, which serves for
    those that the text has only in other forms."""
    varied = {key for form, key in zip(forms, keys, strict=True) if form != key}
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for form, key, count, within in zip(forms, keys, counts, inside, strict=True):
        if key in varied:
            form = _tidied(form, language)
            has_inner_capital = form[1:] != form[1:].lower()
            plain = form if has_inner_capital else language.lower(form)
            stray = min(within, 0 if language.capitalises_nouns else STRAY_CAPITALS)
            votes[key][plain] += stray + (count - within) * OPENING_WEIGHT
            votes[key][form] += within - stray
    attested = set(keys)
    chosen = {key: _tidied(lemma, language) for key, lemma in cited.items() if key not in attested}
    chosen |= {key: max(own, key=own.__getitem__) for key, own in votes.items()}
    return {key: spelling for key, spelling in chosen.items() if spelling and spelling != key}


def _tidied(form: str, language: Language) -> str:
    """Less what is no matter of spelling, and with the letters that the language prefers."""
    if not form.isascii() and not is_plain(form):
        form = PRESENTATION_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), form)
        form = unicodedata.normalize("NFC", form.replace(TATWEEL, ""))
    form = " ".join(form.replace("_", " ").split())
    if language.replacements:
        lower = language.lower(form)
        corrected = language.replace(lower)
        if corrected != lower:
            return language.capitalise(corrected) if form[0].isupper() else corrected
    return form
