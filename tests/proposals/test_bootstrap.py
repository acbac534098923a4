import csv
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from pipeline.wordnet import records
from pipeline.wordnet.report import Report
from tests.building import add_synsets, finish_jobs
from tests.corpus_making import TOPICS, topical_sentences
from tests.outline import outline
from wordnet_app.history.reverting import revert
from wordnet_app.models import Entry, Proposal, Synset
from wordnet_app.proposals import patterns, runs, similar
from wordnet_app.review import deciding
from wordnet_app.sources import translations
from wordnet_app.sources.corpora import add_corpus
from wordnet_app.wordnet import pivots
from wordnet_app.wordnet.gaps import gaps_of
from wordnet_app.wordnet.graphs import graph_of

NEW_PATTERN = {"notation": "H beside LIST", "name": "beside", "trust": 0.5, "on": "on"}


@pytest.fixture
def text(project, tmp_path):
    (file := tmp_path / "text.txt").write_text("\n".join(topical_sentences()))
    add_corpus(project, [file])


@pytest.fixture
def pivot(project):
    stream = [records.Lexicon("pv", "Pivot", "en", "", "", "1")]
    for number, (lemma, above) in enumerate(
        [("craft", ""), ("boat", "craft"), ("canoe", "boat")], 1
    ):
        stream.append(records.Entry(f"w{number}", lemma, "n", [records.Sense(f"s{number}", lemma)]))
        links = [records.Relation("hypernym", above)] if above else []
        stream.append(
            records.Synset(
                lemma, "n", f"i{number}", definitions=[{"text": f"a {lemma}"}], relations=links
            )
        )
    pivots.set_pivot(project, stream, {}, Report())


@pytest.fixture
def as_owner(client_of, owner):
    return client_of(owner)


def url(name, *arguments):
    return reverse(name, args=["demo", *arguments])


def propose(project, *options):
    call_command("propose", "--project", "demo", *options)
    project.refresh_from_db()
    return {candidate.lemma: candidate for candidate in project.candidates.exclude(position=None)}


def places(candidate):
    return list(
        Proposal.objects.current()
        .filter(candidate=candidate)
        .order_by("position")
        .values_list("relation", "target")
    )


def accept_first(project, user, candidate):
    return deciding.decide(
        project, user, [deciding.Choice(candidate, deciding.ACCEPT, *places(candidate)[0])]
    )


def links(project):
    nodes = graph_of(project.wordnet_id).synsets
    return {
        (*node.lemmas, *(",".join(nodes[id].lemmas) for id in node.hypernyms))
        for node in nodes.values()
    }


def test_an_empty_project_grows_from_pairs_and_each_pattern_shows_its_acceptance(
    project, owner, text, as_owner
):
    cards = propose(project)
    assert places(cards["dog"])[0] == ("hypernym", "new:animal")
    assert {relation for relation, _ in places(cards["ferry"])} == {"synonym"}
    assert "the" not in cards
    accept_first(project, owner, cards["dog"])
    deciding.decide(
        project, owner, [deciding.Choice(cards["plum"], deciding.REJECT, "hypernym", "new:boat")]
    )
    assert links(project) == {("dog", "animal"), ("animal",)}
    assert "(1 of 2)" in as_owner.get(url("patterns")).text
    cards = propose(project)
    assert places(cards["cat"])[0] == (
        "hypernym",
        Entry.objects.get(lemma="animal").senses.get().synset.uid,
    )


def test_a_pair_gives_a_parent_to_a_synset_that_has_none(project, owner, text):
    add_synsets(project, [("dog", None, ""), ("animal", None, "")])
    accept_first(project, owner, propose(project)["dog"])
    assert links(project) == {("dog", "animal"), ("animal",)}


def test_with_a_word_list_only_its_words_get_cards(project, text, tmp_path):
    (words := tmp_path / "words.txt").write_text("kayak\nferry\n")
    assert propose(project, "--words", str(words)).keys() == {"kayak", "ferry"}


