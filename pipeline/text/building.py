"""Files into the folder of a corpus, which appears whole or not at all."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.folders import close_streams, move, scratch_folder
from pipeline.files.member import Member
from pipeline.files.unpack import PastLimit, members
from pipeline.languages import Language
from pipeline.messages import gettext as _
from pipeline.progress import Progress, silent
from pipeline.text import index, segmentation
from pipeline.text.joining import join
from pipeline.text.readers import reader_of
from pipeline.text.readers.source import Source
from pipeline.text.scanner import Scanner
from pipeline.text.stored import Stored, digest
from pipeline.text.tokens import Passage, Token

TOKENISER = 1  # raise it when the same text would give other tokens or sentences
EXAMPLES, EXAMPLE_CHARACTERS, COMMONEST = 5, 300, 25
NEAR_BY = 3  # sentences
SENTENCES_AT_ONCE = 10_000


@dataclass
class Reading:
    """What came of reading the files."""

    files: int = 0  # that went in
    formats: list[str] = field(default_factory=list)
    taken: list[str] = field(default_factory=list)  # columns, tiers and languages
    encodings: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # one for each file that did not go in
    repeated: int = 0  # sentences that were left out


@dataclass(kw_only=True)
class Summary(Reading):
    tokens: int  # punctuation too, in sentences that are not repeats
    types: int
    sentences: int
    tagged: bool
    examples: list[str]  # sentences from all over it
    commonest: list[str]  # words
    rules: list[Any]  # that it was tokenised by
    fingerprint: str  # the same for the same text, however it was packed or encoded


def rules_of(language: Language) -> list[Any]:
    return [TOKENISER, language.letters, list(language.elisions)]


def build(
    paths: Sequence[Path],
    folder: Path,
    language: Language,
    progress: Progress = silent,
    column: str = "",
    sheet: str = "",
) -> Summary:
    """`column` names the column, tier or language to take from files that have several."""
    with _scanning(folder, language) as scanner:
        try:
            files = list(members(paths))
            sources = (Source(member, language.code, column, sheet) for member in files)
            reading, spoiled = _scan(sources, len(files), scanner, progress)
        finally:
            close_streams(*paths)
        return _finish(scanner, folder, language, reading, progress, spoiled)


def retokenise(folder: Path, language: Language, progress: Progress = silent) -> Summary:
    """Divide a stored corpus into words and sentences again, by the language's present rules."""
    with _scanning(folder, language) as scanner:
        with closing(Stored(folder)) as old:
            total = len(old["tokens"])
            scanner.scan(
                _passages(old), lambda: progress(_("Reading the text"), scanner.tokens, total)
            )
        reading = Reading(**{key: old.facts[key] for key in asdict(Reading()) if key in old.facts})
        return _finish(scanner, folder, language, reading, progress)


@contextmanager
def _scanning(folder: Path, language: Language) -> Iterator[Scanner]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with (
        scratch_folder(folder.parent, f".{folder.name}-") as scratch,
        closing(Stored(scratch)) as draft,
    ):
        yield Scanner(draft, language)


def _scan(
    sources: Iterator[Source], count: int, scanner: Scanner, progress: Progress
) -> tuple[Reading, list[range]]:
    """What was read, and the sentences that the files which failed had given by then."""
    reading, spoiled = Reading(), []
    first_error: InputError | None = None
    for done, source in enumerate(sources):
        member, first = source.member, scanner.sentences

        def advance(done: int = done, member: Member = member) -> None:
            if scanner.tokens > limits.CORPUS_TOKENS:
                raise PastLimit(
                    _(
                        "A corpus holds at most %(most)s tokens. Add the text in several parts.",
                        most=f"{limits.CORPUS_TOKENS:,}",
                    )
                )
            progress(_("Reading the text"), done + member.share_read(), count)

        try:
            reader = reader_of(source)
            scanner.scan(reader.read(source), advance)
            advance()
            if scanner.sentences == first:
                raise InputError(_("%(file)s holds no text.", file=member.name))
        except PastLimit:
            raise
        except InputError as error:
            error.args = (str(error) if member.name in str(error) else f"{member.name}: {error}",)
            first_error = first_error or error.with_traceback(None)
            reading.problems.append(str(error))
            spoiled.append(range(first, scanner.sentences))
        else:
            reading.files += 1
            _add(reading.formats, _(reader.NAME))
            _add(reading.taken, source.taken)
            _add(reading.encodings, member.encoding.name.removesuffix("-sig"))
    if not reading.files:
        raise first_error or InputError(_("There is no file in that folder or archive."))
    return reading, spoiled


