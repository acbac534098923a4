"""Tables of two words a row: rated pairs, and hyponyms with their hypernyms."""

import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from pipeline import limits
from pipeline.errors import InputError
from pipeline.files.decoding import clean
from pipeline.files.tables import Row, read_table
from pipeline.messages import gettext as _


class RatedPair(NamedTuple):
    first: str
    second: str
    rating: float


def read_rated_pairs(path: Path) -> list[RatedPair]:
    aliases = dict.fromkeys(["rating", "score", "human (mean)", "simlex999"], "similarity")
    rows = _rows(path, ["word1", "word2", "similarity"], aliases=aliases)
    return [RatedPair(row["word1"], row["word2"], _rating(row)) for row in rows]


def read_gold_pairs(path: Path) -> list[tuple[str, str]]:
    return list(
        dict.fromkeys(
            (row["hyponym"], row["hypernym"]) for row in _rows(path, ["hyponym", "hypernym"])
        )
    )


def _rows(
    path: Path,
    required: list[str],
    aliases: Mapping[str, str] = {},
) -> Iterator[Row]:
    row = None
    for row in read_table(path, required, aliases=aliases, in_order=True):
        for column in required:
            row[column] = " ".join(clean(row[column]).replace("\n", "; ").split())
            if not row[column]:
                raise InputError(
                    _(
                        "%(place)s has no %(column)s. Fill it in, or delete the row.",
                        place=row.place,
                        column=column,
                    )
                )
            if len(row[column]) > limits.LEMMA_CHARACTERS:
                raise InputError(
                    _(
                        "%(place)s: the %(column)s has over %(most)s characters.",
                        place=row.place,
                        column=column,
                        most=limits.LEMMA_CHARACTERS,
                    )
                )
        yield row
    if row is None:
        raise InputError(_("%(file)s has a header but no rows.", file=path.name))


def _rating(row: Row) -> float:
    try:
        if math.isfinite(rating := float(row["similarity"].replace(",", "."))):
            return rating
    except ValueError:
        pass
    raise InputError(
        _(
            '%(place)s: the similarity "%(similarity)s" is not a number.',
            place=row.place,
            similarity=row["similarity"][:40],
        )
    )
