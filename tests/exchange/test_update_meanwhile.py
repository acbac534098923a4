"""An update in parts, while a colleague goes on working, and when it is stopped half-way."""

import re

import pytest

from pipeline import formats
from pipeline.wordnet import index
from tests.building import add_card
from tests.exchange import test_update
from tests.exchange.test_update import accept, command, conflicts, content, outline, synset
from tests.snapshot import snapshot
from wordnet_app.exchange.updating import applying
from wordnet_app.history.changes import changing
from wordnet_app.history.reverting import revert
from wordnet_app.jobs import lifecycle, running
from wordnet_app.models import Entry, Sense, Synset
from wordnet_app.review.deciding import ACCEPT, Choice, decide
from wordnet_app.wordnet import editing
from wordnet_app.wordnet.editing import links

release, export = test_update.release, test_update.export
RENEWING, SAVING = "Taking their ids and wording", "Saving the update"
BY_SENSE, BY_ENTRY = "{name}-{word}-{version}", "{name}-{word}-n"  # how members are named
CHANGES = {"soup": ("food", "hot liquid food"), "bun": None, "tea": ("food", "a drink")}


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(applying, "THINGS_A_PART", 2)


@pytest.fixture
def linked(request, release):
    """Releases in which rows name others by id: members, and a relation between two senses."""

    def write(name, version, **changes):
        def with_members(found):
            member = getattr(request, "param", BY_SENSE).format(
                name=name, word=found[1], version=version
            )
            return f'{found[0]} members="{member}"'

        path = release(name, version, **changes)
        text = re.sub(rf'<Synset id="{name}-(\w+)"', with_members, path.read_text())
        also = f'<SenseRelation relType="also" target="{name}-soup-{version}"/></Sense>'
        path.write_text(text.replace(f'"{name}-bread"/></Lex', f'"{name}-bread">{also}</Lex'))
        return path

    return write


@pytest.fixture
def kitchen(project, linked):
    command("import_wordnet", linked("wn", "1"))
    project.refresh_from_db()
    return project


def update(project, path, meanwhile):
    """`meanwhile` is called with each stage at which the lock is free."""
    job = lifecycle.start_here(project, "update_wordnet", "Updating", [path])
    running.execute(job, lambda stage, *_: stage in (RENEWING, SAVING) and meanwhile(stage))
    project.refresh_from_db()
    return job


def once(stage, act, skipping=0):
    turns = iter([None] * skipping + [act])
    return lambda now: now == stage and (due := next(turns, None)) and due()


def edit(project, act):
    with changing(project, None, "synset:edit") as editor:
        act(editor)


def sense(word):
    return Sense.objects.get(entry__lemma=word)


def assert_no_id_dangles():
    ids = {id for model in (Entry, Sense) for id in model.objects.values_list("uid", flat=True)}
    named = [member for one in Synset.objects.all() for member in one.members]
    named += [link.target for one in Sense.objects.all() for link in one.relations.all()]
    assert set(named) <= ids


@pytest.mark.parametrize("linked", [BY_SENSE, BY_ENTRY], indirect=True)
def test_the_wordnet_is_sound_between_parts_and_is_one_entry_to_undo(kitchen, linked, export):
    before, shapes = snapshot(kitchen), set()
    card = add_card(kitchen, "miso", ("hypernym", synset("soup"), 0.9))

    def look(_stage):
        assert_no_id_dangles()
        assert card.proposals.get().target == synset("soup").uid
        shapes.add(tuple(row[:-1] for row in outline(export())))

    new = linked("own", "2", **CHANGES)
    assert update(kitchen, new, look).state == "done"
    assert len(shapes) == 1
    change = kitchen.changes.standing().get()
    assert change.summary == "Updated the wordnet from own-2.xml"
    assert change.parts.count() > 3
    assert "nothing changes" in command("update_wordnet", new)
    assert export("--only", "changes", name="ours.tsv").read_text().count("\n") == 1

    updated = content(export())
    command("import_wordnet", new, project="fresh")
    command("export_wordnet", "--out", path := export(), project="fresh")
    assert updated == content(path)
    revert(change, None)
    assert snapshot(kitchen) == before


def add_synonym(project):
    decide(
        project, None, [Choice(add_card(project, "broth"), ACCEPT, "synonym", synset("soup").uid)]
    )


