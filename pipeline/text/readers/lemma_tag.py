"""A sentence to a line, each token as lemma_TAG or form/TAG."""

import re
from collections.abc import Iterator

from pipeline.text.readers.source import Source
from pipeline.text.readers.tags import part_of_speech, token
from pipeline.text.tokens import Token

NAME = "lemma_TAG"
TAGGED_SHARE = 0.8
# These tags of Penn and CLAWS follow a form, and not a lemma.
INFLECTED = re.compile(r"NNP?S|VB[DGNPZ]|JJ[RS]|RB[RS]|NN2|VV[DGNZ]")


def recognises(source: Source) -> bool:
    return bool(_separator(source))


def read(source: Source) -> Iterator[list[Token]]:
    separator = _separator(source)
    for line in source.lines():
        sentence: list[Token] = []
        for chunk in line.split():
            word, _, tag = chunk.rpartition(separator)
            if not word:
                word, tag = chunk, ""
            if word.startswith("$") and word[1:] and not word[1].isalnum():
                word = word[1:]  # Norwegian taggers' mark of punctuation
            is_form = separator == "/" or INFLECTED.fullmatch(tag)
            sentence.append(token(word, "" if is_form else word, tag, sentence))
        yield sentence


def _separator(source: Source) -> str:
    chunks = source.start.split(maxsplit=300)[:300]
    for separator in "_/":
        tagged = [chunk for chunk in chunks if separator in chunk[1:-1]]
        tags = (part_of_speech(chunk.rpartition(separator)[2]) for chunk in tagged)
        if len(tagged) >= TAGGED_SHARE * len(chunks) and "n" in tags:
            return separator
    return ""
