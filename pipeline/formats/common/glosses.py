"""Glosses that hold their examples."""

import re

from pipeline.files.decoding import clean
from pipeline.wordnet.records import Synset

# A quotation after a semicolon or colon starts the examples. Any other belongs to the definition.
FIRST_EXAMPLE = re.compile(r'(?:^|[;:]|\be\.g\.,?) ?"')
NEXT_EXAMPLE = re.compile(r'"([^"]*)"?([^"]*)')
DANNET_EXAMPLES = re.compile(r' ?\((?:Brug|Bruk): "')


def add_princeton_gloss(synset: Synset, gloss: str) -> None:
    """`a definition; more of it; "an example; still it"; "another"- its author`"""
    gloss = " ".join(clean(gloss).split())
    found = FIRST_EXAMPLE.search(gloss)
    definition, rest = (gloss[: found.start()], gloss[found.end() - 1 :]) if found else (gloss, "")
    examples = []
    for quoted, after in NEXT_EXAMPLE.findall(rest):
        after = after.strip(" ;,:.")
        examples.append(f"{quoted.strip()} {after}" if after else quoted)
    add_passages(synset, [definition.rstrip(" ;,:")], examples)


def add_dannet_gloss(synset: Synset, gloss: str) -> None:
    """`a definition (Brug: "an example || another")`"""
    definition, *uses = DANNET_EXAMPLES.split(gloss, maxsplit=1)
    examples = (
        re.split(r'\|\||"; "', uses[0].rstrip().removesuffix(")").removesuffix('"')) if uses else []
    )
    add_passages(synset, [] if definition == "(ingen definition)" else [definition], examples)


def add_passages(synset: Synset, definitions: list[str], examples: list[str]) -> None:
    for passages, texts in (synset.definitions, definitions), (synset.examples, examples):
        passages += [{"text": clean(text).strip()} for text in texts if text.strip()]
