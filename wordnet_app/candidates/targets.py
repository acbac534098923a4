"""From targets and lemmas to synsets, as the wordnet is now."""

from collections.abc import Iterable

from pipeline.targets import Prefix, Target
from pipeline.text.normalise import normalise, search_key
from pipeline.wordnet.graph import word_class
from wordnet_app.db.pieces import pieces
from wordnet_app.models import Project, Sense, Synset


def synsets_named(project: Project, targets: Iterable[str]) -> dict[str, Synset]:
    """The rows of those targets that are the id of a synset, in the wordnet or in its pivot."""
    parsed = [Target.parse(target) for target in set(targets) if target]
    found = {}
    for prefix, wordnet in (Prefix.OWN, project.wordnet_id), (Prefix.PIVOT, project.pivot_id):
        for ids in pieces(target.name for target in parsed if target.prefix is prefix):
            for synset in Synset.objects.filter(wordnet=wordnet, uid__in=ids):
                found[str(Target(prefix, synset.uid))] = synset
    return found


def synsets_of_words(project: Project, lemmas: Iterable[str]) -> dict[tuple[str, str], list[int]]:
    """The keys of these words' synsets, first sense first, by normal form and word class."""
    found: dict[tuple[str, str], list[int]] = {}
    for keys in pieces({search_key(lemma) for lemma in lemmas}):
        senses = Sense.objects.filter(entry__wordnet=project.wordnet_id, entry__key__in=keys)
        rows = senses.order_by("position", "pk").values_list("entry__lemma", "entry__pos", "synset")
        for lemma, pos, synset in rows:
            found.setdefault((normalise(lemma), word_class(pos)), []).append(synset)
    return found