def _add(names: list[str], name: str) -> None:
    if name and name not in names:
        names.append(name)


def _finish(
    scanner: Scanner,
    folder: Path,
    language: Language,
    reading: Reading,
    progress: Progress,
    spoiled: Sequence[range] = (),
) -> Summary:
    scanner.finish()
    scratch = scanner.draft.folder
    with closing(Stored(scratch / "corpus")) as corpus:
        corpus.folder.mkdir()
        progress(_("Leaving out repeated sentences"))
        join([scanner.draft], corpus, spoiled)
        progress(_("Indexing the text"))
        index.write_positions(corpus)
        sentences = len(corpus["hashes"])
        reading.repeated += scanner.sentences - sum(map(len, spoiled)) - sentences
        lemmas = (corpus.folder / "lemmas.txt").read_bytes()
        summary = Summary(
            **asdict(reading),
            tokens=len(corpus["tokens"]),
            types=len(corpus["counts"]),
            sentences=sentences,
            tagged=bool((corpus["tags"] != "").any()),
            examples=_examples(corpus),
            commonest=commonest_words(corpus, language, COMMONEST),
            rules=rules_of(language),
            fingerprint=digest(corpus["hashes"], corpus["tags"], lemmas),
        )
    (corpus.folder / "facts.json").write_text(json.dumps(asdict(summary)))
    if folder.exists():
        move(folder, scratch / "old")
    move(corpus.folder, folder)
    return summary


def _examples(corpus: Stored) -> list[str]:
    """The first sentence, and others from all over the text: the longest near by, not a heading."""
    total = len(corpus["hashes"])
    firsts = sorted({number * total // EXAMPLES for number in range(EXAMPLES)})
    shown = [0]
    for first, end in pairwise([*firsts[1:], total]):
        lengths = np.diff(corpus["starts"][first : min(end, first + NEAR_BY) + 1])
        shown.append(first + int(lengths.argmax()))
    return [corpus.sentence(number)[:EXAMPLE_CHARACTERS] for number in shown]


def commonest_words(corpus: Stored, language: Language, count: int) -> list[str]:
    """As they are written, in lower case."""
    counts: Counter[str] = Counter()
    forms: dict[str, str] = {}
    for number in (-corpus["counts"]).argsort(kind="stable")[: 10 * count].tolist():
        form = corpus.form(number)
        if language.is_word(key := language.normalise(form)):
            counts[key] += int(corpus["counts"][number])
            forms.setdefault(key, language.lower(form))
    return [forms[key] for key, _ in counts.most_common(count)]


def _passages(corpus: Stored) -> Iterator[Passage]:
    """Each stored sentence as it was written or, if a tagger had read it, as its tokens."""
    forms, lemmas, tags = corpus.lines("forms"), corpus.lines("lemmas"), corpus["tags"].tolist()
    is_tagged = np.array([bool(lemma or tag) for lemma, tag in zip(lemmas, tags, strict=True)])
    # Words that were divided without a space stay so. Before there were rules, Chinese was stored
    # a character at a time.
    divider = segmentation.DIVIDER if "rules" in corpus.facts else ""
    touching = [divider + form if segmentation.has_runs(form) else form for form in forms]
    written = np.array([touching, [" " + form for form in forms]], object)
    for first in range(0, len(corpus["hashes"]), SENTENCES_AT_ONCE):
        starts = corpus["starts"][first : first + SENTENCES_AT_ONCE + 1].tolist()
        tokens = corpus["tokens"][starts[0] : starts[-1]].copy()
        spaced = corpus["spaced"][starts[0] : starts[-1]].astype(np.intp)
        pieces, tagged = written[spaced, tokens].tolist(), is_tagged[tokens].tolist()
        for start, end in pairwise(start - starts[0] for start in starts):
            if any(tagged[start:end]):
                own = zip(tokens[start:end].tolist(), spaced[start:end].tolist(), strict=True)
                yield [Token(forms[at], lemmas[at], tags[at], bool(space)) for at, space in own]
            else:
                yield "".join(pieces[start:end])