def reword(project):
    edit(project, lambda editor: editor.update(synset("soup"), definitions=[{"text": "wet"}]))


EDITS = {
    "a new word": (lambda project: accept(project, "ramen", "soup"), {"ramen"}, set()),
    "a synonym": (add_synonym, {"broth"}, set()),
    "a word that they add too": (lambda project: accept(project, "tea", "food"), None, {"tea"}),
    "below what they remove": (lambda project: accept(project, "roll", "bun"), None, {"bun"}),
    "a gloss that they reword": (reword, set(), {"soup"}),
    "a relation between senses": (
        lambda project: edit(
            project, lambda editor: links.link_senses(editor, sense("food"), "also", sense("bread"))
        ),
        set(),
        set(),
    ),
}


@pytest.mark.parametrize("name", EDITS)
@pytest.mark.parametrize("stage", [RENEWING, SAVING])
def test_a_colleagues_work_counts_as_if_it_had_come_first(kitchen, linked, export, stage, name):
    act, own_words, clashes = EDITS[name]
    if stage == SAVING and act is reword:
        clashes = set()  # their gloss had come by then
    job = update(kitchen, linked("own", "2", **CHANGES), once(stage, lambda: act(kitchen)))
    assert (job.state, set(conflicts(kitchen))) == ("done", clashes)
    assert_no_id_dangles()
    rows = outline(export())
    assert ("soup", "food", "wet" if act is reword else "hot liquid food") in rows
    assert synset("soup").uid == "own-soup"
    if own_words:
        ours = index.Wordnet(formats.read([export("--only", "extension")]))
        assert {entry.lemma for entry in ours.entries} == own_words

    # The next release is compared with this one, and takes none of their work for its own.
    command("update_wordnet", linked("own", "3", **CHANGES))
    assert outline(export()) == rows


def test_a_cycle_with_a_colleagues_move_is_a_conflict(kitchen, linked, export):
    def move():
        edit(
            kitchen, lambda editor: editing.link(editor, synset("soup"), "hypernym", synset("bun"))
        )

    update(kitchen, linked("wn", "2", bread=("soup", "baked dough")), once(SAVING, move))
    assert "bread" in conflicts(kitchen)
    assert ("bread", "food", "baked dough") in outline(export())


def test_an_update_ends_however_often_it_is_overtaken(kitchen, linked, export):
    glosses = iter(["one", "two", "three"])

    def keep_rewording(stage):
        if stage == SAVING and (text := next(glosses, None)):
            edit(kitchen, lambda editor: editor.update(editor.lexicon, label=text))

    assert update(kitchen, linked("own", "2", **CHANGES), keep_rewording).state == "done"
    assert (kitchen.wordnet.lexicon.uid, kitchen.wordnet.lexicon.label) == ("own", "three")
    assert ("tea", "food", "a drink") in outline(export())


def stop():
    raise KeyboardInterrupt


@pytest.mark.parametrize("stage", [RENEWING, SAVING])
def test_a_cancelled_update_is_taken_back(kitchen, linked, stage):
    before = snapshot(kitchen)
    job = update(kitchen, linked("own", "2", **CHANGES), once(stage, stop, 3 * (stage == RENEWING)))
    assert (job.state, snapshot(kitchen)) == ("cancelled", before)
    assert kitchen.changes.exists()
    assert not kitchen.changes.standing().exists()


def test_parts_that_were_built_on_stay_until_the_update_is_finished(kitchen, linked, export):
    def reword_and_stop():
        reword(kitchen)
        stop()

    new = linked("own", "2", **CHANGES)
    job = update(kitchen, new, once(SAVING, reword_and_stop))
    assert "Give the file again to finish" in job.error
    assert kitchen.changes.earliest("pk").summary.startswith("Began to update")

    command("update_wordnet", new)
    assert outline(export()) == [
        ("bread", "food", "baked dough"),
        ("food", "what is eaten"),
        ("soup", "food", "wet"),
        ("tea", "food", "a drink"),
    ]


def test_undoing_the_first_parts_stops_the_update(kitchen, linked):
    before = snapshot(kitchen)
    undo = once(RENEWING, lambda: revert(kitchen.changes.standing().get(), None), skipping=2)
    assert "has undone the update" in update(kitchen, linked("own", "2", **CHANGES), undo).error
    assert snapshot(kitchen) == before
