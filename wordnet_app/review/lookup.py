"""What planning an edit reads of the wordnet."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.targets import Target
from pipeline.text.normalise import normalise, search_key
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.relations import UPWARD
from wordnet_app.candidates.targets import synsets_named, synsets_of_words
from wordnet_app.models import Project, Relation, Synset
from wordnet_app.review.choices import ACCEPT, Choice
from wordnet_app.wordnet import pivoting
from wordnet_app.wordnet.browsing.synsets import read_synset


class Lookup:
    """Reads at once what these choices name. It is true only until the wordnet is next edited."""

    def __init__(self, project: Project, choices: Iterable[Choice] = ()) -> None:
        self.project = project
        self._named: dict[str, Synset | None] = {}
        self._senses: dict[tuple[str, str], list[int]] = {}
        self._words_read: set[str] = set()
        choices = list(choices)
        self._read_synsets(choice.target for choice in choices)
        accepted = [choice for choice in choices if choice.verdict == ACCEPT]
        new = [choice.aim.name for choice in accepted if choice.aim.is_new]
        self._read_words([*new, *(choice.word for choice in accepted)])

    def _read_synsets(self, targets: Iterable[str]) -> None:
        unread = set(targets) - self._named.keys()
        self._named |= dict.fromkeys(unread) | synsets_named(self.project, unread)

    def _read_words(self, lemmas: Iterable[str]) -> None:
        if unread := {lemma for lemma in lemmas if search_key(lemma) not in self._words_read}:
            self._senses |= synsets_of_words(self.project, unread)
            self._words_read.update(map(search_key, unread))

    def find(self, target: str) -> Synset | None:
        """The row that an id names, in the wordnet or in the pivot."""
        if target not in self._named:
            self._read_synsets([target])
        return self._named[target]

    def synset(self, target: str) -> Synset:
        if synset := self.find(target):
            return synset
        raise InputError(_("There is no synset “%s”. It may have been merged or deleted.") % target)

    def synsets_of(self, lemma: str, pos: str) -> list[int]:
        self._read_words([lemma])
        return self._senses.get((normalise(lemma), word_class(pos)), [])

    def own(self, target: str, pos: str) -> Synset | None:
        """The target's synset in the wordnet. A new word or a pivot's concept may have none yet."""
        aim = Target.parse(target)
        if aim.is_new:
            keys = self.synsets_of(aim.name, pos)
            return Synset.objects.get(pk=keys[0]) if keys else None
        synset = self.synset(target)
        if aim.in_pivot:
            return pivoting.counterparts(self.project.wordnet_id, [synset.pk]).get(synset.pk)
        return synset

    def links_up(self, synset: Synset) -> list[Relation]:
        """To its parents, oldest first."""
        links = Relation.objects.filter(source=synset, kind__in=UPWARD).exclude(target=None)
        return list(links.select_related("target").order_by("pk"))

    def name(self, target: str) -> str:
        synset = self.find(target)
        return read_synset(synset.pk).name if synset else Target.parse(target).name