def test_extract_pairs_writes_the_surest_first_and_scores_them(project, text, tmp_path, capsys):
    (gold := tmp_path / "gold.csv").write_text(
        "hyponym,hypernym\nDogs,animals\ncanoe,boat\nsloop,boat\n"
    )
    call_command(
        "extract_pairs",
        "--project",
        "demo",
        "--out",
        str(out := tmp_path / "pairs.tsv"),
        "--gold",
        str(gold),
    )
    rows = list(csv.DictReader(out.read_text().splitlines(), delimiter="\t"))
    assert list(rows[0])[:5] == ["hyponym", "hypernym", "confidence", "pattern", "sentence"]
    assert rows == sorted(rows, key=lambda row: -float(row["confidence"]))
    printed = capsys.readouterr().out
    assert "Patterns alone: precision 0.222, recall 0.667" in printed
    assert "With the word2vec filter: precision 0.250, recall 0.667" in printed


def test_an_owner_edits_patterns_and_the_history_undoes_it(project, owner, as_owner):
    assert (
        "linking word" in as_owner.post(url("pattern"), NEW_PATTERN | {"notation": "H LIST"}).text
    )
    assert "already" in as_owner.post(url("pattern"), NEW_PATTERN | {"name": "such as"}).text
    as_owner.post(url("pattern") + "?name=such+as", NEW_PATTERN)
    project.refresh_from_db()
    assert patterns.grammar_of(project).patterns[0].notation == "H beside LIST"
    revert(project.changes.get(), owner)
    project.refresh_from_db()
    assert project.patterns is None


def test_only_the_word_lists_that_were_changed_are_kept(project, as_owner):
    as_owner.post(
        url("pattern_words"),
        patterns.grammar_data(project) | {"conjunctions": "and\r\nnor", "patterns": ""},
    )
    project.refresh_from_db()
    assert project.patterns == {"conjunctions": "and nor"}


def test_a_reviewer_may_not_edit_patterns(client_of, reviewer):
    assert client_of(reviewer).post(url("pattern"), NEW_PATTERN).status_code == 403


def test_a_discovered_pattern_is_kept_or_dropped(project, text, as_owner):
    assert "not two words" in as_owner.post(url("pattern_discovery"), {"seeds": "dog"}).text
    as_owner.post(
        url("pattern_discovery"), {"seeds": "dogs, animals\r\ncanoe boat\r\napple -> fruit"}
    )
    first, second, *_ = (finding["notation"] for finding in finish_jobs().result["findings"])
    assert first == "H [,] such as LIST"
    as_owner.post(url("judge_pattern"), {"keep": first})
    page = as_owner.post(url("judge_pattern"), {"drop": second}, follow=True)
    project.refresh_from_db()
    assert patterns.grammar_of(project).patterns[-1].notation == first
    assert f">{second}<" not in page.text


def test_rated_pairs_are_correlated_under_both_models(project, text, as_owner):
    rows = [
        f"{a},{b},{int(a in words and b in words)}"
        for words in [TOPICS["boat"]]
        for a in words[:3]
        for b in ("sloop", "pig", "figs", "zebra")
    ]
    file = SimpleUploadedFile("rated.csv", "\n".join(["word1,word2,similarity", *rows]).encode())
    as_owner.post(url("rated_pairs"), {"rated": file})
    models = finish_jobs().result["models"]
    assert [(row["model"], row["used"], row["pearson"] > 0.9) for row in models] == [
        ("CBOW", 9, True),
        ("skip-gram", 9, True),
    ]
    assert "9 of 12" in as_owner.get(url("rated_pairs")).text


def add_translations(tmp_path):
    (file := tmp_path / "list.tsv").write_text(
        "lemma\ttranslation\nfarkost\tcraft\nbåt\tboat\nkanot\tcanoe\n", encoding="utf-8"
    )
    call_command("add_translations", str(file), "--project", "demo")


def test_an_accepted_translation_inherits_its_ili_and_place_with_no_corpus(
    project, owner, pivot, tmp_path
):
    add_translations(tmp_path)
    add_translations(tmp_path)
    assert translations.dictionaries_of(project).count() == 1
    cards = propose(project)
    accept_first(project, owner, cards["kanot"])
    accept_first(project, owner, cards["farkost"])
    assert links(project) == {("kanot", "farkost"), ("farkost",)}
    assert Entry.objects.get(lemma="kanot").senses.get().synset.ili == "i3"


