"""Runs a command for each number on its input, and kills it just before that write is kept."""

import os
import signal
import sys
from importlib import import_module

import django
from django.core.management import call_command
from django.db import connection


def run_until(write, arguments):
    writes = iter(range(1, write))

    def mortal(act):
        def act_or_die(*args, **kwargs):
            if next(writes, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)
            return act(*args, **kwargs)

        return act_or_die

    def statement(execute, sql, *args):
        alone = not connection.in_atomic_block and sql.lstrip().startswith(
            ("INSERT", "UPDATE", "DELETE")
        )
        return (mortal(execute) if alone else execute)(sql, *args)

    connection.commit, os.replace, os.rename = (
        mortal(connection.commit),
        mortal(os.replace),
        mortal(os.rename),
    )
    with connection.execute_wrapper(statement):
        call_command(*arguments, stdout=sys.stderr)


if __name__ == "__main__":
    django.setup()
    for module in (
        "gensim.models",
        "wordnet_app.proposals.jobs.propose",
        f"wordnet_app.management.commands.{sys.argv[1]}",
    ):
        import_module(module)  # once, for every child
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            run_until(int(line), sys.argv[1:])
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
