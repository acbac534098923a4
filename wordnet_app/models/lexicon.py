"""A wordnet as rows.

A row's primary key is its wordnet's, shifted up, plus a number that the wordnet hands out once. So
an import knows every key before it writes, and a wordnet's rows are one range of each table. Rows
are written in any order, which is why the database does not enforce the links between them: the
change log does.
"""

import secrets
from typing import Any

from django.db import models

NUMBER_BITS = 32


def link(to: str, related_name: str = "+", *, indexed: bool = True, **options: Any) -> Any:
    return models.ForeignKey(
        to,
        models.DO_NOTHING,
        related_name=related_name,
        db_constraint=False,
        db_index=indexed,
        **options,
    )


def new_id_mark() -> str:
    return secrets.token_hex(2)


class Wordnet(models.Model):
    """A lexicon with its extensions.

    A project edits one, may have one as its pivot, and only carries any others.
    """

    project = models.ForeignKey("Project", models.CASCADE, related_name="wordnets")
    published = models.BooleanField(default=False)  # false while it is being imported
    # The one that imported it.
    job = models.ForeignKey("Job", models.SET_NULL, null=True, related_name="+")
    next_number = models.BigIntegerField(default=1)
    # In new ids, so that they meet no imported one.
    id_mark = models.CharField(max_length=8, default=new_id_mark)

    def __str__(self) -> str:
        return str(self.lexicon)

    @property
    def lexicon(self) -> "Lexicon":
        """The base lexicon, which new words join."""
        return self.lexicons.earliest("pk")

    def key_of(self, number: int) -> int:
        return (self.pk << NUMBER_BITS) + number


class Lexicon(models.Model):
    wordnet = models.ForeignKey(Wordnet, models.CASCADE, related_name="lexicons")
    uid = models.TextField()
    label = models.TextField()
    language = models.TextField()
    email = models.TextField(blank=True)
    license = models.TextField(blank=True)
    version = models.TextField(default="1.0")
    lmf_version = models.CharField(max_length=8, default="1.4")
    extends = models.TextField(blank=True)
    extra = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.label


class RowQuerySet(models.QuerySet):
    def of(self, wordnet_id: int) -> "RowQuerySet":
        """All of a wordnet's rows, by their range of keys."""
        return self.filter(pk__gt=wordnet_id << NUMBER_BITS, pk__lt=(wordnet_id + 1) << NUMBER_BITS)

    def keys_by_id(self) -> dict[str, int]:
        """For entries, senses and synsets."""
        return dict(self.values_list("uid", "pk"))


class Row(models.Model):
    id = models.BigAutoField(primary_key=True)
    wordnet = link("Wordnet", indexed=False)
    lexicon = link("Lexicon", indexed=False)  # the one that states it
    extra = models.JSONField(default=dict)  # as in pipeline.wordnet.records

    objects = RowQuerySet.as_manager()

    class Meta:
        abstract = True


class Entry(Row):
    uid = models.TextField()
    lemma = models.TextField()
    key = models.TextField()  # search_key(lemma)
    pos = models.CharField(max_length=1)

    class Meta:
        indexes = [models.Index(fields=["wordnet", "key"], name="entry_by_key")]

    def __str__(self) -> str:
        return self.lemma


class Synset(Row):
    uid = models.TextField()
    pos = models.CharField(max_length=1)
    ili = models.TextField(blank=True)
    position = models.BigIntegerField(default=0)  # in its file
    definitions = models.JSONField(default=list)
    examples = models.JSONField(default=list)
    # A stated order of sense or entry ids; the senses say who belongs.
    members = models.JSONField(default=list)
    # Its link, as pipeline.wordnet.linking.Concept stores one. Null leaves it to its ids.
    concept = models.JSONField(null=True)
    # That concept's row in the project's present pivot.
    counterpart = link("Synset", null=True, indexed=False)

    class Meta:
        indexes = [
            models.Index(fields=["wordnet", "uid"], name="synset_by_uid"),
            models.Index(
                fields=["wordnet", "ili"], name="synset_by_ili", condition=~models.Q(ili="")
            ),
            models.Index(
                fields=["counterpart"],
                name="synset_by_counterpart",
                condition=models.Q(counterpart__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.uid

    @property
    def gloss(self) -> str:
        return self.definitions[0]["text"] if self.definitions else ""


class Sense(Row):
    uid = models.TextField()
    entry = link("Entry", "senses")
    synset = link("Synset", "senses")
    position = models.IntegerField(default=0)  # among its entry's senses; ties go by key
    examples = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.uid


class Relation(Row):
    """A link between synsets. Every link of the hierarchy has a row in the hypernym direction."""

    class Origin(models.IntegerChoices):
        STATED = 0
        IMPLIED = 1  # the file states only the hyponym direction; not exported
        BORROWED = 2  # from the pivot; exported only on request

    source = link("Synset", "relations")
    kind = models.CharField(max_length=40)
    target = link("Synset", "incoming", null=True)
    outside = models.TextField(blank=True)  # the target's id, where it is not in the wordnet
    origin = models.SmallIntegerField(choices=Origin, default=Origin.STATED)

    def __str__(self) -> str:
        return self.kind


class SenseRelation(Row):
    source = link("Sense", "relations")
    kind = models.CharField(max_length=40)
    target = models.TextField()  # the id of a sense or a synset, here or outside

    class Meta:
        indexes = [models.Index(fields=["wordnet", "target"], name="sense_relation_by_target")]

    def __str__(self) -> str:
        return self.kind
