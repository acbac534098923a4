"""Keys, corpora and verdicts of commit aa63823 follow today's rules for words."""

from importlib import import_module
from pathlib import Path

from django.apps import apps

from pipeline.text.normalise import normalise, search_key
from tests.corpus_files import saved
from wordnet_app import migrations
from wordnet_app.models import Candidate, Entry
from wordnet_app.models.team import Comment
from wordnet_app.sources import text
from wordnet_app.sources.corpora import add_corpus
from wordnet_app.sources.languages import language_of


def test_keys_and_corpora_are_as_if_they_were_made_today(released):
    for model, key_of in (Entry, search_key), (Candidate, search_key), (Comment, normalise):
        assert all(row.key == key_of(row.lemma) for row in model.objects.all())
    project = released["keys"]
    assert project.changes.filter(words__contains=search_key("น้ำตา")).exists()
    found = {"'ohana": "ʻohana", "כֶּלֶב": "כלב", "ג'ירפה": "ג׳ירפה", "喜欢": "喜欢", "น้ำ": "น้ำ"}
    assert {word: text.lines_of(project, word)[0].match for word in found} == found
    assert text.lines_of(project, "ድመቷ")[0].sentence == "ድመቷ፡ተኛች።"

    opened = text.text_of(project)
    counts = dict(zip(opened.lemmas, opened.counts, strict=True))
    assert (counts["iğne"], counts["ırgat"]) == (2, 2)
    assert sum(corpus.tokens for corpus in project.corpora.all()) == len(opened.tokens)
    junk = project.candidates.filter(state="junk").values_list("lemma", flat=True)
    assert set(map(language_of(project).normalise, junk)) == {"น้ำตา", "istiridye", "ko'olau"}


def test_cards_that_had_an_old_key_for_their_lemma_get_the_texts_spelling(project, tmp_path):
    project.language = "tr"
    project.save(update_fields=["language"])
    add_corpus(project, [saved(tmp_path, "ʻiole paʻakai ʻai ai. Irmak İncir ลำ.")])
    old = ["iole", "pa'akai", "ai", "irmak", "i\u0307ncir", "ล\u0e4d\u0e32"]
    for lemma in old:
        project.candidates.create(lemma=lemma, key=lemma, pos="n", state="junk")
    (path,) = Path(migrations.__file__).parent.glob("*_keys_for_every_script.py")
    import_module(f"{migrations.__name__}.{path.stem}").retokenise(apps, None)
    lemmas = project.candidates.order_by("pk").values_list("lemma", flat=True)
    assert list(lemmas) == ["ʻiole", "paʻakai", "ai", "ırmak", "incir", "ลำ"]
