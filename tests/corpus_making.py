"""Small made-up texts for the tests of patterns and similar words."""

import random

from pipeline import languages
from pipeline.text import store

TOPICS = {
    "animal": ["dog", "hound", "cat", "horse", "cow", "goat", "sheep", "pig"],
    "boat": ["canoe", "kayak", "ferry", "barge", "yacht", "raft", "punt", "sloop"],
    "fruit": ["apple", "pear", "plum", "cherry", "mango", "lemon", "melon", "fig"],
}


def text_from(folder, sentences, tag="en", known=()):
    language, file = languages.load(tag), folder / "text.txt"
    file.write_text("\n".join(sentences), encoding="utf-8")
    store.build([file], folder / "corpus", language)
    return store.open_text([folder / "corpus"], language, known), language


def topical_sentences(count=1500):
    """Each topic's words keep the company of 70 nonsense words, which is enough for vectors."""
    chance = random.Random(0)
    for _ in range(count):
        topic = chance.choice(list(TOPICS))
        filler = [f"{topic[0]}o{a}{b}o" for a in "bcdfgjk" for b in "lmnprtvwxz"]
        first, second = chance.sample(TOPICS[topic], 2)
        yield "The {} {} {} by the {} {} {}.".format(
            *chance.sample(filler, 2), first, second, *chance.sample(filler, 2)
        )
    yield "We saw animals such as dogs, cats and horses."
    yield "They row boats such as canoes, kayaks, rafts and plums."
    yield "We eat apples, pears and other fruits."
    yield "An animal, a boat and a fruit."
