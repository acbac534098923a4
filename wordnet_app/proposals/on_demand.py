"""Places for a word that someone has just typed, from the models that the last run kept.

Reading a large wordnet takes seconds, so the server keeps it in memory between words.
"""

import logging
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from django.db import connections
from django.utils.translation import gettext as _

from pipeline.attach.cards import Word
from pipeline.errors import InputError
from wordnet_app.candidates.storing import candidates_for
from wordnet_app.models import Candidate, Project
from wordnet_app.proposals import publishing, runs

if TYPE_CHECKING:
    from pipeline.proposing.models import Models

MOST_WORDS = 20  # at a time; a longer list takes a run
PROJECTS_KEPT = 2
IDLE_SECONDS = 30 * 60  # after which a project's memory is given back
# A wordnet of this many synsets, with its pivot, is not read again after every edit. What was read
# serves meanwhile, and lacks only the synsets of the last few minutes.
LARGE, REREAD_SECONDS = 10_000, 5 * 60

logger = logging.getLogger(__name__)


@dataclass
class Loaded:
    models: "Models"
    run: int | None
    revision: int
    made: float = field(default_factory=time.monotonic)

    @property
    def is_large(self) -> bool:
        inputs = self.models.inputs
        pivot = inputs.translating.pivot.synsets if inputs.translating else ()
        return len(inputs.graph.synsets) + len(pivot) >= LARGE


class Memory:
    """One project's models."""

    def __init__(self) -> None:
        self.loaded: Loaded | None = None
        self.loading, self.in_use = threading.Lock(), threading.Lock()
        self.timer: threading.Timer | None = None

    def models(self, project: Project) -> "Models":
        loaded = self.loaded
        if not loaded or loaded.run != project.run_id or not loaded.is_large:
            loaded = self.load(project)
        elif loaded.revision != project.revision:
            prepare(project)
        self._keep_for_a_while()
        return loaded.models

    def load(self, project: Project) -> Loaded:
        """Unless what is there will do."""
        from pipeline.proposing.models import Models
        from pipeline.proposing.run import warm_up
        from wordnet_app.proposals.proposing import inputs_of

        with self.loading:
            loaded = self.loaded
            if loaded and loaded.run == project.run_id:
                is_recent = loaded.is_large and time.monotonic() - loaded.made < REREAD_SECONDS
                if is_recent or loaded.revision == project.revision:
                    return loaded
            assert project.run
            inputs = inputs_of(project, runs.settings_of(project, **project.run.settings))
            # What is decided is the database's to say, word by word.
            models = Models(replace(inputs, leave_out=(), junk=()), may_train=False)
            warm_up(models)
            self.loaded = Loaded(models, project.run_id, project.revision)
            self._keep_for_a_while()
            return self.loaded

    def _keep_for_a_while(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = threading.Timer(IDLE_SECONDS, setattr, [self, "loaded", None])
        self.timer.daemon = True
        self.timer.start()


@lru_cache(maxsize=PROJECTS_KEPT)
def _memory_of(project_key: object) -> Memory:
    return Memory()


def is_possible(project: Project) -> bool:
    """Only a run may train, so there must be one, made from the sources as they are now."""
    return bool(project.run_id) and not runs.out_of_date(project)


def prepare(project: Project) -> None:
    """Start to load the models, since someone is about to type a word."""
    memory = _memory_of(project.key)

    def load() -> None:
        try:
            memory.load(project)
        except Exception:  # the word itself will meet the same error, and show it
            logger.info("The models of %s could not be loaded.", project.slug, exc_info=True)
        finally:
            connections.close_all()

    if is_possible(project) and not memory.loading.locked():
        threading.Thread(target=load, daemon=True).start()


def place(project: Project, words: Sequence[Word]) -> tuple[list[Candidate], list[Word]]:
    """The words' cards, now in the queue, and the words that the wordnet has already.

    A word has several cards if the dictionary has several senses of it.
    """
    from pipeline.proposing.run import run

    if not is_possible(project):
        raise InputError(
            _("There is no run of the present sources to go by. Make proposals first.")
        )
    assert project.run
    memory = _memory_of(project.key)
    models = memory.models(project)
    with memory.in_use:
        found = run(models, words)
    return publishing.add(project.run, found.cards), found.known


def card_for(project: Project, word: Word) -> Candidate:
    """A typed word's first card: with places if it can have them, and else to be placed by hand."""
    draft = Candidate(lemma=word.lemma, pos=word.pos, gloss=word.gloss)
    cards = place(project, [word])[0] if is_possible(project) else []
    still_open = [card for card in cards if card.state in Candidate.OPEN]
    return (still_open or cards or candidates_for(project, [draft]))[0]
