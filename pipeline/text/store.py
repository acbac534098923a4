"""Each corpus is tokenised into a folder of its own. A project's folders open as one text."""

import gc
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pipeline.errors import InputError
from pipeline.files.folders import OPEN_FILES_ARE_LOCKED, move, remove_folder, scratch_folder
from pipeline.languages import Language
from pipeline.messages import gettext as _
from pipeline.text import index
from pipeline.text.building import build
from pipeline.text.corpus import Text
from pipeline.text.joining import join
from pipeline.text.lemmas import KnownWords, lemmatise
from pipeline.text.spelling import Spellings
from pipeline.text.stored import Stored, digest, replacing

__all__ = ["build", "discard", "forget_joined", "open_text"]

VERSION = 4  # of the way lemmas are chosen: raise it, and what was kept is derived again
JOINED = "joined"
KEPT_LEMMATISATIONS = 3


def open_text(
    folders: Sequence[Path],
    language: Language,
    known: Iterable[str] = (),
    listed: Iterable[str] = (),
    attested: Iterable[str] = (),
    respelled: Mapping[str, str] | None = None,
) -> Text:
    """The corpora as one text. The keys of words from outside it are as in `KnownWords`."""
    if not folders:
        raise InputError(_("There is no text to work from. Add a corpus first."))
    parts = [Stored(folder) for folder in folders]
    corpus = parts[0] if len(parts) == 1 else _joined(parts)
    words = KnownWords(frozenset(known), frozenset(listed), frozenset(attested), respelled or {})
    with np.load(_lemmatised(corpus, parts, language, words)) as kept:
        lemma_of, lemmas, is_word = kept["lemma_of"], kept["lemmas"].tobytes(), kept["is_word"]
        spellings = json.loads(kept["spellings"].tobytes())
    gc.collect(0)  # simplemma's dictionary is in a cycle, and a run turns collection off
    # The web server keeps a Text for long, and Windows removes no file that is mapped.
    corpus = Stored(corpus.folder, in_memory=OPEN_FILES_ARE_LOCKED)
    return Text(
        tokens=corpus["tokens"],
        starts=corpus["starts"],
        forms=corpus.lines("forms"),
        tags=corpus["tags"],
        lemma_of=lemma_of,
        lemmas=lemmas.decode().split("\n"),
        is_word=is_word,
        counts=np.bincount(lemma_of, corpus["counts"]).astype(np.int64),
        fingerprint=digest(_identity(parts).encode(), lemma_of, lemmas),
        sentence=corpus.sentence,
        spelling=Spellings(language, spellings),
    )


def discard(folder: Path) -> None:
    """Remove a corpus's folder, and what any build of it left behind when it was cut off."""
    for path in [folder, *folder.parent.glob(f".{folder.name}-*")]:
        remove_folder(path)


def forget_joined(folder: Path) -> None:
    """Drop the copies of other corpora's text that `open_text` has kept in this one's folder."""
    remove_folder(folder / JOINED)


def _joined(parts: list[Stored]) -> Stored:
    home = parts[0].folder
    folder = home / JOINED / _identity(parts)
    if not folder.exists():
        with scratch_folder(home, ".draft-") as scratch:
            draft = scratch / folder.name
            draft.mkdir()
            tagged_first = sorted(parts, key=lambda part: not part.facts["tagged"])
            join(tagged_first, Stored(draft))
            if not folder.exists():
                forget_joined(home)
                folder.parent.mkdir(exist_ok=True)
                move(draft, folder)
    return Stored(folder)


def _lemmatised(corpus: Stored, parts: list[Stored], language: Language, known: KnownWords) -> Path:
    """The file of the corpus's lemmas, made if need be. The parts' concordances then follow it."""
    rules = replace(language, stop_words=frozenset(), abbreviations=frozenset())
    wordnet = known.wordnet.union(map(">".join, known.respelled.items()))
    word_sets = language.stop_words, wordnet, known.listed, known.attested
    inputs = ascii((VERSION, rules, [sorted(words) for words in word_sets]))
    path = corpus.folder / f"lemmas-{digest(inputs.encode())}.npz"
    if path.exists() and all(_indexed_by(part) == path.name for part in parts):
        return path

    forms, tagged = corpus.lines("forms"), corpus.lines("lemmas")
    counts, inside = corpus["counts"].tolist(), _uses_inside(corpus, forms).tolist()
    found = lemmatise(forms, tagged, counts, inside, language, known)
    numbers = {lemma: number for number, lemma in enumerate(dict.fromkeys(found.lemmas))}
    newest_first = sorted(corpus.folder.glob("lemmas-*"), key=lambda file: -file.stat().st_mtime)
    for old in newest_first[KEPT_LEMMATISATIONS:]:
        with suppress(OSError):  # on Windows, one that is being read goes next time
            old.unlink()
    with replacing(path) as stream:
        np.savez(
            stream,
            lemma_of=np.array([numbers[lemma] for lemma in found.lemmas], np.int32),
            lemmas=np.frombuffer("\n".join(numbers).encode(), np.uint8),
            is_word=np.array([language.is_word(lemma) for lemma in numbers]),
            spellings=np.frombuffer(json.dumps(found.spellings).encode(), np.uint8),
        )

    if parts == [corpus]:
        index.write_words(corpus, found.keys, found.lemmas, found.unlisted)
    else:
        readings = zip(found.keys, found.lemmas, found.unlisted, strict=True)
        by_type = dict(zip(zip(forms, tagged, strict=True), readings, strict=True))
        for part in parts:
            types = zip(part.lines("forms"), part.lines("lemmas"), strict=True)
            # A type is missing where a tagged copy of its sentences counted instead.
            own = [by_type.get(type_) or (language.normalise(type_[0]),) * 3 for type_ in types]
            index.write_words(part, *zip(*own, strict=True))
    for part in parts:
        (part.folder / "indexed-by").write_text(path.name)
    return path


def _uses_inside(corpus: Stored, forms: list[str]) -> NDArray[np.int64]:
    """Each type's uses, less those as the first word of a sentence, which a sign may precede."""
    tokens, starts = corpus["tokens"], corpus["starts"]
    is_sign = np.array([not any(map(str.isalpha, form[:2])) for form in forms])
    first_words = np.minimum(starts[:-1] + is_sign[tokens[starts[:-1]]], starts[1:] - 1)
    return corpus["counts"] - np.bincount(tokens[first_words], minlength=len(forms))


def _indexed_by(part: Stored) -> str:
    path = part.folder / "indexed-by"
    return path.read_text() if path.exists() else ""


def _identity(parts: list[Stored]) -> str:
    return digest(*(part.facts["fingerprint"].encode() for part in parts))
