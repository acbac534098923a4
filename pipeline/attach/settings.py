"""What a user may choose about a run."""

from dataclasses import dataclass
from typing import Literal

from pipeline.errors import InputError
from pipeline.messages import gettext as _

METHODS = ("ranker", "paper")
ARCHITECTURES = ("auto", "skipgram", "cbow")
RANGES = {
    "k": (1, 100),
    "m": (0, 1),
    "d": (0, 1),
    "min_frequency": (1, 1_000_000),
    "cutoff": (0, 100),
    "seed": (0, 2**31),
    "max_words": (1, 1_000_000),
}


@dataclass(frozen=True)
class Settings:
    method: Literal["ranker", "paper"] = "ranker"
    k: int = 6  # the paper's number of neighbours,
    m: float = 0.5  # their least cosine,
    d: float = 0.05  # and the share of a vote that passes up each further link
    architecture: Literal["auto", "skipgram", "cbow"] = (
        "auto"  # skip-gram for the paper's method, else CBOW
    )
    min_frequency: int = 5
    cutoff: float = 0.0  # places that score less are left out
    drop_stop_words: bool = False  # before word2vec is trained
    seed: int = 1
    max_words: int = 2000  # offered when no list is given; as many synsets with no hypernym again

    def __post_init__(self) -> None:
        for name, choices in (("method", METHODS), ("architecture", ARCHITECTURES)):
            if getattr(self, name) not in choices:
                raise InputError(
                    _(
                        "The %(name)s must be one of: %(names)s.",
                        name=name,
                        names=", ".join(choices),
                    )
                )
        for name, (least, most) in RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(
                    _(
                        "The setting %(name)s must be between %(least)s and %(most)s.",
                        name=name,
                        least=f"{least:,}",
                        most=f"{most:,}",
                    )
                )
        if self.method == "ranker" and self.cutoff > 1:
            raise InputError(
                _("The ranker's scores are probabilities, so its cut-off must be between 0 and 1.")
            )
