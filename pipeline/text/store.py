"""Files are tokenised once, each corpus into a folder of its own; a project's folders are then opened as one text."""

import json
import shutil
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.member import Member
from pipeline.files.unpack import PastLimit, members
from pipeline.languages import Language
from pipeline.progress import Progress, silent
from pipeline.text import index, readers
from pipeline.text.corpus import Text
from pipeline.text.joining import join
from pipeline.text.lemmas import lemmatise
from pipeline.text.scanner import Scanner
from pipeline.text.stored import Stored, replacing
from pipeline.text.tokens import is_word

VERSION = 3  # of the way lemmas are chosen: raise it, and what was kept is derived again
JOINED = "joined"
KEPT_LEMMATISATIONS = 3


@dataclass(frozen=True)
class Summary:
    tokens: int  # punctuation too, in sentences that are not repeats
    types: int
    sentences: int
    repeated: int  # sentences that were left out
    files: int  # that went in
    formats: list[str]
    tagged: bool
    problems: list[str]  # one message for each file that did not go in
    fingerprint: str  # the same for the same text, however it was packed or encoded


def build(
    paths: Sequence[Path],
    folder: Path,
    language: Language,
    progress: Progress = silent,
    column: str = "",
) -> Summary:
    """Tokenise the files into `folder`, which appears whole or not at all. `column` names a table's text column."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        draft, corpus = Stored(Path(scratch)), Stored(Path(scratch) / "corpus")
        corpus.folder.mkdir()
        formats, problems, spoiled = _scan(
            list(members(paths)), Scanner(draft, language), column, progress
        )
        progress("Leaving out repeated sentences")
        join([draft], corpus, spoiled)
        progress("Indexing the text")
        index.write_positions(corpus)
        summary = Summary(
            tokens=len(corpus["tokens"]),
            types=len(corpus["counts"]),
            sentences=len(corpus["hashes"]),
            repeated=len(draft["hashes"]) - sum(map(len, spoiled)) - len(corpus["hashes"]),
            files=len(formats),
            formats=sorted(set(formats)),
            tagged=bool((corpus["tags"] != "").any()),
            problems=problems,
            fingerprint=_digest(
                corpus["hashes"], corpus["tags"], (corpus.folder / "lemmas.txt").read_bytes()
            ),
        )
        (corpus.folder / "facts.json").write_text(json.dumps(asdict(summary)))
        ready = corpus.folder
        del draft, corpus  # Windows moves no file that is mapped
        shutil.rmtree(folder, ignore_errors=True)
        ready.rename(folder)
    return summary


def _scan(
    files: list[Member], scanner: Scanner, column: str, progress: Progress
) -> tuple[list[str], list[str], list[range]]:
    """The format of each file that was read, the fault of each that was not, and the sentences that those left."""
    formats: list[str] = []
    errors: list[InputError] = []
    spoiled = []

    def advance() -> None:
        if scanner.tokens > limits.CORPUS_TOKENS:
            raise PastLimit(
                f"A corpus holds at most {limits.CORPUS_TOKENS:,} tokens. Add the text in several parts."
            )
        done = len(formats) + len(errors)
        progress("Reading the text", done + files[done].share_read(), len(files))

    for member in files:
        first = scanner.sentences
        try:
            name, passages = readers.read(member, column)
            scanner.scan(passages, advance)
            advance()
            if scanner.sentences == first:
                raise InputError(f"{member.name} holds no text.")
            formats.append(name)
        except PastLimit:
            raise
        except InputError as error:
            error.args = (str(error) if member.name in str(error) else f"{member.name}: {error}",)
            errors.append(error.with_traceback(None))
            spoiled.append(range(first, scanner.sentences))
    if not formats:
        raise errors[0] if errors else InputError("There is no file in that folder or archive.")
    scanner.finish()
    return formats, [str(error) for error in errors], spoiled


def open_text(folders: Sequence[Path], language: Language, known: Iterable[str] = ()) -> Text:
    """The corpora as one text. `known` lemmas attest base forms, and are never taken for forms of another word."""
    if not folders:
        raise InputError("There is no text to work from. Add a corpus first.")
    parts = [Stored(folder) for folder in folders]
    corpus = parts[0] if len(parts) == 1 else _joined(parts)
    forms = corpus.lines("forms")
    with np.load(_lemmatised(corpus, parts, language, set(known))) as kept:
        lemma_of, written, words = kept["lemma_of"], kept["lemmas"].tobytes(), kept["is_word"]
    return Text(
        tokens=corpus["tokens"],
        starts=corpus["starts"],
        forms=forms,
        tags=corpus["tags"],
        lemma_of=lemma_of,
        lemmas=written.decode().split("\n"),
        is_word=words,
        counts=np.bincount(lemma_of, corpus["counts"]).astype(np.int64),
        fingerprint=_digest(_identity(parts).encode(), lemma_of, written),
        sentence=corpus.sentence,
    )


def discard(folder: Path) -> None:
    """Remove a corpus's folder, and what any build of it left behind when it was cut off."""
    for path in [folder, *folder.parent.glob(f".{folder.name}-*")]:
        shutil.rmtree(path, ignore_errors=True)


