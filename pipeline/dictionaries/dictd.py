"""FreeDict's dictd files: an .index, and the .dict or .dict.dz that it points into.

An article is a headword line, then groups of equivalents, numbered if there are several. Under a
group, the dictionaries made from Wiktionary define each sense that it translates:

    bank /bæŋk/ <n>
    1. bank 2.
    institution
     3.
    branch office
    2. banke
    a sandbank
"""

import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pipeline import limits
from pipeline.dictionaries.records import Options, WrittenSense
from pipeline.errors import InputError
from pipeline.files.decoding import read_lines
from pipeline.files.member import Member
from pipeline.files.places import line_namer
from pipeline.messages import gettext as _

LABEL = "dictd"
DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
INDEX_LINE = re.compile(r"([^\t]*)\t([A-Za-z0-9+/]{1,8})\t([A-Za-z0-9+/]{1,8})(\t.*)?")
INDEX_NAME = re.compile(r"(?i)\.index$")
ARTICLES_NAME = re.compile(r"(?i)\.dict(\.dz)?$")
LANGUAGE_PAIR = re.compile(r"(?<![a-z])([a-z]{3})-[a-z]{3}$")
ABOUT = re.compile(r"00-?database")
FROM_ENGLISH = re.compile(r"(?m)^ *English ?-")
AFTER_HEADWORD = re.compile(r" [/<]")
WORD_CLASS = re.compile(r"<([^<>]*)>")
GENDER = re.compile(r"\b(masc|fem|neut)\b")
SENSE_NUMBER = re.compile(r"(^| )\d+\.$")
EXAMPLE = re.compile(r'\s+"([^"]+)"')
CROSS_REFERENCE = re.compile(r"\s+(see|Note|Synonyms?|Antonyms?):")


def recognises(member: Member) -> bool:
    return bool(INDEX_NAME.search(member.name) or ARTICLES_NAME.search(member.name))


def stem_of(member: Member) -> str:
    """What the names of the two files share."""
    return ARTICLES_NAME.sub("", INDEX_NAME.sub("", member.name))


def read(files: Sequence[Member], options: Options) -> Iterator[WrittenSense]:
    stem = stem_of(files[0])
    index = next((file for file in files if INDEX_NAME.search(file.name)), None)
    articles = next((file for file in files if ARTICLES_NAME.search(file.name)), None)
    if not index or not articles:
        raise InputError(
            _(
                "A dictd dictionary is two files. Give %(stem)s.index and "
                "%(stem)s.dict.dz together.",
                stem=stem,
            )
        )
    pair = LANGUAGE_PAIR.search(stem)
    language = pair[1] if pair else ""
    for place, about, text in _articles(index, articles):
        if not about:
            yield from _senses(text, place, language)
        elif "short" in about and FROM_ENGLISH.search(text):
            language = "en"


def _articles(index: Member, articles: Member) -> Iterator[tuple[str, str, str]]:
    """Each article once: its place, its key if it is about the dictionary itself, and its text."""
    with articles.open() as stream:
        data = stream.read(limits.DOCUMENT_CHARACTERS)
    seen: set[int] = set()
    unread = len(data)
    name_line = line_namer(index.name)
    for number, line in enumerate(read_lines(index), 1):
        if not line.strip():
            continue
        place = name_line(number)
        if not (parts := INDEX_LINE.fullmatch(line.rstrip())):
            raise InputError(
                _("%(place)s is not a headword, an offset and a length between tabs.", place=place)
            )
        start, length = _number(parts[2]), _number(parts[3])
        if start in seen:
            continue
        seen.add(start)
        unread -= length
        try:
            text = data[start : start + length].decode(articles.encoding.codec[0] or "utf-8")
        except UnicodeDecodeError:
            text = ""
        if not text or start + length > len(data) or unread < 0:
            raise InputError(
                _(
                    "%(place)s points to no article of %(articles)s. "
                    "One of the two is cut short, or they are of different editions.",
                    place=place,
                    articles=articles.name,
                )
            )
        yield place, parts[1] if ABOUT.match(parts[1]) else "", text


def _number(digits: str) -> int:
    value = 0
    for digit in digits:
        value = value * len(DIGITS) + DIGITS.index(digit)
    return value


def _senses(article: str, place: str, language: str) -> list[WrittenSense]:
    head, *lines = article.strip().splitlines() or [""]
    headword = AFTER_HEADWORD.split(head)[0]
    word_class = GENDER.sub("n", " ".join(WORD_CLASS.findall(head)))
    senses: list[WrittenSense] = []
    groups = 0
    for line in lines:
        text = SENSE_NUMBER.sub("", line.rstrip())
        next_number = f"{groups + 1}. "
        if not text.strip() or CROSS_REFERENCE.match(text):
            continue
        if not senses or text.startswith(next_number):
            groups += 1
            equivalents = [text.removeprefix(next_number)]
            senses.append(WrittenSense(place, headword, word_class, language, equivalents))
        elif example := EXAMPLE.match(text):
            senses[-1].examples.append(example[1])
        elif senses[-1].own_definition:
            senses.append(replace(senses[-1], own_definition=text, examples=[]))
        else:
            senses[-1].own_definition = text
    return senses
