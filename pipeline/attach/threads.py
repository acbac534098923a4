"""Work side by side. numpy, scipy and gensim do theirs without Python's lock, so threads can share every array."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from pipeline.progress import Progress

Task = TypeVar("Task")
Result = TypeVar("Result")
CORES = os.cpu_count() or 1
THREADS = min(CORES, 2)  # each holds a fold's tables, so more would cost memory


def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], stage: str, progress: Progress
) -> Iterator[Result]:
    """The results in order. `progress` is only ever called from the caller's thread."""
    with ThreadPoolExecutor(THREADS) as pool:
        running: deque[Future[Result]] = deque(pool.submit(work, task) for task in tasks[:THREADS])
        for done in range(len(tasks)):
            progress(stage, done, len(tasks))
            running.extend(pool.submit(work, task) for task in tasks[done + THREADS : done + THREADS + 1])
            yield running.popleft().result()
