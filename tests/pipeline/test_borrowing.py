import pytest

from pipeline.errors import InputError
from pipeline.wordnet.borrowing import borrowed_links, counterparts, read_ili_map
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.records import Synset
from tests.lmf_xml import small_wordnet

PIVOT = Wordnet(
    small_wordnet(
        dict.fromkeys(["thing", "animal", "pet", "cat", "tom"], ""),
        "animal hypernym thing; pet hypernym thing; cat hypernym animal; "
        "cat hypernym pet; tom instance_hypernym cat",
    )
)


def borrowed(names, links=""):
    own = Wordnet(small_wordnet(dict.fromkeys(names.split(), ""), links))
    return borrowed_links(own, PIVOT, {name: name.lower() for name in names.split()})


def test_links_pass_the_synsets_that_the_wordnet_lacks():
    assert borrowed("Thing Tom") == [("Tom", "instance_hypernym", "Thing")]


def test_a_link_that_another_implies_is_not_borrowed():
    assert borrowed("Thing Animal Cat") == [
        ("Animal", "hypernym", "Thing"),
        ("Cat", "hypernym", "Animal"),
    ]


def test_own_links_are_kept_and_never_closed_into_a_cycle():
    assert borrowed("Thing Cat", "Thing hypernym Cat") == []


def test_synsets_meet_by_interlingual_id_or_by_offset():
    pivot = [
        Synset("p-00000001-n", "n", "i1"),
        Synset("p-00000002-s", "s"),
        Synset("p-00000003-n", "n", "i3"),
    ]
    own = [
        Synset("x", "n", "i1"),
        Synset("o-00000002-a", "a"),
        Synset("y", "n", "i3"),
        Synset("z", "n", "in"),
    ]
    assert counterparts(own, pivot) == {
        "x": "p-00000001-n",
        "o-00000002-a": "p-00000002-s",
        "y": "p-00000003-n",
    }


def test_offsets_of_another_version_do_not_meet_by_chance():
    pivot = [Synset(f"p-{number * 200:08}-n", "n") for number in range(1000)]
    assert (
        counterparts([Synset(f"o-{number * 199:08}-n", "n") for number in range(1000)], pivot) == {}
    )
    assert counterparts([Synset("ENG20-00000200-n", "n")], pivot) == {}


def test_an_ili_map_is_read_whichever_column_comes_first(tmp_path):
    (tmp_path / "map.tab").write_text("ili\toffset\ni1\t00001740-a\n00002098-s,i2\n")
    assert read_ili_map(tmp_path / "map.tab") == {"00001740-a": "i1", "00002098-a": "i2"}
    (tmp_path / "map.tab").write_text("just some words\n")
    with pytest.raises(InputError, match="no ILI map"):
        read_ili_map(tmp_path / "map.tab")
