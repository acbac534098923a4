"""An archive's keys into this database's.

Every key comes out as one that was reserved for this restore, even a key of nothing. So no row, and
no step of the history, can point into another project, whatever the archive says.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise
from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from wordnet_app.db.sequences import reserve
from wordnet_app.exchange.archives.reading import Archive
from wordnet_app.exchange.archives.tables import Table, name_of, tables
from wordnet_app.models import Project, Wordnet
from wordnet_app.models.lexicon import NUMBER_BITS, Row

Renumber = Callable[[int], int | None]
AUTHOR = " (restored)"  # no account can be given a name with a space


class Numbering:
    """One table's keys, kept in their order."""

    def __init__(self, table: Table, keys: Iterable[int]) -> None:
        self.table, self.old = table, array("q", keys)
        if any(first >= second for first, second in pairwise(self.old)):
            raise ValueError(_("keys are out of order"))
        self.new = reserve(table, len(self.old))
        self.gone: dict[int, int] = {}  # the history speaks of rows that are no more
        self.spare = array("q")

    def held(self, key: int) -> int | None:
        at = bisect_left(self.old, key)
        return self.new[at] if at < len(self.old) and self.old[at] == key else None

    def __call__(self, key: int) -> int:
        if new := self.held(key) or self.gone.get(key):
            return new
        self.spare = self.spare or reserve(self.table, len(self.gone) + 1)
        return self.gone.setdefault(key, self.spare.pop())


class Keys:
    def __init__(self, archive: Archive, project: Project, restorer: User | None) -> None:
        self.project, self.restorer, self.names = project, restorer, archive.manifest["people"]
        self.author = cache(self._author)
        self.numberings = {
            table: Numbering(table, archive.keys(name_of(table)) if table in archive.tables else ())
            for table in tables()
            if not issubclass(table, Row)
        }

    def of(self, table: Any, held: bool = False) -> Renumber:
        """With `held`, a key that belongs to nothing in the archive gives None."""
        if table is Project:
            return lambda key: self.project.pk
        if table is User:
            return self.author
        if issubclass(table, Row):
            wordnet = cache(self.of(Wordnet, held))
            return lambda key: (
                (new := wordnet(key >> NUMBER_BITS))
                and (new << NUMBER_BITS) + key % (1 << NUMBER_BITS)
            )
        if table in self.numberings:
            return self.numberings[table].held if held else self.numberings[table]
        return lambda key: None

    def _author(self, key: int) -> int | None:
        """A name in an archive is only a claim, so it matches no account but the restorer's."""
        if (name := self.names.get(str(key))) is None:
            return None
        name = "".join(filter(str.isprintable, name.removesuffix(AUTHOR)))
        if self.restorer and name == self.restorer.username:
            return self.restorer.pk
        return User.objects.get_or_create(
            username=name[:130] + AUTHOR, is_active=False, password="!"
        )[0].pk
