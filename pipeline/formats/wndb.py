"""Princeton's database files.

Only data.* are needed; index.* add the order of senses and counts, *.exc add forms.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pipeline.errors import InputError
from pipeline.files.decoding import clean, read_lines
from pipeline.files.member import Member
from pipeline.formats.base import Format, Reading
from pipeline.formats.common.builder import Builder, spaced
from pipeline.formats.common.glosses import add_princeton_gloss
from pipeline.formats.common.names import pos_named
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.records import Entry, Record, Sense

LINES = {
    "data": re.compile(r"(?m)^\d{8} \d\d [nvasr] [\da-fA-F]{2} "),
    "index": re.compile(r"(?m)^\S+ [nvar] \d+ \d+ .*\d{8} *\r?$"),
    "keys": re.compile(r"(?m)^\S+%[1-5]:\d\d:\S+ \d{8} \d+ \d+"),
}
EXCEPTIONS = re.compile(r"\b(noun|verb|adj|adv)\.exc$", re.IGNORECASE)
POSITION = re.compile(r"\((a|p|ip)\)$")
_POINTERS = r"""
    @ hypernym  @i instance_hypernym  ~ hyponym  ~i instance_hyponym
    #m holo_member  #s holo_substance  #p holo_part  %m mero_member  %s mero_substance  %p mero_part
    ;c domain_topic  -c has_domain_topic  ;r domain_region  -r has_domain_region
    ;u exemplifies  -u is_exemplified_by  ! antonym  = attribute  + derivation
    * entails  > causes  ^ also  $ verb_group  & similar  < participle  \ pertainym
