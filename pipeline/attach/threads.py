"""Work side by side. numpy, scipy and gensim release Python's lock, so threads will do."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from threadpoolctl import threadpool_limits

from pipeline.progress import Progress

Task = TypeVar("Task")
Result = TypeVar("Result")
CORES = os.cpu_count() or 1
THREADS = min(CORES, 2)  # each holds a fold's tables, so more would cost memory


@contextmanager
def sharing_cores() -> Iterator[None]:
    """The cores are shared out by threads, which BLAS would only crowd."""
    with threadpool_limits(1):
        yield


def in_background(work: Callable[[], Result]) -> Future[Result]:
    """Unlike a pool's, this thread does not keep a cancelled run alive."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], stage: str, progress: Progress
) -> Iterator[Result]:
    """The results in order. `progress` is only ever called from the caller's thread."""
    with ThreadPoolExecutor(THREADS) as pool:
        running: deque[Future[Result]] = deque(pool.submit(work, task) for task in tasks[:THREADS])
        for done in range(len(tasks)):
            progress(stage, done, len(tasks))
            running.extend(
                pool.submit(work, task) for task in tasks[done + THREADS : done + THREADS + 1]
            )
            yield running.popleft().result()
