"""Drafts of a gloss: from a sentence that defines the word, or begun from its hypernym."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from pipeline.entries.cues import Cues
from pipeline.languages import Language
from pipeline.text.concordance import Line

# A definition has a genus and something that sets the word apart, and fits a line or two.
DEFINITION_WORDS = range(4, 41)
WORDS_BEFORE_GENUS = 4  # "is a very large planet"
LONGEST_TOPIC = 3  # words: "In computer science, a ..."
LONGEST_ALIAS = 3
ASIDE = r"(?:\s*\([^()]*\))?"
WORD = r"[^\W\d][\w-]*"
FULL_STOPS = ".。।۔።"


class Definition(NamedTuple):
    gloss: str
    sentence: str
    aliases: tuple[str, ...]  # other names that the sentence gives the word


def definitions(
    lines: Iterable[Line], cues: Cues, language: Language, hypernyms: Iterable[str] = ()
) -> list[Definition]:
    """What these lines say that their word is, best first. `hypernyms` are its likely genus."""
    genus = _any_of(hypernyms)
    found = []
    for line in lines:
        if definition := _definition(line, cues, genus):
            found.append(definition)

    def fitness(definition: Definition) -> tuple[bool, bool]:
        opening = definition.gloss.split()[: WORDS_BEFORE_GENUS + 2]
        names_genus = bool(re.search(rf"\b{genus}", " ".join(opening), re.IGNORECASE))
        return names_genus, language.normalise(opening[0]) in cues.articles

    return sorted((one for one in found if any(fitness(one))), key=fitness, reverse=True)


def begun_from(hypernym: str, pos: str, cues: Cues) -> str:
    """The first words of a gloss, for the lexicographer to go on from."""
    for own_pos, start, beginning in cues.beginnings:
        if own_pos == pos and re.match(start, hypernym, re.IGNORECASE):
            return beginning.format(hypernym)
    return f"{hypernym} "


def _any_of(phrases: Iterable[str]) -> str:
    """A regex for the first of these that fits. Of none, one that matches nothing."""
    return f"(?:{'|'.join(map(re.escape, phrases)) or '(?!)'})"


def _definition(line: Line, cues: Cues, genus: str) -> Definition | None:
    """From "[In TOPIC,] [a] NAME [(or NAME)] is GLOSS.", where the word is either name."""
    article = f"(?:{_any_of(cues.articles)} )?"
    marker = _any_of(cues.aliases)
    name = rf"{WORD}(?: (?!{marker}\b){WORD}){{0,{LONGEST_ALIAS - 1}}}"
    topic = rf"(?:(?:\w+ ){{1,{LONGEST_TOPIC - 1}}}\w+, )??"
    opening = rf"{topic}{article}(?:(?P<name>{name})(?:,? | \(){marker} {article})?[\"“«']?"
    opened = re.fullmatch(opening, line.before, re.IGNORECASE)
    rest = line.sentence[len(line.before) + len(line.match) :]
    if not opened or not rest.endswith(tuple(FULL_STOPS)):
        return None

    if cues.copulas:
        apposition = rf"(?:,[^,]+,|,? {marker} {name})?"
        link = rf"[\"”»']?\)?(?P<names>{ASIDE}{apposition}),? {_any_of(cues.copulas)} "
    else:
        link = rf"(?P<names>{ASIDE})(?: \S+){{1,{WORDS_BEFORE_GENUS}}}? (?={genus})"
    linked = re.match(link, rest, re.IGNORECASE)
    gloss = rest[linked.end() :].rstrip(FULL_STOPS).strip() if linked else ""
    if not linked or len(gloss.split()) not in DEFINITION_WORDS:
        return None

    aliases = re.findall(rf"\b{marker} {article}({name})(?=[,;)]| {marker} |$)", linked["names"])
    # A name that opens the sentence has a capital that may not be its own.
    if opened["name"] and opened.start("name") > 0:
        aliases.insert(0, opened["name"])
    return Definition(gloss, line.sentence, tuple(dict.fromkeys(aliases)))
