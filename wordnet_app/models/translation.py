from django.db import models


class TranslationList(models.Model):
    """An uploaded dictionary, from the project's language into its pivot's."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="translation_lists")
    name = models.TextField()
    created = models.DateTimeField(auto_now_add=True)
    # The same for the same senses. It is empty, and the dictionary hidden, until all are in.
    fingerprint = models.CharField(max_length=64, default="")
    words = models.IntegerField(default=0)
    format = models.TextField(default="table")
    # Its headwords were the pivot's, so it was turned round.
    from_pivot = models.BooleanField(default=False)
    # Neither the file nor its owner said which way it runs, and there was no pivot to show it.
    awaits_pivot = models.BooleanField(default=False, db_default=False)
    # What was left out or assumed in reading it.
    notes = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name


class Translation(models.Model):
    """A dictionary's sense. Rows with the same lemma, pos and sense are read as one."""

    source = models.ForeignKey(TranslationList, models.CASCADE, related_name="rows")
    lemma = models.TextField()
    pos = models.CharField(max_length=1, blank=True)
    sense = models.TextField(default="")
    definition = models.TextField(default="")
    gloss = models.TextField(default="")
    # Each of these three has an item on each line.
    translation = models.TextField()
    examples = models.TextField(default="")
    domains = models.TextField(default="")

    class Meta:
        indexes = [models.Index(fields=["lemma"], name="translation_by_lemma")]

    def __str__(self) -> str:
        return f"{self.lemma}: {self.translation}"


class ConceptList(models.Model):
    """Concepts that a team has set out to cover, such as Princeton's core."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="concept_lists")
    name = models.TextField()
    # Each as pipeline.wordnet.linking.Concept stores one.
    concepts = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name
