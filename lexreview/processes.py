"""Child processes that never outlive their parent, even one that was killed."""

import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.process import BaseProcess

import django
from django.utils.module_loading import import_string

# A thread that comes back from numpy or the database waits for the interpreter, by default 5 ms.
SWITCH_SECONDS = 0.0002
M_ARENA_MAX = -8  # from glibc's malloc.h


def prepare_for_threads() -> None:
    """For a process that does a job, where such threads work beside the main one."""
    sys.setswitchinterval(SWITCH_SECONDS)
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # With a heap for each thread, none reuses what another frees: a fifth of a run's memory.
        mallopt(M_ARENA_MAX, 1)


def give_way() -> None:
    """Lower this process's priority."""
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(
            this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS
        )
    else:
        os.nice(10)


def spawn(
    function: str, *args: object, last_words: str = "", environment: dict[str, str] | None = None
) -> BaseProcess:
    """Call a function, given by its dotted path, in a new process.

    `last_words` is called if the parent goes first. `environment` is added before Django starts.
    """
    process = multiprocessing.get_context("spawn").Process(
        target=_main, args=(function, last_words, environment or {}, args)
    )
    process.start()
    return process


def end(process: BaseProcess) -> None:
    """Stop the process at once, with any that it started."""
    if sys.platform != "win32" and process.pid:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.join()


def _main(
    function: str, last_words: str, environment: dict[str, str], args: tuple[object, ...]
) -> None:
    # Ctrl-C reaches every process of a console, and is for the parent alone to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()  # a group of its own, so that `end` reaches grandchildren
    os.environ.update(environment)
    django.setup()
    threading.Thread(target=_follow_parent, args=(last_words, args), daemon=True).start()
    import_string(function)(*args)


def _follow_parent(last_words: str, args: tuple[object, ...]) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    try:
        if last_words:
            import_string(last_words)(*args)
    finally:
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)
