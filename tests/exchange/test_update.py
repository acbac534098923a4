"""Updating from a file, by command, page and API. The merge itself is in tests/pipeline."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from pipeline import formats
from pipeline.wordnet import index
from pipeline.wordnet.checks import run_checks
from tests.building import add_card, finish_jobs
from tests.lmf_xml import EVERYTHING
from tests.shared_data import shared
from wordnet_app.history.changes import changing
from wordnet_app.history.reverting import revert
from wordnet_app.models import Candidate, Synset
from wordnet_app.review.deciding import ACCEPT, REJECT, Choice, decide
from wordnet_app.wordnet import editing

FOOD = {
    "food": (None, "what is eaten"),
    "soup": ("food", "liquid food"),
    "bread": ("food", "baked dough"),
    "bun": ("bread", "a small bread"),
}


@pytest.fixture
def release(tmp_path):
    """Writes FOOD with some synsets changed, or removed by None. Its ids change with its name."""

    def write(name="wn", version="1", **changes):
        rows = {word: row for word, row in (FOOD | changes).items() if row}
        entries, synsets = "", ""
        for word, (parent, gloss) in rows.items():
            entries += f"""<LexicalEntry id="{name}-{word}-n">
                <Lemma writtenForm="{word}" partOfSpeech="n"/>
                <Sense id="{name}-{word}-{version}" synset="{name}-{word}"/></LexicalEntry>"""
            links = [("hyponym", child) for child, row in rows.items() if row[0] == word]
            links += [("hypernym", parent)] if parent else []
            synsets += f'<Synset id="{name}-{word}" ili="" partOfSpeech="n">'
            synsets += f"<Definition>{gloss}</Definition>"
            for kind, target in links:
                synsets += f'<SynsetRelation relType="{kind}" target="{name}-{target}"/>'
            synsets += "</Synset>"
        path = tmp_path / f"{name}-{version}.xml"
        path.write_text(
            f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="{name}" label="Food" language="en" email="a@example.org" license="x"
    version="{version}">{entries}{synsets}</Lexicon></LexicalResource>"""
        )
        return path

    return write


@pytest.fixture
def kitchen(project, release):
    command("import_wordnet", release())
    project.refresh_from_db()
    return project


@pytest.fixture
def export(tmp_path):
    def exported(*options, name="out.xml"):
        command("export_wordnet", "--out", tmp_path / name, *options)
        return tmp_path / name

    return exported


def command(name, *arguments, project="demo"):
    call_command(name, *map(str, arguments), "--project", project, stdout=(out := io.StringIO()))
    return out.getvalue()


def synset(word):
    return Synset.objects.get(senses__entry__lemma=word)


def accept(project, lemma, parent, gloss=""):
    card = add_card(project, lemma)
    choice = Choice(card, ACCEPT, "hypernym", synset(parent).uid, gloss=gloss)
    decide(project, None, [choice])
    return card


def outline(path):
    """Each synset's first word, with its parents' and its glosses."""
    wordnet = index.Wordnet(formats.read([path]))
    assert not [code for code, found in run_checks(wordnet).items() if found and code[0] == "E"]
    rows = []
    for one in wordnet.synsets:
        parents = [wordnet.lemmas[parent][0] for parent in wordnet.parents.get(one.id, ())]
        glosses = [passage["text"] for passage in one.definitions]
        rows.append((wordnet.lemmas[one.id][0], *parents, *glosses))
    return sorted(rows)


def content(path):
    """All that a file says, whatever its order and version."""
    records = list(formats.read([path]))
    for record in records:
        for part in (record, *getattr(record, "senses", ())):
            part.line = 0
            part.extra = dict(sorted(part.extra.items()))
            getattr(part, "relations", []).sort(key=lambda link: (link.kind, link.target))
    records[0].version = ""
    return {record.id: record for record in records}


def conflicts(project):
    cards = project.candidates.filter(kind="conflict", state=Candidate.State.WAITING)
    return {card.lemma: card for card in cards}


