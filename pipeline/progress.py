from typing import Protocol


class Progress(Protocol):
    """Told how far a long operation has come. Cheap enough to call a few hundred times a second."""

    def __call__(self, stage: str, done: float = 0, total: float = 0) -> None:
        """`stage` is a translated phrase for a linguist.

        `done` and `total` count within it, and a total of 0 is unknown.
        """


def silent(stage: str, done: float = 0, total: float = 0) -> None:
    """The progress that nobody watches."""
