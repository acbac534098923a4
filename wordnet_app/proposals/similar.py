"""A project's words under CBOW and skip-gram, and the synsets that people make of them."""

import functools
import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import orjson
from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.files.drafts import renamed_into
from pipeline.languages import Language
from pipeline.progress import Progress
from pipeline.text.normalise import normalise
from wordnet_app.candidates.targets import synsets_of_words
from wordnet_app.history.changes import Editor, changing
from wordnet_app.models import Project, Synset
from wordnet_app.proposals.runs import settings_of
from wordnet_app.sources.languages import language_of
from wordnet_app.sources.text import text_of
from wordnet_app.wordnet import editing
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets

if TYPE_CHECKING:
    from pipeline.text.corpus import Text
    from pipeline.vectors.space import Space

MODELS = ("CBOW", "skip-gram")
NEW_SYNSET = 0  # no row has this key


@dataclass
class Forms:
    lemmas: dict[str, str]  # by normalised form
    spellings: dict[str, str]  # by lemma


def stop_words_dropped(project: Project) -> frozenset[str]:
    return language_of(project).stop_words if settings_of(project).drop_stop_words else frozenset()


def train(project: Project, progress: Progress) -> int:
    """Gives the number of words that got vectors. CBOW's are a run's, with the default settings."""
    from pipeline.vectors import space

    paths, text, seed = _paths(project), text_of(project), settings_of(project).seed
    stop_words = stop_words_dropped(project)
    for model, path in paths.items():
        skipgram = model != "CBOW"
        trained = space.train(text, project.cache_folder, skipgram, stop_words, progress, seed)
        if not trained.lemmas:
            message = _("The text is too small for word vectors: it has %s tokens. Add more.")
            raise InputError(message % f"{len(text.tokens):,}")
        trained.save(path)
    _save_forms(project, text, trained)
    current = {*paths.values(), _forms_path(project)}
    for old in set(project.cache_folder.glob("similar-*")) - current:
        old.unlink(missing_ok=True)
    return len(trained.lemmas)


def _save_forms(project: Project, text: "Text", space: "Space") -> None:
    """The inflected forms of the words that have vectors, and those words' spellings."""
    language, lemmas = language_of(project), {}
    for form, number in zip(text.forms, text.lemma_of.tolist(), strict=True):
        if text.lemmas[number] in space:
            lemmas[language.normalise(form)] = text.lemmas[number]
    spellings = {lemma: text.spelling(lemma) for lemma in space.lemmas}
    with renamed_into(_forms_path(project)) as draft:
        draft.write_bytes(orjson.dumps(Forms(lemmas, spellings)))


def spaces_of(project: Project) -> dict[str, "Space"]:
    """By model; empty until they have been trained on the text as it is now."""
    paths = _paths(project)
    if not all(path.exists() for path in [*paths.values(), _forms_path(project)]):
        return {}
    return {model: _load(path, path.stat().st_mtime_ns) for model, path in paths.items()}


def forms_of(project: Project) -> Forms:
    """Once there are spaces."""
    path = _forms_path(project)
    return _load_forms(path, path.stat().st_mtime_ns)


def look_up(typed: str, space: "Space", forms: Forms, language: Language) -> str:
    """The word as the vectors have it: itself, or else the lemma that it is a form of."""
    word = language.normalise(typed)
    if word in space:
        return word
    if lemma := forms.lemmas.get(word):
        return lemma
    bases = [base for base, _kinds in language.bases(word) if base in space]
    return min(bases, key=space.row.__getitem__, default=word)


def synsets_with(project: Project, lemmas: Sequence[str], pos: str = "") -> list[SynsetSummary]:
    """Those that have any of these words."""
    senses = synsets_of_words(project, lemmas)
    keys = [
        key
        for lemma in lemmas
        for word_class in pos or "nvar"
        for key in senses.get((normalise(lemma), word_class), ())
    ]
    return list(read_synsets(keys).values())


class WhichSynset(InputError):
    """Some of the words are in the wordnet already, perhaps in this sense."""

    def __init__(self, synsets: list[SynsetSummary]) -> None:
        super().__init__(_("The wordnet has some of these words. Is this one of their senses?"))
        self.synsets = synsets


def make_synset(
    project: Project,
    user: User | None,
    lemmas: Sequence[str],
    pos: str,
    gloss: str,
    into: int | None = None,
) -> str:
    """Says what was done. `into` is a synset that has one of the words, or NEW_SYNSET."""
    with changing(project, user, "synset:create") as editor:
        holding = {synset.pk: synset for synset in synsets_with(project, lemmas, pos)}
        wanted = set(map(normalise, lemmas))
        whole = [key for key, one in holding.items() if wanted <= set(map(normalise, one.lemmas))]
        if into is None and whole and not gloss:
            into = whole[0]
        if holding and into != NEW_SYNSET and into not in holding:
            raise WhichSynset(list(holding.values()))
        if into in holding:
            done = _join(editor, holding[into], lemmas, gloss)
        else:
            editing.new_synset(editor, lemmas, pos, gloss)
            done = _("These are now a synset: %s.") % ", ".join(lemmas)
        editor.describe(done.removesuffix("."), *lemmas)
    return done


def _join(editor: Editor, summary: SynsetSummary, lemmas: Sequence[str], gloss: str) -> str:
    synset = Synset.objects.get(pk=summary.pk)
    members = set(map(normalise, summary.lemmas))
    added = [lemma for lemma in lemmas if normalise(lemma) not in members]
    for lemma in added:
        editing.add_sense(editor, synset, lemma)
    if gloss and all(gloss != other["text"] for other in synset.definitions):
        editor.update(synset, definitions=[*synset.definitions, {"text": gloss}])
        added.append(_("the gloss"))
    if not added:
        return _("The wordnet has that already.")
    names = {"synset": summary.label, "added": ", ".join(added)}
    return _("Added to “%(synset)s”: %(added)s.") % names


def _paths(project: Project) -> dict[str, Path]:
    corpora = sorted(project.corpora.values_list("fingerprint", flat=True))
    basis = [
        corpora,
        project.wordnet_id,
        project.language,
        project.language_overrides,
        bool(stop_words_dropped(project)),
    ]
    digest = hashlib.sha256(json.dumps(basis, sort_keys=True).encode()).hexdigest()[:20]
    return {model: project.cache_folder / f"similar-{model}-{digest}.npz" for model in MODELS}


def _forms_path(project: Project) -> Path:
    return _paths(project)["CBOW"].with_suffix(".json")


@functools.lru_cache(maxsize=2)
def _load_forms(path: Path, modified: int) -> Forms:
    return Forms(**orjson.loads(path.read_bytes()))


@functools.lru_cache(maxsize=4)
def _load(path: Path, modified: int) -> "Space":
    from pipeline.vectors.space import Space

    return Space.load(path)
