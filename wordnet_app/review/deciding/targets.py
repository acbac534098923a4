"""From a target's text to a synset, as the wordnet is now."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from pipeline.attach.cards import NEW, PIVOT
from pipeline.errors import InputError
from pipeline.text.normalise import normalise, search_key
from pipeline.wordnet.graph import word_class
from wordnet_app.db.batches import batches
from wordnet_app.db.hierarchy import links_above
from wordnet_app.models import Project, Sense, Synset
from wordnet_app.wordnet.browsing.synsets import read_synset


def synsets_named(project: Project, targets: Iterable[str]) -> dict[str, Synset]:
    """The rows of those targets that are the id of a synset, in the wordnet or in its pivot."""
    targets = set(targets)
    found: dict[str, Synset] = {}
    own = [target for target in targets if target and not target.startswith((NEW, PIVOT))]
    lent = [target.removeprefix(PIVOT) for target in targets if target.startswith(PIVOT)]
    for prefix, wordnet, uids in ("", project.wordnet_id, own), (PIVOT, project.pivot_id, lent):
        for batch in batches(uids):
            found |= {
                prefix + row.uid: row
                for row in Synset.objects.filter(wordnet=wordnet, uid__in=batch)
            }
    return found


def senses_of(project: Project, lemmas: Iterable[str]) -> dict[tuple[str, str], list[int]]:
    """The keys of these words' synsets, first sense first, by normal form and word class."""
    found: dict[tuple[str, str], list[int]] = {}
    for keys in batches({search_key(lemma) for lemma in lemmas}):
        senses = Sense.objects.filter(
            entry__wordnet=project.wordnet_id, entry__key__in=keys
        ).order_by("position", "pk")
        for lemma, pos, synset in senses.values_list("entry__lemma", "entry__pos", "synset"):
            found.setdefault((normalise(lemma), word_class(pos)), []).append(synset)
    return found


class Targets:
    """Read ahead for many choices at once, and kept true while they are carried out."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.named: dict[str, Synset] = {}
        self.senses: dict[tuple[str, str], list[int]] = {}

    def foresee(self, targets: Iterable[str], lemmas: Iterable[str]) -> None:
        targets = set(targets)
        self.named = synsets_named(self.project, targets)
        new = [target.removeprefix(NEW) for target in targets if target.startswith(NEW)]
        self.senses = senses_of(self.project, [*lemmas, *new])

    def synset(self, target: str) -> Synset:
        if target not in self.named:
            self.named |= synsets_named(self.project, [target])
        if target not in self.named:
            raise InputError(
                _("There is no synset “%s”. It may have been merged or deleted.") % target
            )
        return self.named[target]

    def synsets_of(self, lemma: str, pos: str) -> list[int]:
        return self.senses.setdefault((normalise(lemma), word_class(pos)), [])

    def parent_of(self, target: str) -> tuple[str, str]:
        """The relation and target that make a word this synset's sister."""
        synset = self.synset(target)
        if not (
            link := next(
                (link for link in links_above([synset.pk]) if link.child == synset.pk), None
            )
        ):
            raise InputError(
                _("“%s” has no hypernym, so it can have no sister.") % self.name(target)
            )
        return link.kind, (PIVOT if target.startswith(PIVOT) else "") + Synset.objects.get(
            pk=link.parent
        ).uid

    def name(self, target: str) -> str:
        synset = self.named.get(target) or synsets_named(self.project, [target]).get(target)
        return read_synset(synset.pk).name if synset else target.removeprefix(NEW)

    def follow_merge(self, old: int, new: int) -> None:
        self.named = {target: synset for target, synset in self.named.items() if synset.pk != old}
        for keys in self.senses.values():
            keys[:] = [new if key == old else key for key in keys]
