import pytest

from pipeline.errors import InputError
from tests.editing import edit, edit_word, findings, imported, parents_of, sense_of, shown
from wordnet_app.history.changes import changing
from wordnet_app.history.reverting import revert
from wordnet_app.models import Entry, Relation, SenseRelation, Synset
from wordnet_app.wordnet import editing
from wordnet_app.wordnet.editing import actions

DOGS = {"dog": "dog", "rex": "Rex", "pup": "puppy", "pet": "pet"}
LINKS = """rex instance_hypernym dog; dog instance_hyponym rex; pup hypernym dog; dog hyponym pup;
    pup hypernym pet; pet hyponym pup"""


def links_of(project):
    return set(Relation.objects.of(project.wordnet_id).values_list("source", "kind", "target"))


@pytest.mark.parametrize(("old", "new"), [("rex", "pup"), ("pup", "rex")])
def test_the_synset_that_stays_says_whether_it_is_an_instance(project, old, new):
    keys = imported(project, DOGS, LINKS)
    before = links_of(project)
    change = actions.merge(project, None, keys[old], keys[new])
    assert shown(keys[new]).is_instance == (new == "rex")
    assert sorted(parents_of(keys[new])) == ["dog", "pet"]
    assert findings(project, "W403", "W404", "W507") == {}
    revert(change, None)
    assert links_of(project) == before


def test_an_instance_gains_no_hyponyms_by_a_merge(project):
    keys = imported(project, DOGS, LINKS)
    with pytest.raises(InputError, match="instance hyponyms"):
        actions.merge(project, None, keys["pet"], keys["rex"])


def test_an_instance_cannot_be_made_a_hyponym_too(project):
    keys = imported(project, DOGS, LINKS)
    with pytest.raises(InputError, match="both an instance and a kind"):
        edit(project, keys["rex"], kind="hypernym", target=keys["pet"])


def test_a_link_or_a_merge_removes_what_it_implies_for_the_children(project):
    keys = imported(project, DOGS | {"hound": "hound"}, LINKS + "; hound hypernym pet")
    change = actions.merge(project, None, keys["hound"], keys["dog"])
    assert parents_of(keys["pup"]) == ["dog"]
    revert(change, None)
    edit(project, keys["dog"], kind="hypernym", target=keys["pet"])
    assert parents_of(keys["pup"]) == ["dog"]


def test_a_second_interlingual_id_is_named_and_noted(project, reviewer, client_of):
    keys = imported(project, DOGS)
    for name, ili in (("dog", "i1"), ("pup", "i2")):
        Synset.objects.filter(pk=keys[name]).update(ili=ili)
    address = f"/p/demo/wordnet/synsets/{keys['pup']}/merge/"
    page = client_of(reviewer).post(address, {"target": keys["dog"]}, follow=True).text
    assert "i1 stays, and i2 is only noted" in page
    assert Synset.objects.get(pk=keys["dog"]).extra == {"dc:relation": "merged with i2"}


def test_synonyms_are_no_longer_antonyms(project):
    keys = imported(project, DOGS)
    dog = Entry.objects.get(lemma="dog")
    for kind in ("antonym", "derivation"):
        target = sense_of(keys["pup"], "puppy")
        edit_word(project, dog, source=dog.senses.get().pk, kind=kind, target=target)
    change = actions.merge(project, None, keys["pup"], keys["dog"])
    assert set(SenseRelation.objects.values_list("kind", flat=True)) == {"derivation"}
    assert change.evidence["changes"] == ["“dog” and “puppy” are no longer antonyms."]


def test_a_chain_of_merges_keeps_every_gloss(project):
    keys = imported(project, {"a": "a", "b": "b", "c": "c"})
    a, b, c, b_again = (Synset.objects.get(pk=keys[name]) for name in "abcb")
    with changing(project, None, "synset:merge") as editor:
        editing.merge(editor, a, b)
        editing.merge(editor, b_again, c)
        with pytest.raises(InputError, match="no longer"):
            editing.merge(editor, c, b)
    glosses = [gloss["text"] for gloss in Synset.objects.get(pk=c.pk).definitions]
    assert glosses == ["the c", "the b", "the a"]


def test_children_are_moved_without_a_query_each(project, django_assert_max_num_queries):
    children = {f"c{number}": f"child {number}" for number in range(400)}
    links = [f"{id} hypernym a; a hyponym {id}; {id} hypernym top" for id in children]
    keys = imported(
        project, children | {"a": "a", "b": "b", "top": "top"}, ";".join([*links, "b hypernym top"])
    )
    with django_assert_max_num_queries(70):
        actions.merge(project, None, keys["a"], keys["b"])
    assert (shown(keys["b"]).child_count, shown(keys["top"]).child_count) == (400, 1)
