"""Where a synset's address leads, once an update has changed its id or a merge has ended it."""

import re
import threading
from functools import lru_cache
from typing import Any
from uuid import UUID

from wordnet_app.models import Project, Synset

ILI = re.compile(r"i\d+")


class Trail:
    """What the change log says of synsets' ids. A process reads each change once."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.last_change = 0
        self.keys: dict[str, int] = {}  # by an id that the synset has given up
        self.heirs: dict[int, int] = {}  # of merged synsets

    def follow(self, project: Project) -> None:
        with self.lock:
            log = project.changes.filter(pk__gt=self.last_change, edits_wordnet=True).order_by("pk")
            for change, action, steps in log.values_list("pk", "action", "steps").iterator(200):
                self._read(steps, is_merge=action == "synset:merge")
                self.last_change = change

    def _read(self, steps: list[list[Any]], is_merge: bool) -> None:
        words_went_to = {}
        last_altered = None
        for model, key, before, after in steps:
            if model == "sense" and before and after and "synset_id" in after:
                words_went_to[before["synset_id"]] = after["synset_id"]
            if model != "synset" or not before:
                continue
            if "uid" in before:
                self.keys[before["uid"]] = key
            if after:
                last_altered = key
                continue
            # Where both had the same words, none moves, but the heir is given the gloss.
            heir = words_went_to.get(key) or (last_altered if is_merge else None)
            self.heirs.pop(key, None)
            if heir and heir != key:
                self.heirs[key] = heir


@lru_cache(maxsize=16)
def _trail(project: UUID) -> Trail:
    return Trail()


def synset_at(project: Project, id: str) -> Synset | None:
    """The synset that has this id or ILI, else the one that had the id, or its heir."""
    synsets = Synset.objects.filter(wordnet=project.wordnet_id)
    if found := synsets.filter(uid=id).first():
        return found
    if ILI.fullmatch(id):  # its own, or else its concept's, which takes a scan
        found = synsets.exclude(ili="").filter(ili=id).first()
        return found or synsets.filter(concept__ili=id).first()
    trail = _trail(project.key)
    trail.follow(project)
    key, tried = trail.keys.get(id), set()
    while key and key not in tried:
        if found := synsets.filter(pk=key).first():
            return found
        tried.add(key)
        key = trail.heirs.get(key)
    return None
