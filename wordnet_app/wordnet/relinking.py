"""What becomes of a wordnet's links and borrowed hypernyms under a pivot, worked out at once."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import count

from django.utils.translation import gettext as _

from pipeline.allocation import bulk_allocation
from pipeline.wordnet import index, records
from pipeline.wordnet.borrowing import NO_ILI, borrowed_links, counterparts, offset_of
from pipeline.wordnet.graph import word_class
from pipeline.wordnet.linking import Concept, concept_of, find_concepts
from pipeline.wordnet.relations import UPWARD
from pipeline.wordnet.report import Report
from wordnet_app.db import bulk
from wordnet_app.db.pieces import pieces
from wordnet_app.history.reverting.effects import effects_of
from wordnet_app.models import Change, Relation, Synset, Wordnet
from wordnet_app.wordnet.borrowed import borrowed_of
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.pivoting import version_of
from wordnet_app.wordnet.rows import BORROWED, COLUMNS, relation_row


class Skeleton(index.Wordnet):
    """A stored wordnet's synsets, with only the hypernyms that are not borrowed."""

    def __init__(self, wordnet: Wordnet) -> None:
        rows = Synset.objects.of(wordnet.pk).order_by("pk")
        upward = Relation.objects.of(wordnet.pk).filter(kind__in=UPWARD).order_by("pk")
        links = upward.exclude(origin=BORROWED).values_list("source", "kind", "target", "outside")
        synsets = {}
        with bulk_allocation():
            columns = ("pk", "uid", "pos", "ili", "extra__dc:identifier")
            for key, id, pos, ili, identifier in rows.values_list(*columns):
                extra = {"dc:identifier": str(identifier or "")}
                synsets[key] = records.Synset(id, pos, ili, extra=extra)
            for source, kind, target, outside in links:
                relation = records.Relation(kind, outside or synsets[target].id)
                synsets[source].relations.append(relation)
        super().__init__(synsets.values())
        self.keys = {synset.id: key for key, synset in synsets.items()}


class Pivot(Skeleton):
    def __init__(self, wordnet: Wordnet) -> None:
        super().__init__(wordnet)
        version = version_of(wordnet.pk)
        self.concepts = {synset.id: concept_of(synset, version) for synset in self.synsets}

    def words_of(self, ids: Collection[str]) -> dict[str, str]:
        return {one.uid: one.label for one in read_synsets(self.keys[id] for id in ids).values()}

    def find(self, links: Mapping[str, Concept]) -> dict[str, str]:
        """An id alone may be any wordnet's, so the concept must also share a word."""
        found = find_concepts(links, self.concepts.values())
        by_id = {
            key: link
            for key, link in links.items()
            if key not in found
            and link.id in self.concepts
            and not (link.ili and self.concepts[link.id].ili)
        }
        words = self.words_of({link.id for link in by_id.values()})
        for key, link in by_id.items():
            if set(link.words.split(", ")) & set(words[link.id].split(", ")):
                found[key] = link.id
        return found


