"""A made-up language, with a wordnet and a text in which words of one family are used alike."""

import functools
import random
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline import languages
from pipeline.attach.cards import Word
from pipeline.text import store
from pipeline.wordnet.graph import Graph, Node

LANGUAGE = languages.load("qaa")
FAMILIES, MEMBERS = 10, 12
KEPT = TemporaryDirectory()  # the text's files, and the vectors and models that tests share


@dataclass
class World:
    synsets: dict  # id -> lemmas, gloss, hypernym
    homes: dict  # a word that the wordnet lacks -> its family's synset
    names: list
    sentences: list

    def graph(self, glosses=True, linked=lambda synset: True, kept=lambda synset: True):
        graph = Graph("qaa")
        for synset, (lemmas, gloss, _) in self.synsets.items():
            if kept(synset):
                graph.synsets[synset] = Node("n", gloss if glosses else "")
                for lemma in lemmas:
                    graph.add_sense(lemma, synset)
        for synset, (_, _, hypernym) in self.synsets.items():
            if linked(synset):
                graph.add_relation(synset, "hypernym", hypernym)
        return graph

    @property
    def words(self):
        return [Word(lemma, "n") for lemma in self.homes]


@functools.cache
def world():
    chance = random.Random(0)
    syllables = [consonant + vowel for consonant in "bdfgklmprstvz" for vowel in "aeiou"]
    coined = iter(dict.fromkeys("".join(chance.choices(syllables, k=3)) for _ in range(2000)))
    found = World(
        {"top": (["thing"], "what there is", "")}, {}, [next(coined).title() for _ in range(60)], []
    )
    for family in range(FAMILIES):
        head, cues = next(coined), [next(coined) + "n" for _ in range(5)]
        found.synsets[f"f{family}"] = ([head], f"a thing that is {cues[0]}", "top")
        words = [next(coined), next(coined)]
        found.homes |= dict.fromkeys(words, f"f{family}")
        for member in range(MEMBERS):
            lemmas = [next(coined) + head * (member % 4 == 1) for _ in range(1 + (member % 3 == 0))]
            found.synsets[f"f{family}-{member}"] = (
                lemmas,
                f"a {head} that is {chance.choice(cues)}",
                f"f{family}",
            )
            words += lemmas
        for word in [head, *words] * 9:
            one, other, last = chance.choices(cues, k=3)
            found.sentences.append(
                f"So the {one} {word} was {other} and {last} with {chance.choice(found.names)}."
            )
        found.sentences += [
            f"Every {word} is a {head} like {chance.choice(words)}." for word in words
        ]
    chance.shuffle(found.sentences)
    return found


def text_of(content, folder, name="text.txt"):
    (folder / name).write_text(content, encoding="utf-8")
    store.build([folder / name], folder / "corpus", LANGUAGE)
    return store.open_text([folder / "corpus"], LANGUAGE)


@functools.cache
def text():
    return text_of("\n".join(world().sentences), Path(KEPT.name))


def project_folder(name="whole"):
    return Path(KEPT.name) / name
