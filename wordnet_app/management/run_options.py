"""A run's settings as options. One that is not given has the project's value."""

from argparse import BooleanOptionalAction
from dataclasses import fields
from typing import Any

from django.core.management.base import CommandParser

from pipeline.attach.settings import ARCHITECTURES, METHODS, Settings


def add_run_options(parser: CommandParser) -> None:
    group = parser.add_argument_group("settings for this run only")
    group.add_argument("--method", choices=METHODS)
    group.add_argument("--architecture", choices=ARCHITECTURES, help="of word2vec")
    group.add_argument("--k", type=int, help="the paper's number of neighbours")
    group.add_argument("--m", type=float, help="their least cosine")
    group.add_argument(
        "--d", type=float, help="the share of a vote that passes up each further link"
    )
    group.add_argument(
        "--min-frequency", type=int, metavar="N", help="uses that a word needs to get a vector"
    )
    group.add_argument(
        "--cutoff", type=float, metavar="SCORE", help="leave out places that score less"
    )
    group.add_argument(
        "--max-words", type=int, metavar="N", help="how many words to offer when no list is given"
    )
    group.add_argument(
        "--drop-stop-words", action=BooleanOptionalAction, help="and numbers, before training"
    )
    group.add_argument("--seed", type=int, metavar="N")


def chosen_settings(options: dict[str, Any]) -> dict[str, Any]:
    return {
        field.name: options[field.name]
        for field in fields(Settings)
        if options.get(field.name) is not None
    }
