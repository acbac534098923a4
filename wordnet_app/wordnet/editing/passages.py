"""Glosses and examples. An edited one keeps its attributes, and a blank one is dropped."""

from collections.abc import Sequence

from wordnet_app.history.changes import Editor
from wordnet_app.models import Sense, Synset
from wordnet_app.wordnet.editing.checks import check_own, clean_passage

Passages = list[dict[str, str]]


def set_gloss(editor: Editor, synset: Synset, gloss: str) -> None:
    check_own(editor, synset)
    editor.update(
        synset, definitions=rewritten(synset.definitions[:1], [gloss]) + synset.definitions[1:]
    )


def add_example(editor: Editor, meaning: Synset | Sense, example: str, source: str = "") -> None:
    text = clean_passage(example)
    if text and all(text != other["text"] for other in meaning.examples):
        credit = {"dc:source": clean_passage(source)} if source else {}
        editor.update(meaning, examples=[*meaning.examples, {"text": text} | credit])


def rewritten(passages: Passages, typed: Sequence[str]) -> Passages:
    """The passages with these texts, place for place.

    One that reads the same stays exactly as it was.
    """
    result = []
    for place, text in enumerate(map(clean_passage, typed)):
        old = passages[place] if place < len(passages) else {"text": ""}
        if text:
            result.append(old if text == clean_passage(old["text"]) else old | {"text": text})
    return result
