from django.template import Context, Template

from tests.building import add_card
from wordnet_app.services import editing
from wordnet_app.services.browsing.search import search_synsets
from wordnet_app.services.browsing.synsets import read_synsets
from wordnet_app.services.changes import changing


def test_merging_moves_children_and_waiting_proposals(project, owner, synsets):
    card = add_card(project, "kayak", ("hypernym", synsets["canoe"], 0.7))
    with changing(project, owner, "x:y") as editor:
        editing.merge(editor, synsets["canoe"], synsets["ferry"])
        new = editing.new_synset(editor, ["punt"], "n", "flat", synsets["boat"])
        editing.add_sense(editor, new, "señor")
        editing.move(editor, new, synsets["ferry"])
        editing.link(editor, new, "also", synsets["dog"])
        editing.delete_synset(editor, synsets["boat"])
    ferry = read_synsets(search_synsets(project.wordnet_id, "Cano"), paths=True, children=5)[synsets["ferry"].pk]
    assert [child.name for child in ferry.children] == ["dugout", "punt"]
    assert [step.name for step in ferry.path] == ["entity"]
    assert card.proposals.get().target == ferry.uid
    Template('{% load charts %}{% bar_chart "a" l s %}{% line_chart "a" l s shares=True %}').render(
        Context({"l": ["a", "b"], "s": {"x": [0.3, None]}})
    )
