"""Reading a large wordnet takes seconds, so the server keeps the models of projects in use."""

import logging
import threading
import time
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import connections

from pipeline.allocation import bulk_allocation
from wordnet_app.models import Project
from wordnet_app.proposals import kept, runs

if TYPE_CHECKING:
    from pipeline.proposing.models import Models

IDLE_SECONDS = 30 * 60  # after which a project's memory is given back
# A wordnet of this many synsets, with its pivot, is not read again after every edit. What was read
# serves meanwhile, and lacks only the synsets of the last few minutes.
LARGE, REREAD_SECONDS = 10_000, 5 * 60

logger = logging.getLogger(__name__)


def _basis(project: Project) -> tuple[int | None, ...]:
    """While this stands, only edits and decisions can have changed."""
    return project.run_id, project.wordnet_id, project.pivot_id


@dataclass
class Loaded:
    models: "Models"
    basis: tuple[int | None, ...]
    revision: int
    made: float = field(default_factory=time.monotonic)
    is_complete: bool = False  # else only nouns are ready

    @property
    def is_large(self) -> bool:
        inputs = self.models.inputs
        pivot = inputs.translating.pivot.synsets if inputs.translating else ()
        return len(inputs.graph.synsets) + len(pivot) >= LARGE

    def is_fresh(self, project: Project) -> bool:
        is_recent = self.is_large and time.monotonic() - self.made < REREAD_SECONDS
        return self.basis == _basis(project) and (is_recent or self.revision == project.revision)


class Memory:
    """One project's models."""

    def __init__(self) -> None:
        self.loaded: Loaded | None = None
        self.used = time.monotonic()
        self.loading, self.in_use = threading.Lock(), threading.Lock()
        self.preparing: threading.Thread | None = None

    def serves(self, project: Project) -> bool:
        return bool(self.loaded and self.loaded.basis == _basis(project))

    def models(self, project: Project) -> "Models":
        loaded = self.loaded
        if not loaded or loaded.basis != _basis(project) or not loaded.is_large:
            return self._load(project).models
        if not loaded.is_fresh(project):
            self.prepare(project)
        return loaded.models

    def prepare(self, project: Project, delay: float = 0) -> None:
        """In the background, all that any word would wait for."""
        if not (self.preparing and self.preparing.is_alive()):
            self.preparing = threading.Timer(delay, self._complete, [project])
            self.preparing.daemon = True
            self.preparing.start()

    def _complete(self, project: Project) -> None:
        from pipeline.proposing.run import warm_up_ranker

        try:
            loaded = self._load(project)
            if not loaded.is_complete:
                if encoder := loaded.models.inputs.encoder:
                    encoder.load()
                for pos in "var":
                    with self.in_use:
                        warm_up_ranker(loaded.models, pos)
                loaded.is_complete = True
        except Exception:  # a word will meet the same error, and show it
            logger.info("The models of %s could not be loaded.", project.slug, exc_info=True)
        finally:
            connections.close_all()

    def _load(self, project: Project) -> Loaded:
        """Unless what is there will do."""
        from pipeline.proposing.run import warm_up

        with self.loading:
            if self.loaded and self.loaded.is_fresh(project):
                return self.loaded
            if not self.serves(project):
                self.loaded = None  # so that the old and the new are not both in memory
            with bulk_allocation():
                models = self._read(project)
                warm_up(models)
            self.loaded = Loaded(models, _basis(project), project.revision)
            return self.loaded

    def _read(self, project: Project) -> "Models":
        from pipeline.proposing.models import Models
        from wordnet_app.proposals.proposing import after_edits, inputs_of

        if self.loaded:
            earlier = self.loaded.models
            return earlier.for_inputs(after_edits(earlier.inputs, project))
        assert project.run
        of_the_run = runs.settings_of(project, **project.run.settings)
        inputs = inputs_of(project, of_the_run, kept.listed_words(project))
        # What is decided is the database's to say, word by word.
        return Models(replace(inputs, leave_out=(), junk=()), may_train=False)


class Memories:
    """Those of at most `PROJECTS_IN_MEMORY` projects, each until it has been idle for a while."""

    def __init__(self) -> None:
        self.kept: dict[object, Memory] = {}
        self.lock = threading.Lock()

    def find(self, project: Project) -> Memory | None:
        """This counts as a use."""
        if memory := self.kept.get(project.key):
            memory.used = time.monotonic()
        return memory

    def has_room(self) -> bool:
        return len(self.kept) < settings.PROJECTS_IN_MEMORY

    def of(self, project: Project) -> Memory:
        """If need be, in place of the one that has been idle for longest."""
        with self.lock:
            if memory := self.find(project):
                return memory
            if self.kept and not self.has_room():
                del self.kept[min(self.kept, key=lambda key: self.kept[key].used)]
            memory = Memory()
            if self.has_room():
                self.kept[project.key] = memory
                self._expire_in(IDLE_SECONDS, project.key)
            return memory

    def _expire_in(self, seconds: float, key: object) -> None:
        timer = threading.Timer(seconds, self.expire, [key])
        timer.daemon = True
        timer.start()

    def expire(self, key: object) -> None:
        with self.lock:
            if not (memory := self.kept.get(key)):
                return
            if (left := memory.used + IDLE_SECONDS - time.monotonic()) > 0:
                self._expire_in(left, key)
                return
            del self.kept[key]
        if not self.kept and memory.loaded and memory.loaded.models.inputs.encoder:
            memory.loaded.models.inputs.encoder.unload()


memories = Memories()