def test_a_release_with_new_ids_is_taken_beside_our_work_and_undone(kitchen, release, export):
    ramen = accept(kitchen, "ramen", "soup", "noodle soup")
    waiting = add_card(kitchen, "miso", ("hypernym", synset("soup"), 0.9))
    before = content(export())
    new = release("own", "2", bread=("food", "baked flour"), bun=None, tea=("food", "a drink"))

    assert "Synsets added: 1 (tea)" in command("update_wordnet", new, "--dry-run")
    assert content(export()) == before

    command("update_wordnet", new)
    assert outline(export()) == [
        ("bread", "food", "baked flour"),
        ("food", "what is eaten"),
        ("ramen", "soup", "noodle soup"),
        ("soup", "food", "liquid food"),
        ("tea", "food", "a drink"),
    ]
    assert (ramen.decisions.get().target, waiting.proposals.get().target) == ("own-soup",) * 2
    ours = index.Wordnet(formats.read([export("--only", "extension")]))
    assert [entry.lemma for entry in ours.entries] == ["ramen"]
    assert ours.lexicons[0].extends == "own"

    update = kitchen.changes.latest("pk")
    assert "nothing changes" in command("update_wordnet", new)
    assert kitchen.changes.latest("pk") == update

    revert(update, None)
    assert content(export()) == before
    assert (ramen.decisions.get().target, waiting.proposals.get().target) == ("wn-soup",) * 2


def test_the_next_release_is_compared_with_the_last(kitchen, release, export):
    accept(kitchen, "ramen", "soup")
    command("update_wordnet", release("wn", "2", tea=("food", "a drink"), cake=("food", "sweet")))
    command("update_wordnet", release("wn", "3", tea=("food", "a hot drink")))
    rows = outline(export())
    assert ("tea", "food", "a hot drink") in rows
    assert [row[0] for row in rows] == ["bread", "bun", "food", "ramen", "soup", "tea"]
    assert not conflicts(kitchen)


def test_a_colleagues_work_outlives_the_next_release(kitchen, release, export):
    command("update_wordnet", release(tea=("food", "a drink")))
    command("update_wordnet", release("wn", "2", cake=("food", "sweet")))
    assert {"tea", "cake"} <= {row[0] for row in outline(export())}


@pytest.fixture
def clashing(kitchen, release):
    accept(kitchen, "ramen", "soup", "our noodles")
    accept(kitchen, "brioche", "bun")
    with changing(kitchen, None, "synset:edit") as editor:
        editing.set_gloss(editor, synset("soup"), "our soup")
    changes = {
        "soup": ("food", "their soup"),
        "ramen": ("food", "their noodles"),
        "tonkotsu": ("ramen", "with pork"),
        "bun": None,
    }
    command("update_wordnet", release("own", "2", **changes))
    return kitchen


def test_our_side_stands_until_conflicts_are_settled(clashing, export):
    assert set(conflicts(clashing)) == {"soup", "ramen", "bun"}
    assert outline(export()) == [
        ("bread", "food", "baked dough"),
        ("brioche", "bun"),
        ("bun", "bread", "a small bread"),
        ("food", "what is eaten"),
        ("ramen", "soup", "our noodles"),
        ("soup", "food", "our soup"),
        ("tonkotsu", "ramen", "with pork"),
    ]
    revert(clashing.changes.latest("pk"), None)
    assert not clashing.candidates.filter(kind="conflict")


@pytest.mark.parametrize(
    ("word", "answer", "rows"),
    [
        ("soup", "theirs", [("soup", "food", "their soup")]),
        ("bun", "theirs", [("brioche", "bread")]),
        ("ramen", "theirs", [("ramen", "soup", "their noodles", "our noodles")]),
        ("ramen", "both", [("ramen", "food", "their noodles"), ("ramen", "soup", "our noodles")]),
    ],
)
def test_their_side_is_taken_and_undone(clashing, export, word, answer, rows):
    before = content(export())
    decide(clashing, None, [Choice(conflicts(clashing)[word], ACCEPT, answer)])
    assert set(rows) <= set(outline(export()))
    assert word not in conflicts(clashing)
    revert(clashing.changes.latest("pk"), None)
    assert content(export()) == before


def test_keeping_ours_is_remembered(clashing, release):
    for card in conflicts(clashing).values():
        decide(clashing, None, [Choice(card, REJECT)])
    changes = {"soup": ("food", "their soup"), "ramen": ("food", "their noodles"), "bun": None}
    changes["tonkotsu"] = "ramen", "with pork"
    command("update_wordnet", release("own", "3", **changes))
    assert not conflicts(clashing)
    assert synset("soup").gloss == "our soup"


@pytest.mark.parametrize("name", ["out.xml", "out.json", "out.ttl", "out.tab", "out.xlsx"])
def test_taking_back_our_own_export_changes_nothing(project, release, export, name):
    holds_one_language = name.endswith((".tab", ".xlsx"))
    command("import_wordnet", release() if holds_one_language else EVERYTHING)
    project.refresh_from_db()
    with changing(project, None, "synset:edit") as editor:
        parent = Synset.objects.of(project.wordnet_id).filter(pos="n").earliest("pk")
        editing.new_synset(editor, ["ramen"], "n", "noodle soup", parent)
        editing.add_sense(editor, parent, "stuff", "n")
    assert "nothing changes" in command("update_wordnet", export(name=name))
    assert project.changes.count() == 1