"""
POINTERS = dict(re.findall(r"(\S+) (\S+)", _POINTERS))
_NOUNS = """Tops act animal artifact attribute body cognition communication event feeling food
    group location motive object person phenomenon plant possession process quantity relation
    shape state substance time"""
_VERBS = """body change cognition communication competition consumption contact creation emotion
    motion perception possession social stative weather"""
LEXFILES = [
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUNS.split()),
    *(f"verb.{name}" for name in _VERBS.split()),
    "adj.ppl",
]
# The format numbers its verb frames from 1, in this order.
FRAMES = [
    "Something ----s",
    "Somebody ----s",
    "It is ----ing",
    "Something is ----ing PP",
    "Something ----s something Adjective/Noun",
    "Something ----s Adjective/Noun",
    "Somebody ----s Adjective",
    "Somebody ----s something",
    "Somebody ----s somebody",
    "Something ----s somebody",
    "Something ----s something",
    "Something ----s to somebody",
    "Somebody ----s on something",
    "Somebody ----s somebody something",
    "Somebody ----s something to somebody",
    "Somebody ----s something from somebody",
    "Somebody ----s somebody with something",
    "Somebody ----s somebody of something",
    "Somebody ----s something on somebody",
    "Somebody ----s somebody PP",
    "Somebody ----s something PP",
    "Somebody ----s PP",
    "Somebody's (body part) ----s",
    "Somebody ----s somebody to INFINITIVE",
    "Somebody ----s somebody INFINITIVE",
    "Somebody ----s that CLAUSE",
    "Somebody ----s to somebody",
    "Somebody ----s to INFINITIVE",
    "Somebody ----s whether INFINITIVE",
    "Somebody ----s somebody into V-ing something",
    "Somebody ----s something with something",
    "Somebody ----s INFINITIVE",
    "Somebody ----s VERB-ing",
    "It ----s that CLAUSE",
    "Something ----s INFINITIVE",
]


def recognises(member: Member) -> bool:
    return bool(_part(member))


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    parts = defaultdict(list)
    for member in files:
        parts[_part(member)].append(member)
    if not parts["data"]:
        raise InputError(
            _(
                "%(file)s is only an index. Add data.noun, data.verb, data.adj and data.adv.",
                file=files[0].name,
            )
        )
    database = _Database(reading, parts["data"][0])
    readers = {
        "data": database.synset,
        "index": database.order,
        "keys": database.key,
        "exceptions": database.forms,
    }
    for part, add in readers.items():
        for member in parts[part]:
            for number, line in enumerate(read_lines(member), 1):
                if number % 1000 == 1:
                    reading.progress(_("Reading %(file)s", file=member.name), number)
                try:
                    # The licence is indented.
                    if line.strip() and not re.match(r" +\d{1,3}\s", line):
                        add(clean(line.strip()), member.name)
                except (ValueError, IndexError, KeyError) as error:
                    raise InputError(
                        _(
                            "%(file)s, line %(line)s is not in Princeton's database format, or is "
                            "cut short. Get the file again, or build it anew with grind.",
                            file=member.name,
                            line=number,
                        )
                    ) from error
    yield from database.builder.records()


def _part(member: Member) -> str:
    head = member.start
    by_name = "exceptions" if EXCEPTIONS.search(member.name) else ""
    return next((part for part, line in LINES.items() if line.search(head)), by_name)


class _Database:
    def __init__(self, reading: Reading, first: Member) -> None:
        princeton = re.search(r"WordNet ([\d.]+) Copyright.*Princeton", first.start)
        self.builder = Builder(reading, first.name, reading.language or ("en" if princeton else ""))
        if princeton:
            self.builder.lexicon.label = f"WordNet {princeton[1]}"
            self.builder.lexicon.version = princeton[1]
            self.builder.lexicon.license = (
                "https://wordnet.princeton.edu/license-and-commercial-use"
            )
        self.frames: set[int] = set()
        # As the indexes spell them.
        self.entries: dict[tuple[str, str], list[Entry]] = defaultdict(list)

    def synset(self, line: str, _: str) -> None:
        data, _, gloss = line.partition(" |")
        offset, lexfile, pos, count, *fields = data.split()
        key = f"{offset}-{word_class(pos)}"
        if not LINES["data"].match(line) or key in self.builder.synsets:
            raise ValueError(key)
        synset = self.builder.synset(key, pos)
        if 0 <= int(lexfile) < len(LEXFILES):
            synset.extra["lexfile"] = LEXFILES[int(lexfile)]
        add_princeton_gloss(synset, gloss)
        senses = [self._sense(fields[2 * at], key, at + 1) for at in range(int(count, 16))]
        start = 2 * len(senses) + 1
        end = start + 4 * int(fields[start - 1])
        for at in range(start, end, 4):
            symbol, target, target_pos, words = fields[at : at + 4]
            name = POINTERS.get(symbol, symbol)
            target = f"{target}-{word_class(target_pos)}"
            if words == "0000":
                self.builder.link(synset, name, target)
            else:
                self.builder.link(
                    senses[int(words[:2], 16) - 1], name, f"{target}-{int(words[2:], 16)}"
                )
        for at in range(end + 1, len(fields), 3)[:99]:  # their count has two digits
            word = int(fields[at + 2], 16)
            self._frame(int(fields[at + 1]), [senses[word - 1]] if word else senses)

    def _sense(self, word: str, key: str, number: int) -> Sense:
        synset = self.builder.synsets[key]
        known = len(self.builder.entries)
        position = POSITION.search(word)
        word = word[: position.start()] if position else word
        sense = self.builder.sense(spaced(word), synset, f"{key}-{number}", f"{synset.id}-{number}")
        if position:
            sense.extra["adjposition"] = position[1]
        if len(self.builder.entries) > known:
            self.entries[word.lower(), key[-1]].append(
                next(reversed(self.builder.entries.values()))
            )
        return sense

    def _frame(self, number: int, senses: list[Sense]) -> None:
        lexicon = self.builder.lexicon
        id = f"{lexicon.id}-frame-{number}"
        if number not in self.frames:
            self.frames.add(number)
            text = FRAMES[number - 1] if 0 < number <= len(FRAMES) else f"Frame {number}"
            lexicon.extra.setdefault("SyntacticBehaviour", []).append(
                {"id": id, "subcategorizationFrame": text}
            )
        for sense in senses:
            sense.extra["subcat"] = f"{sense.extra.get('subcat', '')} {id}".lstrip()

    def order(self, line: str, _: str) -> None:
        word, pos, count, *fields = line.split()
        if int(count) > 1:
            synsets = [
                self.builder.synsets.get(f"{offset}-{pos}") for offset in fields[-int(count) :]
            ]
            places = {synset.id: at for at, synset in enumerate(synsets) if synset}
            for entry in self.entries.get((word, pos), ()):
                entry.senses.sort(key=lambda sense: places.get(sense.synset, len(places)))

    def key(self, line: str, _: str) -> None:
        key, offset, _, count = line.split()
        word, _, code = key.rpartition("%")
        pos = " nvara"[int(code[0])]
        synset = self.builder.synsets.get(f"{offset}-{pos}")
        for entry in self.entries.get((word, pos), ()):
            if synset and (sense := self.builder.senses.get((entry.lemma, synset.id))):
                sense.extra["dc:identifier"] = key
                if int(count):
                    sense.extra["Count"] = [{"text": count}]

    def forms(self, line: str, name: str) -> None:
        form, *words = line.split()
        pos = pos_named(EXCEPTIONS.findall(name)[0])
        for entry in (entry for word in words for entry in self.entries.get((word, pos), ())):
            if spaced(form) != entry.lemma:
                entry.extra.setdefault("Form", []).append({"writtenForm": spaced(form)})


FORMATS = [
    Format("wndb", gettext_noop("Princeton's database files"), recognises=recognises, read=read)
]
