"""Each page asks the database a fixed number of times, however long its list."""

import pytest
from django.utils import timezone

from tests.building import add_card
from wordnet_app.review.deciding import ACCEPT, Choice, decide_many

HTMX = {"HX-Request": "true"}
PAGES = {
    "review/": 44,
    "candidates/": 14,
    "candidates/?state=any": 18,
    "candidates/groups/": 11,
    "candidates/sure/": 8,
    "candidates/list/": 7,
    "candidates/offline/": 3,
}


def add_words(project, synsets, count):
    places = [
        ("hypernym", synsets["canoe"], 0.95),
        ("synonym", synsets["dugout"], 0.2),
        ("hyponym", synsets["dog"], 0.1),
    ]
    words = [add_card(project, f"boat{number}", *places) for number in range(count)]
    project.runs.update(words=[[word.lemma, "n", "", ""] for word in words])
    return words


def accept_all(project, user, words, parent):
    return decide_many(
        project, user, [Choice(word, ACCEPT, "hypernym", parent.uid) for word in words]
    )


@pytest.mark.parametrize("count", [3, 30])
def test_each_page_has_its_number_of_queries(
    project, owner, synsets, client_of, django_assert_max_num_queries, count
):
    words, client = add_words(project, synsets, count), client_of(owner)
    accept_all(project, owner, words[: count // 3], synsets["canoe"])
    word, asked = words[-1].pk, {}
    verdict = {
        "word": word,
        "action": "accept",
        "relation": "hypernym",
        "target": synsets["canoe"].uid,
    }

    def ask(name, request, path, data=None, **options):
        with django_assert_max_num_queries(100) as queries:
            assert request(f"/p/demo/{path}", data, **options).status_code == 200
        asked[name] = sum(
            not query["sql"].startswith(("SAVEPOINT", "RELEASE")) for query in queries
        )

    for path in PAGES:
        ask(path, client.get, path)
    step = f"review/?word={word}&as=sister&at={synsets['fish'].uid}"
    ask("step", client.get, step, headers=HTMX | {"HX-Target": "step"})
    ask("search", client.get, f"review/search/?word={word}&find=can")
    ask("verdict", client.post, "review/", verdict | {"since": timezone.now()}, headers=HTMX)
    assert asked == PAGES | {"step": 31, "search": 12, "verdict": 42}


def test_a_batch_takes_no_query_for_each_word(
    project, owner, synsets, django_assert_max_num_queries
):
    words = add_words(project, synsets, 60)
    with django_assert_max_num_queries(32):
        assert len(accept_all(project, owner, words, synsets["canoe"]).done) == 60
