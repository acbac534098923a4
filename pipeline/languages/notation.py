"""A language's rules as its editor shows them: "ş > ș", and "-oota > -a (plural)"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pipeline import limits
from pipeline.errors import InputError
from pipeline.text.normalise import normalise

RULE = re.compile(r"([^\s>→()]{1,30})(?: ?[>→] ?([^\s>→()]{0,30}))?(?: ?\(([^()]{1,40})\))?")
RULES_FOR_ONE_ENDING = 10


def read_words(text: str) -> list[str]:
    words = sorted(set(re.findall(r"[^\s,;]+", normalise(text))))
    if len(words) > limits.LANGUAGE_WORDS:
        raise InputError(f"That is more than {limits.LANGUAGE_WORDS:,} words.")
    return words


def read_replacements(text: str) -> list[list[str]]:
    rules = []
    for number, old, new, kind in _rules(text, "ş > ș"):
        if new is None or kind:
            raise InputError(f"Line {number} is not written like ş > ș.")
        rules.append([old, new])
    return rules


def read_suffixes(text: str) -> list[list[str]]:
    rules = []
    for number, ending, base, kind in _rules(text, "-ies > -y (plural)"):
        if ending == "-":
            raise InputError(f"Line {number} has no ending after its hyphen.")
        rules.append([ending.removeprefix("-"), (base or "").removeprefix("-"), kind])
    for ending, count in Counter(rule[0] for rule in rules).items():
        if count > RULES_FOR_ONE_ENDING:
            raise InputError(f"There are more than {RULES_FOR_ONE_ENDING} rules for -{ending}.")
    return rules


def write_replacements(rules: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"{old} > {new}" for old, new in rules)


def write_suffixes(rules: Iterable[Sequence[str]]) -> str:
    return "\n".join(
        f"-{end}" + f" > -{base}" * bool(base) + f" ({kind})" * bool(kind)
        for end, base, kind in rules
    )


def _rules(text: str, example: str) -> Iterator[tuple[int, str, str | None, str]]:
    lines = [
        (number, line) for number, line in enumerate(map(normalise, text.splitlines()), 1) if line
    ]
    if len(lines) > limits.LANGUAGE_RULES:
        raise InputError(f"That is more than {limits.LANGUAGE_RULES:,} rules.")
    for number, line in lines:
        if not (rule := RULE.fullmatch(line.replace("->", ">").replace("=>", ">"))):
            raise InputError(
                f"Line {number} is not written like {example}. Give one rule to a line."
            )
        yield number, rule[1], rule[2], (rule[3] or "").strip()
