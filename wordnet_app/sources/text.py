"""A project's text: all of it for a run, a few lines for a card, and its coverage."""

import functools
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import QuerySet

from pipeline.languages import Language
from pipeline.text.hebrew import full_spellings
from wordnet_app.models import Corpus, Entry, Project
from wordnet_app.sources import corpora
from wordnet_app.sources.languages import language_of

if TYPE_CHECKING:
    from pipeline.text.concordance import Line, Search
    from pipeline.text.corpus import Text

OFTEN = 5  # uses, from which a word gets a vector


class LemmaCoverage(NamedTuple):
    """Of the wordnet's lemmas of one word."""

    lemmas: int
    found: float
    often: float


def folders_of(project: Project) -> list[Path]:
    return [corpus.folder for corpus in project.corpora.order_by("pk")]


def text_of(project: Project, words: Iterable[str] = ()) -> "Text":
    """All the corpora, lemmatised. `words` are a user's list: each stays a lemma of its own."""
    from pipeline.text import store

    folders, language = folders_of(project), language_of(project)
    for corpus in project.corpora.all():
        corpora.follow_language(corpus, language)
    listed = _single_words(words, language)
    known, attested, respelled = _known(project, language, listed)
    return store.open_text(folders, language, known, listed, attested, respelled)


def lines_of(project: Project, term: str, pos: str = "", count: int = 5) -> list["Line"]:
    """Varied lines with a lemma or phrase, in one query. Only those lines are read."""
    from pipeline.text import concordance, index

    folders = list(filter(index.has_words, folders_of(project)))
    return concordance.examples(folders, term, language_of(project), pos, count)


def search_corpora(searched: Sequence[Corpus], query: str) -> list["Search"]:
    """One search for each corpus. A sentence that several have is in the first one's only."""
    from pipeline.text import concordance

    if not searched:
        return []
    language = language_of(searched[0].project)
    searches = [concordance.Search(_indexed(corpus), query, language) for corpus in searched]
    concordance.leave_out_repeats(searches)
    return searches


def coverage_of(corpus: Corpus) -> LemmaCoverage | None:
    from pipeline.text import index, stored

    project = corpus.project
    hashes = _lemma_hashes(
        project, project.wordnet_id, _entries(project).count(), language_of(project)
    )
    if not len(hashes):
        return None
    counts = index.frequencies(stored.Stored(_indexed(corpus)), hashes)
    return LemmaCoverage(len(hashes), float((counts > 0).mean()), float((counts >= OFTEN).mean()))


def commonest_words(project: Project, count: int) -> list[str]:
    """Of the largest corpus, less the stop words. Those that the language lacks are among them."""
    from pipeline.text import building, stored

    if not (largest := project.corpora.order_by("-tokens").first()):
        return []
    language = language_of(project)
    corpus = stored.Stored(largest.folder)
    words = building.commonest_words(corpus, language, count + len(language.stop_words))
    return [word for word in words if language.normalise(word) not in language.stop_words][:count]


def _indexed(corpus: Corpus) -> Path:
    from pipeline.text import index

    if not index.has_words(corpus.folder):
        text_of(corpus.project)
    return corpus.folder


def _entries(project: Project) -> QuerySet[Any]:
    return Entry.objects.of(project.wordnet_id)


def _lemmas(project: Project, language: Language) -> set[str]:
    return _single_words(_entries(project).values_list("lemma", flat=True), language)


def _single_words(lemmas: Iterable[str], language: Language) -> set[str]:
    return {word for word in map(language.normalise, lemmas) if " " not in word}


@functools.lru_cache(maxsize=8)
def _lemma_hashes(
    project: Project, wordnet_id: int | None, entries: int, language: Language
) -> Any:
    from pipeline.text import index

    return index.hashes_of(_lemmas(project, language))


def _prune_cache(project: Project) -> None:
    """Vectors, pairs and models are of the text that they were made from, which has changed."""
    for path in project.cache_folder.glob("*.npz"):
        with suppress(OSError):  # on Windows, one that is being read goes next time
            path.unlink()


def _known(
    project: Project, language: Language, listed: set[str]
) -> tuple[set[str], set[str], dict[str, str]]:
    """The wordnet's lemmas when the text, the language or the import last changed, the words of
    the lists since then, and those lemmas' other spellings.

    If each accepted word counted at once it could shift a few lemmas, and every refresh would train
    new vectors.
    """
    from pipeline.text.stored import replacing

    path = project.cache_folder / "known-words.json"
    texts = list(project.corpora.order_by("pk").values_list("fingerprint", flat=True))
    basis = [project.wordnet_id, project.language, project.language_overrides, texts]
    kept = json.loads(path.read_bytes()) if path.exists() else {"basis": []}
    if kept["basis"] != basis or "listed" not in kept:
        if kept["basis"][-1:] != [texts]:
            _prune_cache(project)
        kept = {"basis": basis, "words": sorted(_lemmas(project, language)), "listed": None}
        lemmas = _entries(project).values_list("lemma", flat=True)
        kept["respelled"] = full_spellings(lemmas, language)
    attested = listed.union(kept["listed"] or ())
    if sorted(attested) != kept["listed"]:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(json.dumps(kept | {"listed": sorted(attested)}).encode())
    return set(kept["words"]), attested, kept.get("respelled", {})
