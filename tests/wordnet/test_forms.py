"""The editor's forms, as a browser sends them."""

import lxml.html
import pytest

from tests.editing import edit, findings, imported, parents_of, sense_of, shown
from wordnet_app.history.changes import changing
from wordnet_app.history.reverting import revert
from wordnet_app.models import Entry, Relation, Synset
from wordnet_app.wordnet.editing import actions

BASE = "/p/demo/wordnet"


@pytest.fixture
def client(reviewer, client_of):
    return client_of(reviewer)


@pytest.fixture
def keys(synsets):
    return {name: synset.pk for name, synset in synsets.items()}


def form_of(page):
    return lxml.html.fromstring(page.text).xpath("//main//form[@method='post']")[-1]


def filled(page, **changes):
    """What the page's form would send."""
    sent = {}
    for name, value in form_of(page).form_values():
        sent.setdefault(name, []).append(value)
    return sent | changes


def send(client, address, **changes):
    return client.post(address, filled(client.get(address), **changes))


def test_a_new_sense_of_a_word_with_a_comma_is_one_word(project, client):
    page = client.get(f"{BASE}/synsets/new/", {"lemmas": "Washington, D.C."})
    sent = filled(page)
    sent["lemmas"][0] += ", capital"
    client.post(f"{BASE}/synsets/new/", sent)
    assert shown(Synset.objects.get().pk).lemmas == ["Washington, D.C.", "capital"]


def test_a_double_click_makes_one_synset(project, client):
    sent = filled(client.get(f"{BASE}/synsets/new/"), lemmas="raft")
    first, second = (client.post(f"{BASE}/synsets/new/", sent) for _ in range(2))
    assert (Synset.objects.count(), first["Location"]) == (1, second["Location"])


def test_an_edit_follows_its_synset_into_a_merge(project, client, keys):
    address = f"{BASE}/synsets/{keys['canoe']}/edit/"
    sent = filled(client.get(address), definition="paddled", example="by canoe", lemmas="pirogue")
    actions.merge(project, None, keys["canoe"], keys["ferry"])
    page = client.post(address, sent)
    assert "merged your synset into this one" in page.text
    client.post(form_of(page).action, filled(page))
    ferry = Synset.objects.get(pk=keys["ferry"])
    assert (len(ferry.definitions), ferry.definitions[-1]) == (3, {"text": "paddled"})
    assert (ferry.examples, shown(ferry.pk).lemmas[-1]) == ([{"text": "by canoe"}], "pirogue")


@pytest.mark.parametrize("form", ["edit", "move", "merge", "split", "delete"])
def test_a_form_of_a_deleted_synset_gives_its_text_back(project, client, keys, form):
    address = f"{BASE}/synsets/{keys['fish']}/{form}/"
    sent = filled(client.get(address), reason="long thought")
    actions.delete(project, None, keys["fish"])
    page = client.post(address, sent)
    assert (page.status_code, "long thought" in page.text) == (422, True)
    assert client.get(address).status_code == 404


def test_senses_can_be_put_in_any_order(project, client):
    keys = imported(project, {"a": "bank", "b": "bank", "c": "bank"})
    entry = Entry.objects.get()
    order = [sense_of(keys[name], "bank") for name in "bca"]
    send(client, f"{BASE}/words/{entry.pk}/edit/", order=order)
    assert list(entry.senses.order_by("position").values_list("pk", flat=True)) == order


def test_findings_about_interlingual_ids_can_be_mended(project, client, keys):
    Synset.objects.filter(pk__in=[keys["dog"], keys["fish"]]).update(ili="i1")
    Synset.objects.filter(pk=keys["boat"]).update(ili="in")
    fish, boat = (f"{BASE}/synsets/{keys[name]}/edit/" for name in ("fish", "boat"))
    assert send(client, fish, definition="it swims").status_code == 302
    assert "looks like i46360" in send(client, fish, ili="46360").text
    assert "has i1 already" in send(client, boat, ili="i1").text
    assert "five words" in send(client, boat, ili_definition="a craft").text
    send(client, fish, ili=" I2")
    send(client, boat, ili_definition="a waterborne conveyance")
    assert findings(project, "W302", "W303") == {}
    assert Synset.objects.get(pk=keys["fish"]).ili == "i2"


def test_a_word_without_senses_can_be_deleted(project, client, keys):
    with changing(project, None, "wordnet:fill") as editor:
        entry = editor.create(Entry(lemma="stray", pos="n"))
    for word in (entry, Entry.objects.get(lemma="dog")):
        send(client, f"{BASE}/words/{word.pk}/edit/", delete="")
    assert findings(project, "W201") == {}
    assert shown(keys["dog"]).lemmas == ["dog", "hound"]


def test_a_split_moves_what_was_chosen_and_can_be_undone(project, client, keys):
    boat = keys["boat"]
    edit(project, boat, kind="mero_part", target=keys["fish"], examples=["row it", "a big one"])
    before = set(Relation.objects.values_list("source", "kind", "target"))
    sides = {f"side-{sense_of(boat, 'boat')}": "both", f"side-{sense_of(boat, 'vessel')}": "new"}
    send(
        client,
        f"{BASE}/synsets/{boat}/split/",
        gloss="a large craft",
        child=keys["ferry"],
        relation=Relation.objects.get(kind="mero_part").pk,
        **{"example-number": 2} | sides,
    )
    new = Synset.objects.latest("pk")
    assert (shown(boat).lemmas, shown(new.pk).lemmas) == (["boat"], ["boat", "vessel"])
    assert (new.gloss, new.examples) == ("a large craft", [{"text": "a big one"}])
    assert parents_of(new.pk) == ["entity"]
    assert [child.name for child in shown(new.pk).children] == ["ferry"]
    assert Relation.objects.get(kind="holo_part").target == new
    assert findings(project, "W403", "W404") == {}
    revert(project.changes.latest("pk"), None)
    assert set(Relation.objects.values_list("source", "kind", "target")) == before
    assert shown(boat).lemmas == ["boat", "vessel"]


@pytest.mark.parametrize(("side", "reason"), [("old", "Choose a word"), ("new", "has to stay")])
def test_a_split_leaves_a_word_on_each_side(project, client, keys, side, reason):
    sides = {f"side-{member.sense}": side for member in shown(keys["dog"]).members}
    page = send(client, f"{BASE}/synsets/{keys['dog']}/split/", gloss="typed", **sides)
    assert reason in page.text
    assert "typed" in page.text