class Relinking:
    def __init__(self, wordnet: Wordnet, pivot: Pivot | None) -> None:
        self.wordnet, self.pivot = wordnet, pivot
        self.own = own = Skeleton(wordnet)
        stored = Synset.objects.of(wordnet.pk).filter(concept__isnull=False)
        self.links = {id: Concept.of(link) for id, link in stored.values_list("uid", "concept")}
        # Each own synset's id, with its concept's id in the pivot.
        self.matches: dict[str, str] = {}
        if pivot:
            unstated = [synset for synset in own.synsets if synset.id not in self.links]
            self.matches = counterparts(unstated, pivot.synsets)
            self.matches |= pivot.find(self.links)

        ids = {key: id for id, key in own.keys.items()}
        rows = borrowed_of(wordnet.pk).values_list("source", "kind", "target", "pk")
        self.present = {(ids[child], kind, ids[up]): key for child, kind, up, key in rows}
        self.wanted: list[index.Link] = []
        if pivot:
            removed = {(ids.get(a, ""), ids.get(b, "")) for a, b in removed_hypernyms(wordnet)}
            borrowers = {child for child, _kind, _parent in self.present}
            self.wanted = borrowed_links(own, pivot, self.matches, removed, borrowers)

    def apply(self) -> None:
        """Outside the log: no link changes its concept, though it may learn another name of it."""
        self._write_links()
        wanted = set(self.wanted)
        for keys in pieces(key for link, key in self.present.items() if link not in wanted):
            Relation.objects.filter(pk__in=keys).delete()
        wordnet, keys_of = self.wordnet, self.own.keys
        numbers = count(wordnet.next_number)
        lexicon = wordnet.lexicon.pk
        rows = []
        for child, kind, parent in self.wanted:
            if (child, kind, parent) not in self.present:
                row = relation_row(
                    id=wordnet.key_of(next(numbers)),
                    wordnet_id=wordnet.pk,
                    lexicon_id=lexicon,
                    source_id=keys_of[child],
                    kind=kind,
                    target_id=keys_of[parent],
                    origin=BORROWED,
                )
                rows.append(row)
        bulk.insert(Relation, COLUMNS[Relation], rows)
        wordnet.next_number = next(numbers)
        wordnet.save(update_fields=["next_number"])

    def _write_links(self) -> None:
        """Only those that differ, which after an update are few."""
        linked = Synset.objects.of(self.wordnet.pk).filter(counterpart__isnull=False)
        present = dict(linked.values_list("uid", "counterpart"))
        for keys in pieces(self.own.keys[id] for id in present if id not in self.matches):
            Synset.objects.filter(pk__in=keys).update(counterpart=None)
        if not (pivot := self.pivot):
            return
        new = {
            ours: theirs
            for ours, theirs in self.matches.items()
            if present.get(ours) != pivot.keys[theirs] or ours not in self.links
        }
        words = pivot.words_of(set(new.values()))
        rows = []
        for ours, theirs in new.items():
            names = pivot.concepts[theirs]._replace(words=words[theirs])
            link = self.links.get(ours, Concept()).with_names_of(names).stored()
            key = self.own.keys[ours]
            rows.append(Synset(pk=key, concept=link, counterpart_id=pivot.keys[theirs]))
        bulk.update(Synset, ["concept", "counterpart"], rows)

    def describe(self, report: Report) -> None:
        if self.matches:
            self._describe_matches(report)
        elif self.pivot and self.own.keys:
            report.note(
                _(
                    "No synset of the project was found in the pivot, so no hierarchy was "
                    "borrowed. Both need interlingual ids, or offsets of the same version of "
                    "WordNet. If one has each, set the pivot with an ILI map."
                )
            )
        if self.pivot:
            self._describe_missing(report)
        if self.present:
            wanted = set(self.wanted)
            gone = [link for link in self.present if link not in wanted]
            new = [link for link in self.wanted if link not in self.present]
            self._list_hypernyms(report, _("Borrowed hypernyms that go"), gone)
            self._list_hypernyms(report, _("Borrowed hypernyms that are new"), new)

    def _describe_matches(self, report: Report) -> None:
        message = _(
            "%(matched)s of the project's %(all)s synsets are in the pivot; "
            "%(links)s hypernyms were borrowed."
        )
        counts = {"matched": len(self.matches), "all": len(self.own.keys)}
        counts["links"] = len(self.wanted)
        report.note(message % {name: f"{number:,}" for name, number in counts.items()})
        named = [synset for synset in self.own.synsets if self._name_of_concept(synset)]
        found = Counter(word_class(synset.pos) for synset in named if synset.id in self.matches)
        kind = _(
            "Parts of speech mostly not found, perhaps as the pivot's edition numbers them "
            "otherwise"
        )
        for pos, total in Counter(word_class(synset.pos) for synset in named).items():
            if 2 * found[pos] < total:
                report.add(kind, f"{pos}: {found[pos]:,} / {total:,}")

    def _name_of_concept(self, synset: records.Synset) -> str:
        if link := self.links.get(synset.id):
            return link.offset or link.ili or link.id
        return offset_of(synset) or ("" if synset.ili in NO_ILI else synset.ili)

    def _describe_missing(self, report: Report) -> None:
        missing = [
            (self.own.keys[synset.id], name)
            for synset in self.own.synsets
            if synset.id not in self.matches and (name := self._name_of_concept(synset))
        ]
        shown = read_synsets(key for key, _name in missing[: report.limit])
        kind = _("Links to concepts that this pivot lacks, kept for another")
        for key, name in missing:
            report.add(kind, f"{shown[key].name} {name}" if key in shown else "")

    def _list_hypernyms(self, report: Report, kind: str, links: list[index.Link]) -> None:
        keys = [(self.own.keys[child], self.own.keys[parent]) for child, _kind, parent in links]
        shown = read_synsets(key for pair in keys[: report.limit] for key in pair)
        for number, (child, parent) in enumerate(keys):
            example = f"{shown[child].name} → {shown[parent].name}" if number < report.limit else ""
            report.add(kind, example)


def removed_hypernyms(wordnet: Wordnet, undone: int = 0) -> set[tuple[int, int]]:
    """Each child and parent that someone has parted, by the log less the change `undone`."""
    removed: set[tuple[int, int]] = set()
    changes = Change.objects.filter(project=wordnet.project_id, edits_wordnet=True)
    standing = changes.filter(reverts=None, reverted_by=None).exclude(pk=undone)
    for change in standing.order_by("pk").iterator():
        made: set[tuple[int, int]] = set()
        cut: set[tuple[int, int]] = set()
        moved_on = set()
        for effect in effects_of(change).values():
            row = effect.before or effect.after or {}
            if effect.model is not Relation or (effect.before and effect.after):
                continue
            if row["kind"] in UPWARD:
                (made if effect.after else cut).add((row["source_id"], row["target_id"]))
                if effect.after and row["origin"] == BORROWED:
                    moved_on.add(row["source_id"])
        # A link that gave way to a nearer borrowed one was not found wrong.
        removed |= {(child, parent) for child, parent in cut if child not in moved_on}
        removed -= made
    return removed
