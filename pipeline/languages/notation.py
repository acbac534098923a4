"""A language's rules as its editor shows them: "ş > ș", and "-oota > -a (plural)"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pipeline import limits
from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.text.normalise import normalise

RULE = re.compile(r"([^\s>→()]{1,30})(?: ?[>→] ?([^\s>→()]{0,30}))?(?: ?\(([^()]{1,40})\))?")
RULES_FOR_ONE_ENDING = 10


def read_words(text: str) -> list[str]:
    words = sorted(set(re.findall(r"[^\s,;]+", normalise(text))))
    if len(words) > limits.LANGUAGE_WORDS:
        raise InputError(_("That is more than %(most)s words.", most=f"{limits.LANGUAGE_WORDS:,}"))
    return words


def read_replacements(text: str) -> list[list[str]]:
    rules = []
    for number, old, new, kind in _rules(text, "ş > ș"):
        if new is None or kind:
            raise InputError(_("Line %(line)s is not written like ş > ș.", line=number))
        rules.append([old, new])
    return rules


def read_suffixes(text: str) -> list[list[str]]:
    rules = []
    for number, ending, base, kind in _rules(text, "-ies > -y (plural)"):
        if ending == "-":
            raise InputError(_("Line %(line)s has no ending after its hyphen.", line=number))
        rules.append([ending.removeprefix("-"), (base or "").removeprefix("-"), kind])
    for ending, count in Counter(rule[0] for rule in rules).items():
        if count > RULES_FOR_ONE_ENDING:
            raise InputError(
                _(
                    "There are more than %(most)s rules for -%(ending)s.",
                    most=RULES_FOR_ONE_ENDING,
                    ending=ending,
                )
            )
    return rules


def write_replacements(rules: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"{old} > {new}" for old, new in rules)


def write_suffixes(rules: Iterable[Sequence[str]]) -> str:
    lines = []
    for end, base, kind in rules:
        rule = f"-{end} > -{base}" if base else f"-{end}"
        lines.append(f"{rule} ({kind})" if kind else rule)
    return "\n".join(lines)


def _rules(text: str, example: str) -> Iterator[tuple[int, str, str | None, str]]:
    lines = [
        (number, line) for number, line in enumerate(map(normalise, text.splitlines()), 1) if line
    ]
    if len(lines) > limits.LANGUAGE_RULES:
        raise InputError(_("That is more than %(most)s rules.", most=f"{limits.LANGUAGE_RULES:,}"))
    for number, line in lines:
        if not (rule := RULE.fullmatch(line.replace("->", ">").replace("=>", ">"))):
            raise InputError(
                _(
                    "Line %(line)s is not written like %(example)s. Give one rule to a line.",
                    line=number,
                    example=example,
                )
            )
        yield number, rule[1], rule[2], (rule[3] or "").strip()
