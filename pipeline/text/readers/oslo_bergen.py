"""Constraint Grammar, as the Oslo-Bergen tagger writes it: a form, then its indented readings."""

import re
from collections.abc import Iterator

from pipeline.text.readers.source import Source
from pipeline.text.readers.tags import token
from pipeline.text.tokens import Token

NAME = "Oslo-Bergen"
COHORT = re.compile(r'^"<.{1,200}>".*\n+[\t ]+".', re.MULTILINE)
WRITTEN = re.compile(r"<word>(.*)</word>")  # with its capitals, which the next line has lost
FORM = re.compile(r'"<(.+)>"')
READING = re.compile(r'[\t ]+"(.+?)"(?:\s|$)(.*)')


def recognises(source: Source) -> bool:
    return bool(COHORT.search(source.start))


def read(source: Source) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    written = form = ""
    ended = False
    for line in source.lines():
        if found := WRITTEN.match(line):
            written = found[1]
        elif found := FORM.match(line):
            if ended:
                yield sentence
                sentence, ended = [], False
            form, written = written or found[1], ""
        elif found := READING.match(line):
            tags = found[2].split()
            ended = ended or "<<<" in tags or ("CLB" in tags and found[1] in ".!?")
            if form:  # of several readings, the first
                main = next((tag for tag in tags if not tag.startswith("<")), "")
                tag = "PROPN" if "prop" in tags or "Prop" in tags else main
                sentence.append(token(form, found[1], tag, sentence))
                form = ""
    yield sentence
