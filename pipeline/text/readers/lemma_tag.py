"""A sentence to a line, each token as lemma_TAG."""

import re
from collections.abc import Iterator

from pipeline.text.readers.source import Source, mostly
from pipeline.text.readers.tags import part_of_speech, token
from pipeline.text.tokens import Token

NAME = "lemma_TAG"
# These tags of Penn and CLAWS follow a form, and not a lemma.
INFLECTED = re.compile(r"NNP?S|VB[DGNPZ]|JJ[RS]|RB[RS]|NN2|VV[DGNZ]")


def recognises(source: Source) -> bool:
    chunks = source.start.split(maxsplit=300)[:300]
    tagged = mostly(lambda chunk: "_" in chunk[1:-1], chunks)
    return tagged and any(part_of_speech(chunk.rpartition("_")[2]) == "n" for chunk in chunks)


def read(source: Source) -> Iterator[list[Token]]:
    for line in source.lines():
        sentence: list[Token] = []
        for chunk in line.split():
            word, _, tag = chunk.rpartition("_")
            word, tag = (word, tag) if word else (chunk, "")
            word = word[1:] if word.startswith("$") and word[1:] and not word[1].isalnum() else word
            sentence.append(token(word, "" if INFLECTED.fullmatch(tag) else word, tag, sentence))
        yield sentence