def test_an_edited_export_is_compared_with_the_wordnet_as_it_was_then(kitchen, export):
    accept(kitchen, "ramen", "soup", "noodles")
    accept(kitchen, "pho", "soup")
    copy = export(name="copy.xml")
    copy.write_text(copy.read_text().replace(">noodles<", ">noodle soup<"))
    with changing(kitchen, None, "synset:delete") as editor:
        editing.delete_synset(editor, synset("pho"))
    accept(kitchen, "borscht", "soup")

    command("update_wordnet", copy)
    below_soup = [row for row in outline(export()) if row[1] == "soup"]
    assert below_soup == [("borscht", "soup"), ("ramen", "soup", "noodle soup")]
    assert not conflicts(kitchen)


@pytest.mark.parametrize("how", ["import_wordnet", "update_wordnet"])
def test_an_extension_made_for_another_version_fits(kitchen, release, export, how):
    accept(kitchen, "ramen", "soup")
    extension = export("--only", "extension", name="ours.xml")
    command("import_wordnet", release("own", "2"), project="later")
    command(how, extension, project="later")
    command("export_wordnet", "--out", extension, project="later")
    assert ("ramen", "soup") in outline(extension)


def test_new_synsets_are_linked_to_the_pivot(project, release, export, tmp_path):
    def with_ilis(path):
        for number, word in enumerate([*FOOD, "tea"], 1):
            path.write_text(
                path.read_text().replace(f'-{word}" ili=""', f'-{word}" ili="i{number}"')
            )
        return path

    def flat(version, *words):
        rows = {word: (None, word) if word in words else None for word in [*FOOD, "tea"]}
        return with_ilis(release("wn", version, **rows))

    command("import_wordnet", flat("1", "food", "bun"))
    command("set_pivot", with_ilis(release("pivot", tea=("food", "a drink"))))
    before = outline(export("--borrowed"))
    command("update_wordnet", flat("2", "food", "bun", "bread"))
    assert [row[:2] for row in outline(export("--borrowed"))[:2]] == [
        ("bread", "food"),
        ("bun", "bread"),
    ]
    revert(project.changes.latest("pk"), None)
    assert outline(export("--borrowed")) == before


def test_a_format_without_ilis_removes_none(project, release, tmp_path):
    file = release()
    file.write_text(file.read_text().replace('-food" ili=""', '-food" ili="i1"'))
    command("import_wordnet", file)
    rows = [
        f"<SYNSET><ID>wn-{word}</ID><POS>n</POS><SYNONYM><LITERAL>{word}</LITERAL></SYNONYM>"
        f"<DEF>{gloss}</DEF></SYNSET>"
        for word, (_parent, gloss) in (FOOD | {"food": (None, "nourishment")}).items()
    ]
    (visdic := tmp_path / "visdic.xml").write_text(f"<WN>{''.join(rows)}</WN>")
    command("update_wordnet", visdic)
    assert (synset("food").gloss, synset("food").ili) == ("nourishment", "i1")
    assert synset("bun").relations.get().target == synset("bread")


def test_a_part_of_the_wordnet_is_refused(project, release):
    many = {f"dish{number}": ("food", f"dish {number}") for number in range(30)}
    command("import_wordnet", release(**many))
    with pytest.raises(CommandError, match="only 4 of this wordnet's 34 synsets"):
        command("update_wordnet", release("wn", "2"))


def test_the_page_previews_and_then_updates_once(kitchen, owner, client_of, release):
    client, file = client_of(owner), release("wn", "2", tea=("food", "a drink"))
    upload = SimpleUploadedFile(file.name, file.read_bytes())
    preview = client.post("/p/demo/import/update/", {"uploads": upload}).url
    finish_jobs()
    assert "Synsets added: 1 (tea)" in client.get(preview).text
    assert not kitchen.changes.exists()

    client.post(preview)
    assert finish_jobs().result["message"] == "The wordnet is updated, with no conflicts."
    assert "has been taken since" in client.post(preview, {"again": "1"}).text
    assert kitchen.changes.get().user == owner


def test_a_real_release_in_which_every_id_changed(project, export):
    old, new = (shared(f"data/wordnets/oewn{year}-noun-food.xml.gz") for year in (2020, 2021))
    command("import_wordnet", old)
    before = content(export())
    command("update_wordnet", new)
    assert not conflicts(project)

    updated = content(export())
    command("import_wordnet", new, project="fresh")
    command("export_wordnet", "--out", path := export(), project="fresh")
    assert updated == content(path)

    revert(project.changes.standing().get(), None)
    assert content(export()) == before
