"""An export loses nothing, and is valid against the DTD that it names or says why it is not."""

import pytest
import wn
from django.core.management import call_command

from pipeline import formats
from pipeline.wordnet.cleanup import repair_structure
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Entry, Lexicon, Relation, Sense, Synset
from tests.editing import edit, keys_by_id, sense_of, shown
from tests.lmf_xml import dtd_errors, fill, small_wordnet
from tests.shared_data import shared
from wordnet_app.exchange.exporting import export_changes, export_whole
from wordnet_app.models import Entry as StoredEntry
from wordnet_app.models import Synset as StoredSynset
from wordnet_app.wordnet.cleaning import clean_up
from wordnet_app.wordnet.editing import actions
from wordnet_app.wordnet.graphs import graph_of
from wordnet_app.wordnet.health import examined


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.xml"


def written(records, out, format=""):
    return "\n".join(formats.write(records, out, format).lines())


def exported(project, out, format=""):
    return "\n".join(export_whole(project, out, format).lines())


def words_in(out, synset):
    return [entry.lemma for entry, _ in Wordnet(formats.read([out])).members[synset]]


def test_a_changed_order_of_words_is_exported_and_listed(project, out, tmp_path):
    records = small_wordnet({"a": "cat, puss"})
    records[0].lmf_version = "1.0"
    fill(project, records)
    key = keys_by_id(project)["a"]
    edit(project, key, new_lemmas=["moggy"])
    assert exported(project, out) == ""
    edit(project, key, order=[sense_of(key, "puss")])
    assert "Written as WN-LMF 1.1, since 1.0 cannot hold the order" in exported(project, out)
    assert (words_in(out, "a"), dtd_errors(out)) == (["puss", "cat", "moggy"], [])
    export_changes(project, tmp_path / "changes.tsv")
    assert (
        "order changed\t{cat, puss, moggy}\tpuss, cat, moggy"
        in (tmp_path / "changes.tsv").read_text()
    )


def test_a_word_with_an_earlier_entry_stays_last_in_the_synset_it_joined(project, out):
    fill(project, small_wordnet({"a": "cat", "b": "jazzman"}))
    edit(project, keys_by_id(project)["b"], new_lemmas=["cat"])
    exported(project, out)
    assert words_in(out, "b") == ["jazzman", "cat"]


def two_lexicons(version):
    records = small_wordnet({"a": "cat"}) + small_wordnet({"b": "katt"}, id="u")
    for lexicon in Wordnet(records).lexicons:
        lexicon.lmf_version = version
        lexicon.extra = {"Requires": [{"ref": "base", "version": "2"}]}
    return records


def test_two_lexicons_may_require_one_wordnet(out):
    assert "Written as WN-LMF 1.4" in written(two_lexicons("1.1"), out)
    assert (out.read_text().count("<Requires"), dtd_errors(out)) == (2, [])
    assert "kept as text in dc:relation" in written(two_lexicons("1.4"), out, "lmf-1.1")
    assert ('dc:relation="requires base:2"' in out.read_text(), dtd_errors(out)) == (True, [])


def test_an_attribute_that_no_dtd_has_is_kept_in_a_note(out):
    records = small_wordnet({"a": "cat"})
    records[-1].extra = {"colour": "grey", "lexicalized": "maybe"}
    assert "“colour”" in written(records, out)
    assert dtd_errors(out) == []
    assert 'note="colour: grey; lexicalized: maybe"' in out.read_text()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda r: r[-1].relations.append(Relation("also", "far")), "lead out of the file"),
        (lambda r: r[1].senses[0].relations.append(Relation("also", "far")), "lead out"),
        (lambda r: r[-1].members.append("far"), "ids that are not in the file"),
        (lambda r: setattr(r[1], "id", "o'clock"), "XML does not allow"),
        (lambda r: setattr(r[1], "pos", "q"), "unknown parts of speech"),
        (lambda r: r.extend(small_wordnet({"a": "katt"}, id="u")), "used twice"),
        (lambda r: r.pop(1), "without words"),
    ],
)
def test_a_file_that_cannot_be_valid_says_why(out, damage, cause):
    damage(records := small_wordnet({"a": "cat"}))
    assert cause in written(records, out)
    assert dtd_errors(out)


@pytest.mark.parametrize("year", [2020, 2021])
def test_a_slice_of_open_english_wordnet_is_valid_once_repaired(project, out, year):
    source = shared(f"data/wordnets/oewn{year}-noun-food.xml.gz")
    call_command("import_wordnet", str(source), project="demo")
    assert "not valid against its DTD" in exported(project, out)
    clean_up(project, None, "structure", repair_structure(examined(project)[0]).digest())
    for format in ("lmf-1.0", ""):
        assert "not valid" not in exported(project, out, format)
        assert dtd_errors(out) == []
    assert ' n="0"' in out.read_text("utf-8")
    exported(project, out, "tab")
    assert "\nENG31-07608339-n\teng:lemma\tratatouille\n" in out.read_text("utf-8")


@pytest.fixture
def extended(project):
    base = small_wordnet({"a": "cat", "b": "pet"})
    base[-2].definitions = []
    sense = Sense("cat-a", "", examples=[{"text": "the cat sat"}], external=True)
    extension = [
        Lexicon("more", "More", "en", extends="t", extra={"Extends": {"version": "1.0"}}),
        Entry("cat-n", "", "", [sense], {"Form": [{"writtenForm": "catte"}]}, external=True),
        Entry("puss-n", "puss", "n", [Sense("puss-a", "a")]),
        Synset("a", "", "", [{"text": "it purrs"}], [{"text": "cats purr"}], external=True),
    ]
    fill(project, base + extension)
    return keys_by_id(project)


def test_a_base_and_its_extension_are_one_valid_lexicon(
    project, extended, out, tmp_path, monkeypatch
):
    assert "written into their base" in exported(project, out)
    assert dtd_errors(out) == []
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    wn.add(out, progress_handler=None)
    [cat] = wn.synsets("puss")
    assert (cat.definition(), cat.examples(), cat.lemmas()) == (
        "it purrs",
        ["cats purr"],
        ["cat", "puss"],
    )


def test_what_an_extension_adds_is_shown_and_outlives_a_merge(project, extended, viewer, client_of):
    client, entry = client_of(viewer), StoredEntry.objects.get(lemma="cat")
    for address in (f"synsets/{extended['a']}", f"words/{entry.pk}"):
        page = client.get(f"/p/demo/wordnet/{address}/").text
        assert all(text in page for text in ("it purrs", "cats purr", "the cat sat"))
    assert "catte" in page
    assert shown(extended["a"]).gloss == graph_of(project.wordnet_id).synsets["a"].gloss
    assert "Every synset has a gloss" in client.get("/p/demo/wordnet/glosses/").text
    actions.merge(project, None, extended["a"], extended["b"])
    assert {"text": "it purrs"} in StoredSynset.objects.get(pk=extended["b"]).definitions
