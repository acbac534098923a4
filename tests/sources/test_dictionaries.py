import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from pipeline import formats
from tests.building import finish_jobs
from tests.pivot_making import pivot_records
from wordnet_app.models.translation import Translation
from wordnet_app.projects.projects import create_project
from wordnet_app.sources import translations

FIRST = "\\lx hund\n\\ps n\n\\de dog\n\\xv Hunden gjør.\n\\sd animals\n\\sn 2\n\\de scoundrel\n"
SECOND = "\\lx hund\n\\ps n\n\\de hot dog\n\\sn 2\n\\de scoundrel\n\\ge cur\n"


@pytest.fixture
def add(project, tmp_path):
    def add(*texts):
        paths = [tmp_path / f"{number}.sfm" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        call_command("add_translations", *map(str, paths), "--project", "demo")

    return add


def test_a_meaning_has_one_number_in_all_dictionaries(project, add):
    add(FIRST)
    add(FIRST, SECOND)
    assert translations.dictionaries_of(project).count() == 2
    assert [(one.sense, one.translations) for one in translations.senses_of(project)] == [
        ("1", ("dog",)),
        ("2", ("scoundrel", "cur")),
        ("3", ("hot dog",)),
    ]
    first = translations.sense_of(project, "hund", "n", "1")
    assert (first.gloss, first.examples, first.domains) == ("dog", ("Hunden gjør.",), ("animals",))


def test_a_decided_sense_keeps_its_number_in_a_new_edition(project, add):
    project.candidates.create(lemma="hund", pos="n", sense="1", gloss="dog", state="placed")
    add(SECOND + "\\sn 3\n\\de dog\n")
    numbers = {one.gloss: one.sense for one in translations.senses_of(project)}
    assert numbers == {"dog": "1", "hot dog": "2", "scoundrel": "3"}


def test_one_broken_file_leaves_nothing_of_any(project, add):
    with pytest.raises(CommandError, match=r"1\.sfm, line 3"):
        add(FIRST, "\\lx a\n\\ge b\n\\lx\n\\ge c\n")
    assert not project.translation_lists.exists()
    assert not Translation.objects.exists()


FROM_ENGLISH = 'word,translation,pos\ndog,"hund, bikkje",n\ncat,katt,n\nanimal,dyr,n\n'


@pytest.mark.parametrize(
    ("steps", "options", "lemmas"),
    [
        (["set_pivot", "add_translations"], [], "hund bikkje katt dyr"),
        (["add_translations", "set_pivot"], [], "hund bikkje katt dyr"),
        (["add_translations", "set_pivot"], ["--headwords", "project"], "dog cat animal"),
    ],
)
def test_a_table_out_of_english_is_turned_round_even_before_the_pivot(
    tmp_path, db, steps, options, lemmas
):
    (tmp_path / "ord.csv").write_text(FROM_ENGLISH, encoding="utf-8")
    formats.write(pivot_records(), tmp_path / "pivot.xml")
    arguments = {
        "set_pivot": [tmp_path / "pivot.xml"],
        "add_translations": [tmp_path / "ord.csv", *options],
    }
    project = create_project("norsk", "nb")
    for step in steps:
        call_command(step, *map(str, arguments[step]), "--project", "norsk")
    assert [sense.lemma for sense in translations.senses_of(project)] == lemmas.split()
    assert translations.dictionaries_of(project).get().from_pivot == (not options)


TRILINGUAL = {
    "ord.sfm": "\\lx bjørn\n\\ps n\n\\ge bear\n\\gn ours\n",
    "ord.lift": '<?xml version="1.0" encoding="UTF-16"?><lift><entry><lexical-unit>'
    '<form lang="nb"><text>bjørn</text></form></lexical-unit><sense>'
    '<gloss lang="en"><text>bear</text></gloss><gloss lang="fr"><text>ours</text></gloss>'
    "</sense></entry></lift>",
}


@pytest.fixture
def run_in_norsk(db, tmp_path):
    """Each step is a pivot's language, or a dictionary's file name and text."""

    def run(*steps):
        project = create_project("norsk", "nb")
        for step in steps:
            if isinstance(step, str):
                command, path = "set_pivot", tmp_path / "pivot.xml"
                formats.write(pivot_records(), path)
                path.write_bytes(path.read_bytes().replace(b'"en"', f'"{step}"'.encode()))
            else:
                command, path = "add_translations", tmp_path / step[0]
                path.write_text(step[1], encoding="utf-16")
            call_command(command, str(path), "--project", "norsk")
        assert not (project.folder / translations.KEPT_FILES).exists()
        assert project.translation_lists.count() == 1
        return [
            (one.lemma, one.sense, *one.translations) for one in translations.senses_of(project)
        ]

    return run


@pytest.mark.parametrize("file", TRILINGUAL.items(), ids=list(TRILINGUAL))
@pytest.mark.parametrize(("language", "translation"), [("fr", "ours"), ("en", "bear")])
def test_a_dictionary_added_first_is_read_in_the_pivots_language(
    run_in_norsk, file, language, translation
):
    assert run_in_norsk(file, language) == [("bjørn", "1", translation)]


def test_one_without_the_pivots_language_stays_with_a_note(run_in_norsk, capsys):
    assert run_in_norsk(("ord.sfm", "\\lx bjørn\n\\ge bear\n"), "fr") == [("bjørn", "1", "bear")]
    assert "It stays as it was read" in capsys.readouterr().out


def test_a_pivot_in_another_language_names_what_to_add_again(run_in_norsk, capsys):
    run_in_norsk("en", ("ord.sfm", TRILINGUAL["ord.sfm"]), "fr")
    assert "ord.sfm was added before this pivot" in capsys.readouterr().out


def test_one_without_english_asks_for_the_pivot(run_in_norsk):
    with pytest.raises(CommandError, match="set it first"):
        run_in_norsk(("ord.sfm", "\\lx bjørn\n\\gn ours\n"))


def test_the_page_shows_what_was_understood(project, owner, client_of):
    client, url = client_of(owner), reverse("translations", args=["demo"])
    text = FIRST + "\\lx denne\n\\ps dem\n\\ge this\n"
    client.post(url, {"file": SimpleUploadedFile("ord.sfm", text.encode())})
    finish_jobs()
    page = client.get(url).text
    assert all(part in page for part in ["Toolbox", "Hunden gjør.", "animals", "dem 1"])
    whole = reverse("dictionary", args=["demo", translations.dictionaries_of(project).get().pk])
    found = client.get(whole, {"q": "scound"}).text
    assert "scoundrel" in found
    assert "animals" not in found
