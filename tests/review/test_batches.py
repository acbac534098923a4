from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from lxml import html

from tests.api.test_api import Script
from tests.building import add_card, finish_jobs
from tests.proposals.test_runs import propose  # noqa: F401
from wordnet_app.proposals import runs
from wordnet_app.review import batches, queue
from wordnet_app.review.deciding import Choice, decide
from wordnet_app.review.selection import Selection

BATCHES = "/p/demo/candidates/batches/"


@pytest.fixture
def words(project, synsets):
    places = {"kayak": "canoe", "cod": "fish", "eel": "fish", "pug": "dog"}
    return {
        lemma: add_card(project, lemma, ("hypernym", synsets[parent], 0.7))
        for lemma, parent in places.items()
    }


def contents(project):
    return {
        batch.name: [word.lemma for word in Selection(project, batch=batch.pk).words()]
        for batch in project.batches.all()
    }


def command(*arguments):
    call_command("batch", *arguments, project="demo", stdout=(out := StringIO()))
    return out.getvalue()


def test_a_subtree_becomes_a_batch_by_page_command_and_api(
    client_of, project, owner, reviewer, words, synsets
):
    animal = synsets["animal"]
    client_of(owner).post(f"{BATCHES}new/?synset={animal.pk}", {"name": "page", "most": 2})
    command("make", "command", "--under", animal.uid, "--most", "2")
    made = Script(owner).post("/batches", name="api", under=animal.uid, most=2, assignee="reviewer")
    assert contents(project) == {name: ["cod", "eel"] for name in ("page", "command", "api")}
    decide(project, owner, [Choice(words["cod"], "junk")])
    assert "api\treviewer\t1 of 2 done" in command("list")
    listed = Script(reviewer).get("/proposals", batch=made.json()["id"]).json()
    assert [item["lemma"] for item in listed["items"]] == ["eel"]


def test_a_batch_that_is_given_is_kept_for_its_person(project, owner, reviewer, words):
    first = batches.make_batch(Selection(project), "first", owner, reviewer, most=2)
    batches.make_batch(Selection(project), "second", owner, owner, most=1)
    assert contents(project) == {"first": ["kayak", "cod"], "second": ["eel"]}
    assert queue.hand_out(owner, Selection(project).queue_for(owner)).lemma == "eel"
    assert (
        queue.hand_out(owner, Selection(project, batch=first.pk).queue_for(owner)).lemma == "kayak"
    )
    project.memberships.filter(user=reviewer).delete()
    assert Selection(project).queue_for(owner).count() == 4


def test_home_shows_mine_first_and_an_owner_everyones(client_of, project, owner, reviewer, words):
    for name, assignee in ("owner's", owner), ("reviewer's", reviewer), ("free", None):
        batches.make_batch(Selection(project), name, owner, assignee, most=1)

    def shown_to(user):
        page = html.fromstring(client_of(user).get("/p/demo/").text)
        return [name.strip() for name in page.xpath("//table[@class='batches']//th/a/text()")]

    assert shown_to(reviewer) == ["reviewer's", "free"]
    assert shown_to(owner) == ["owner's", "free", "reviewer's"]


def test_a_reviewer_may_take_a_free_batch_but_not_anothers(project, owner, reviewer, words):
    free = batches.make_batch(Selection(project), "free", owner, most=1)
    taken = batches.make_batch(Selection(project), "taken", owner, owner)
    script = Script(reviewer)
    tries = [(free, "owner"), (taken, "reviewer"), (free, "reviewer")]
    answers = [script.post(f"/batches/{batch.pk}", assignee=name) for batch, name in tries]
    assert [answer.status_code for answer in answers] == [403, 403, 200]
    assert script.post(f"/batches/{free.pk}/remove").status_code == 403
    assert Script(owner).post(f"/batches/{free.pk}/remove").json()["cards"] == 1
    assert Selection(project).words().count() == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["make", "fish"], "already"),
        (["make", "none", "--contains", "zz"], "No card matches"),
        (["make", "more", "--for", "nobody"], "no reviewer"),
        (["change", "fowl", "--rename", "birds"], "no batch"),
    ],
)
def test_a_mistake_is_named_and_makes_nothing(project, words, arguments, message):
    command("make", "fish")
    with pytest.raises(CommandError, match=message):
        command(*arguments)
    assert list(contents(project)) == ["fish"]


def test_a_list_empties_nothing_and_a_refresh_renews_every_batch(
    project,
    owner,
    reviewer,
    propose,  # noqa: F811
):
    call_command("propose", project="demo", method="paper", max_words=3, stdout=StringIO())
    found = set(Selection(project).words().values_list("lemma", flat=True))
    rows = propose("coracle", method="paper", batch="boats", assignee="reviewer")
    assert {row["lemma"] for row in rows} <= {"coracle"}
    for _again in range(2):
        propose("puffin", "auk", method="paper")
    expected = {"boats": {"coracle"}, "puffin, auk": {"puffin", "auk"}}
    assert {name: set(lemmas) for name, lemmas in contents(project).items()} == expected
    assert found < set(Selection(project).words().values_list("lemma", flat=True))

    project.run_settings = {"method": "paper", "max_words": 3}
    project.save(update_fields=["run_settings"])
    runs.refresh(project, owner)
    run = finish_jobs().runs.get()
    assert {name: set(lemmas) for name, lemmas in contents(project).items()} == expected
    assert set(Selection(project).words().values_list("run", flat=True)) == {run.pk}
