"""The glosses, examples and forms that an imported extension adds to its base.

They are kept with the extension's lexicon, so that the two can be exported apart again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pipeline.wordnet.records import Extra, Passage
from wordnet_app.models import Lexicon, Sense, Synset


@dataclass
class Added:
    definitions: list[Passage] = field(default_factory=list)
    examples: list[Passage] = field(default_factory=list)
    forms: list[Extra] = field(default_factory=list)


def additions(wordnet: int) -> defaultdict[str, Added]:
    """By the id of the synset, sense or entry that they are added to."""
    extensions = Lexicon.objects.filter(wordnet=wordnet).exclude(extends="").order_by("pk")
    found: defaultdict[str, Added] = defaultdict(Added)
    for stubs in extensions.values_list("extra__layout__external", flat=True):
        for id, parts in (stubs or {}).items():
            found[id].definitions += parts.get("definitions", [])
            found[id].examples += parts.get("examples", [])
            forms = parts.get("extra", {}).get("Form", [])
            found[id].forms += [form for form in forms if "writtenForm" in form]
    return found


def examples_of(meanings: Iterable[Synset | Sense], added: Mapping[str, Added]) -> list[Passage]:
    return [example for one in meanings for example in one.examples + added[one.uid].examples]


def added_glosses(wordnet: int) -> dict[str, str]:
    """For a synset that has no gloss of its own, by its id."""
    added = additions(wordnet).items()
    return {id: parts.definitions[0]["text"] for id, parts in added if parts.definitions}


def with_additions(synset: Synset) -> tuple[list[Passage], list[Passage]]:
    """All its definitions, and all its examples."""
    added = additions(synset.wordnet_id)[synset.uid]
    return synset.definitions + added.definitions, synset.examples + added.examples
