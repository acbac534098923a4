"""Making and dropping millions of small objects."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def bulk_allocation() -> Iterator[None]:
    """Records form no cycles, and searching a million of them for some doubles the time it takes to
    make them.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.freeze()
            gc.unfreeze()  # they now count as old, so the next collection passes them over
            gc.enable()


def free_later(large: object) -> None:
    """For a process that is about to end, and need then not free it at all."""
    cycle = [large]  # only a collection frees a cycle
    cycle.append(cycle)
