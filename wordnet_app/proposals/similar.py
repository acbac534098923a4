"""A project's words under CBOW and skip-gram, and the synsets that people make of them."""

import functools
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline.attach.cards import NEW
from pipeline.errors import InputError
from pipeline.languages import Language
from pipeline.progress import Progress
from pipeline.text.normalise import search_key
from wordnet_app.candidates.targets import senses_of
from wordnet_app.models import Candidate, Project
from wordnet_app.proposals.runs import settings_of
from wordnet_app.review import deciding
from wordnet_app.sources.languages import language_of
from wordnet_app.sources.text import text_of
from wordnet_app.wordnet.browsing.synsets import SynsetSummary, read_synsets

if TYPE_CHECKING:
    from pipeline.vectors.space import Space

MODELS = ("CBOW", "skip-gram")


def stop_words_dropped(project: Project) -> frozenset[str]:
    return language_of(project).stop_words if settings_of(project).drop_stop_words else frozenset()


def train(project: Project, progress: Progress) -> int:
    """Gives the number of words that got vectors."""
    from pipeline.vectors import space

    paths, text = _paths(project), text_of(project)
    for model, path in paths.items():
        trained = space.train(
            text, project.cache_folder, model != "CBOW", stop_words_dropped(project), progress
        )
        if not trained.lemmas:
            raise InputError(
                _("The text is too small for word vectors: it has %s tokens. Add more.")
                % f"{len(text.tokens):,}"
            )
        trained.save(path)
    for old in set(project.cache_folder.glob("similar-*.npz")) - set(paths.values()):
        old.unlink(missing_ok=True)
    return len(trained.lemmas)


def spaces_of(project: Project) -> dict[str, "Space"]:
    """By model; empty until they have been trained on the text as it is now."""
    paths = _paths(project)
    if not all(path.exists() for path in paths.values()):
        return {}
    return {model: _load(path, path.stat().st_mtime_ns) for model, path in paths.items()}


def look_up(typed: str, space: "Space", language: Language) -> str:
    """The word as the vectors have it: itself, or else its commonest base form."""
    word = language.normalise(typed)
    if word in space:
        return word
    return min(
        (base for base, _kinds in language.bases(word) if base in space),
        key=space.row.__getitem__,
        default=word,
    )


def synsets_with(project: Project, lemma: str) -> list[SynsetSummary]:
    return list(
        read_synsets(key for keys in senses_of(project, [lemma]).values() for key in keys).values()
    )


def make_synset(
    project: Project, user: User | None, lemmas: Sequence[str], pos: str, gloss: str
) -> deciding.Outcome:
    """As if the first word's card had had the others ticked, so that the queue and the history follow."""
    first, *others = dict.fromkeys(lemmas)
    candidates = project.candidates.filter(key=search_key(first), lemma=first, pos=pos, synset=None)
    candidate = candidates.first() or Candidate(
        project=project, lemma=first, key=search_key(first), pos=pos
    )
    places = [("synonym", NEW + other) for other in others] or [(deciding.TOP, "")]
    return deciding.decide(
        project,
        user,
        [deciding.Choice(candidate, deciding.ACCEPT, *place, gloss=gloss) for place in places],
    )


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


@functools.lru_cache(maxsize=4)
def _load(path: Path, modified: int) -> "Space":
    from pipeline.vectors.space import Space

    return Space.load(path)
