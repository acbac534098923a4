"""A file that can be read in several ways is never guessed at: its owner is asked."""

from collections.abc import Mapping

from pipeline.errors import InputError
from pipeline.messages import gettext as _

SAMPLE_CHARACTERS = 70


class Ambiguity(InputError):
    """`option` is the command's option, and the job's parameter, that takes the answer.
    `choices` has each answer with a sample of what it would give, the likeliest first."""

    def __init__(self, problem: str, option: str, choices: Mapping[str, str]) -> None:
        self.problem, self.option = problem, option
        self.choices = {answer: _short(sample) for answer, sample in choices.items()}
        listed = "; ".join(
            f"{answer} (“{sample}”)" if sample else answer
            for answer, sample in self.choices.items()
        )
        if option == "encoding":
            remedy = _("Save it as UTF-8, or choose with --encoding: %(choices)s.", choices=listed)
        else:
            remedy = _("Choose with --%(option)s: %(choices)s.", option=option, choices=listed)
        super().__init__(f"{problem} {remedy}")


def _short(sample: str) -> str:
    printable = "".join(filter(str.isprintable, " ".join(sample[:1000].split())))
    if len(printable) > SAMPLE_CHARACTERS:
        return printable[:SAMPLE_CHARACTERS] + "…"
    return printable
