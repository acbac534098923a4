"""Child processes that never outlive their parent, even one that was killed."""

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.process import BaseProcess

import django
from django.utils.module_loading import import_string


def spawn(function: str, *args: object, last_words: str = "") -> BaseProcess:
    """Call a function, given by its dotted path, in a new process. `last_words` is called if the parent goes first."""
    process = multiprocessing.get_context("spawn").Process(
        target=_main, args=(function, last_words, args)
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


def _main(function: str, last_words: str, args: tuple[object, ...]) -> None:
    if sys.platform != "win32":
        os.setsid()  # a group of its own: Ctrl-C is for the parent to act on, and `end` reaches grandchildren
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
