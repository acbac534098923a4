"""A card that shows nothing of what a verdict touches is the same after that verdict."""

import random

import pytest

from pipeline.wordnet.report import Report
from tests.building import add_card
from tests.lmf_xml import fill, small_wordnet
from tests.review.screen import HTMX, REVIEW, Screen
from wordnet_app.models import Synset
from wordnet_app.wordnet.pivots import set_pivot

SYNSETS, WORDS = 60, 24
RELATIONS = ["hypernym", "hypernym", "synonym", "synonym", "hyponym"]


def grow(project, chance, with_pivot):
    """A random forest. With a pivot, the wordnet has a third of its concepts."""
    ids = [f"{number:08}-n" for number in range(1, SYNSETS + 1)]
    links = [(ids[at], ids[chance.randrange(at // 3, at)]) for at in range(4, SYNSETS)]

    def wordnet(mark, ids, links):
        stated = (f"{mark}-{child} hypernym {mark}-{parent}" for child, parent in links)
        words = {f"{mark}-{id}": f"{mark}{int(id[:8])}" for id in ids}
        return small_wordnet(words, "; ".join(stated), id=mark)

    if with_pivot:
        fill(project, wordnet("o", chance.sample(ids, SYNSETS // 3), []))
        set_pivot(project, wordnet("p", ids, links), {}, Report())
    else:
        fill(project, wordnet("o", ids, links))
    project.refresh_from_db()
    synsets = list(Synset.objects.of(project.pivot_id or project.wordnet_id).order_by("pk"))
    for number in range(WORDS):
        others = [f"new:w{other}" for other in (number - 1, number + 1)]
        targets = chance.sample([*synsets, *others * 4], 2)
        places = [(chance.choice(RELATIONS), target, 0.3) for target in dict.fromkeys(targets)]
        word = add_card(project, f"w{number}", *places)
        for proposal in word.proposals.exclude(synset=None) if with_pivot else ():
            proposal.target = f"pivot:{proposal.target}"
            proposal.save()


def names(screen, attribute):
    return set(screen.page.get_element_by_id("preview").get(attribute).split())


@pytest.mark.parametrize(("seed", "with_pivot"), [(1, False), (2, True)])
def test_no_card_changes_unannounced(project, owner, client_of, seed, with_pivot):
    grow(project, random.Random(seed), with_pivot)
    client = client_of(owner)
    words = list(project.candidates.order_by("pk"))
    screen = Screen(client)

    def body(word):
        address = f"{REVIEW}?word={word.pk}"
        screen.show(client.get(address, headers=HTMX))
        return screen.text, names(screen, "data-shows")

    unchanged = changed = 0
    for at, word in enumerate(words):
        ahead = {other: body(other) for other in words[at + 1 : at + 3]}
        body(word)
        touches = names(screen, "data-touches")
        screen.send("accept")
        for other, (before, shows) in ahead.items():
            after, _shows = body(other)
            changed += after != before
            if touches.isdisjoint(shows):
                assert after == before, (word, other, touches)
                unchanged += 1
    assert changed
    assert unchanged > WORDS // 2
