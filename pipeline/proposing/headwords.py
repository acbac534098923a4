"""The words of a text that a dictionary would list, told by the text alone."""

from collections.abc import Iterator

import numpy as np

from pipeline.patterns.tokens import MODIFIER, NOUN, VERB, Reader
from pipeline.patterns.usage import SAMPLE

PARTS_OF_SPEECH = {NOUN: "n", VERB: "v", MODIFIER: "a"}
LEAST_USES = 5
MOST_HEADWORDS = 20_000


def base_forms(reader: Reader) -> Iterator[tuple[str, str]]:
    """The lemmas that look like headwords, commonest first, with their parts of speech."""
    text, (upper, total) = reader.text, reader.usage.capitals
    by_use = np.argsort(np.bincount(text.tokens[:SAMPLE], minlength=len(text.forms)), kind="stable")
    commonest_type = np.zeros(len(text.lemmas), np.int64)
    commonest_type[text.lemma_of[by_use]] = by_use
    for number in np.argsort(-text.counts, kind="stable").tolist():
        lemma, tag = text.lemmas[number], str(text.tags[commonest_type[number]])
        if text.counts[number] < LEAST_USES:
            return
        if not text.is_word[number] or len(lemma) < 2 or lemma in reader.language.stop_words:
            continue
        if tag:
            if tag in "nvar":
                yield lemma, tag
        elif not (reader.capitals_mark_names and upper[number] > total[number] / 2):
            kind = reader.common(lemma, lemma, lemma, number).kind
            if lemma not in reader.grammar.conjunctions and not reader.looks_inflected(lemma, kind):
                yield lemma, PARTS_OF_SPEECH[kind]