def test_a_concept_marked_as_having_no_word_keeps_its_place_and_is_not_proposed(
    project, owner, pivot, tmp_path, as_owner
):
    add_translations(tmp_path)
    accept_first(project, owner, propose(project)["kanot"])
    boat, canoe = (Synset.objects.get(wordnet=project.pivot, uid=uid) for uid in ("boat", "canoe"))
    assert "a boat" in as_owner.post(url("mark_gap", boat.pk), follow=True).text
    assert as_owner.post(url("mark_gap", canoe.pk)).status_code == 422
    assert links(project) == {("kanot", ""), ()}
    assert gaps_of(project).get().ili == "i2"
    assert "båt" not in propose(project)


def test_the_same_synonym_ticked_twice_is_one_sense(project, owner):
    for _ in range(2):
        similar.make_synset(project, owner, ["boat", "vessel"], "n", "")
    assert outline(project) == ["boat, vessel"]


def test_a_synset_of_known_words_is_made_only_once_someone_says_which(project, owner):
    similar.make_synset(project, owner, ["boat", "vessel"], "n", "")
    with pytest.raises(similar.WhichSynset) as question:
        similar.make_synset(project, owner, ["ship", "vessel"], "n", "it floats")
    assert outline(project) == ["boat, vessel"]
    [old] = question.value.synsets
    said = similar.make_synset(project, owner, ["ship", "vessel"], "n", "it floats", old.pk)
    assert said == "Added to “boat, vessel”: ship, the gloss."
    similar.make_synset(project, owner, ["vessel", "vein"], "n", "a tube", similar.NEW_SYNSET)
    nodes = graph_of(project.wordnet_id).synsets.values()
    assert {node.gloss: set(node.lemmas) for node in nodes} == {
        "it floats": {"boat", "vessel", "ship"},
        "a tube": {"vessel", "vein"},
    }


def test_similar_words_finds_an_irregular_form_under_its_lemma(project, as_owner, tmp_path):
    made = [f"They {verb} {n} boats." for n in range(20) for verb in ("make", "made")]
    (file := tmp_path / "text.txt").write_text("\n".join([*topical_sentences(), *made]))
    add_corpus(project, [file])
    as_owner.post(url("train_similar"))
    finish_jobs()
    page = as_owner.get(url("similar"), {"q": "made"})
    assert (page.context["word"], "no vector" in page.text) == ("make", False)


def test_the_banner_counts_only_the_decisions_that_teach(project, owner, pivot, tmp_path):
    add_translations(tmp_path)
    cards = propose(project)
    project.refresh_from_db()
    accept_first(project, owner, cards["kanot"])
    in_bulk = deciding.Choice(cards["båt"], deciding.ACCEPT, "synonym", "pivot:boat")
    deciding.decide_many(project, owner, [in_bulk])
    assert (project.decisions.count(), runs.decided_since_run(project)) == (2, 1)


def test_a_linked_wordnet_with_no_text_is_evaluated_on_concepts(
    project, as_owner, tmp_path, capsys
):
    names = ["".join(letters) for letters in product("bdfgk", "aeiou", "lmnr")]
    for file, suffix in ("own.tab", "xy"), ("pivot.tab", ""):
        rows = [f"{number:08}-n\tlemma\t{name}{suffix}" for number, name in enumerate(names, 1)]
        (tmp_path / file).write_text("\n".join(["# Test\teng\t-\t-", *rows]))
    (tmp_path / "list.tsv").write_text("".join(f"{name}xy\t{name}\tn\n" for name in names))
    commands = {
        "import_wordnet": "own.tab",
        "set_pivot": "pivot.tab",
        "add_translations": "list.tsv",
    }
    for command, file in commands.items():
        call_command(command, str(tmp_path / file), "--project", "demo")
    call_command("evaluate", "--project", "demo")
    *_, heading, ranker, baseline = capsys.readouterr().out.splitlines()
    assert heading.startswith("concepts, 20 test words")
    assert (ranker.split()[1], baseline.split()[2]) == ("100%", "100%")
    assert "First sense" in as_owner.get(url("evaluation")).text
