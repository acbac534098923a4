from django.db import models


class TranslationList(models.Model):
    """An uploaded bilingual word list, from the project's language into its pivot's."""

    project = models.ForeignKey("Project", models.CASCADE, related_name="translation_lists")
    name = models.TextField()
    created = models.DateTimeField(auto_now_add=True)
    fingerprint = models.CharField(
        max_length=64, default=""
    )  # the same for the same rows; empty until all are in
    words = models.IntegerField(default=0)

    def __str__(self) -> str:
        return self.name


class Translation(models.Model):
    source = models.ForeignKey(TranslationList, models.CASCADE, related_name="rows")
    lemma = models.TextField()
    translation = models.TextField()
    pos = models.CharField(max_length=1, blank=True)

    def __str__(self) -> str:
        return f"{self.lemma}: {self.translation}"