def forget_joined(folder: Path) -> None:
    """Drop the copies of other corpora's text that `open_text` has kept in this one's folder."""
    shutil.rmtree(folder / JOINED, ignore_errors=True)


def _joined(parts: list[Stored]) -> Stored:
    home = parts[0].folder
    folder = home / JOINED / _identity(parts)
    if not folder.exists():
        with TemporaryDirectory(dir=home, prefix=".draft-") as scratch:
            draft = Path(scratch) / JOINED / folder.name
            draft.mkdir(parents=True)
            join(
                sorted(parts, key=lambda part: not part.facts["tagged"]), Stored(draft)
            )  # a tagged copy wins
            if not folder.exists():
                forget_joined(home)
                draft.parent.rename(folder.parent)
    return Stored(folder)


def _lemmatised(
    corpus: Stored, parts: list[Stored], language: Language, known: Collection[str]
) -> Path:
    """The file of the corpus's lemmas, made if it is not there. The parts' concordances then follow it."""
    rules = (
        VERSION,
        language.code,
        sorted(language.stop_words),
        language.replacements,
        language.variants,
    )
    path = (
        corpus.folder
        / f"lemmas-{_digest(ascii((rules, language.suffixes, sorted(known))).encode())}.npz"
    )
    if path.exists() and all(_indexed_by(part) == path.name for part in parts):
        return path
    forms, tagged = corpus.lines("forms"), corpus.lines("lemmas")
    words, lemmas = lemmatise(forms, tagged, corpus["counts"].tolist(), language, known)
    numbers = {lemma: number for number, lemma in enumerate(dict.fromkeys(lemmas))}
    for old in sorted(corpus.folder.glob("lemmas-*"), key=lambda file: -file.stat().st_mtime)[
        KEPT_LEMMATISATIONS:
    ]:
        old.unlink(missing_ok=True)
    with replacing(path) as stream:
        np.savez(
            stream,
            lemma_of=np.array([numbers[lemma] for lemma in lemmas], np.int32),
            lemmas=np.frombuffer("\n".join(numbers).encode(), np.uint8),
            is_word=np.array([is_word(lemma) for lemma in numbers]),
        )
    if parts == [corpus]:
        index.write_words(corpus, words, lemmas)
    else:
        found = {key: at for at, key in enumerate(zip(forms, tagged, strict=True))}
        for part in parts:
            own = [
                found.get(key, key[0])
                for key in zip(part.lines("forms"), part.lines("lemmas"), strict=True)
            ]
            pairs = [
                (words[at], lemmas[at]) if isinstance(at, int) else (language.normalise(at),) * 2
                for at in own
            ]
            index.write_words(part, *zip(*pairs, strict=True))
    for part in parts:
        (part.folder / "indexed-by").write_text(path.name)
    return path


def _indexed_by(part: Stored) -> str:
    path = part.folder / "indexed-by"
    return path.read_text() if path.exists() else ""


def _identity(parts: list[Stored]) -> str:
    return _digest(*(part.facts["fingerprint"].encode() for part in parts))


def _digest(*buffers: Any) -> str:
    digest = blake2b(digest_size=12)
    for buffer in buffers:
        digest.update(buffer)
    return digest.hexdigest()
