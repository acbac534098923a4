"""The longest that each kind of long work holds up a reviewer, on a project of your own.

    LEXREVIEW_DATA_DIR=FOLDER python benchmarks/holds.py SLUG [PART OF A NAME]...

Use a copy, with some thousands of waiting words: it decides them, and leaves made-up ones behind.
Another process does the work. This one asks for the project's lock fifty times a second, as a
verdict does, and every two seconds accepts a new word. On a busy machine, go by the CPU time of the
longest transaction instead. It leaves out the disk and, on PostgreSQL, the server.
"""

import io
import multiprocessing
import os
import random
import re
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from functools import cache, partial
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from typing import Any

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "lexreview.settings"
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connections, transaction  # noqa: E402
from django.db.backends.base.base import BaseDatabaseWrapper  # noqa: E402
from django.test import Client  # noqa: E402

from pipeline.attach.cards import Card, Place, Reason, Word  # noqa: E402
from pipeline.progress import silent  # noqa: E402
from wordnet_app.accounts.credentials import issue_token  # noqa: E402
from wordnet_app.history.changes import lock  # noqa: E402
from wordnet_app.history.reverting import revert  # noqa: E402
from wordnet_app.models import Candidate, Entry, Project, Proposal, Synset  # noqa: E402
from wordnet_app.projects.deleting import delete_project, erase  # noqa: E402
from wordnet_app.proposals.publishing import publish  # noqa: E402
from wordnet_app.review.deciding import ACCEPT, Choice, decide  # noqa: E402
from wordnet_app.wordnet.cleaning import STEPS, clean_up, examined  # noqa: E402

ASKING_SECONDS, DECIDING_SECONDS = 0.02, 2
NEW_ENTRY = """<LexicalEntry id="{id}-word"><Lemma writtenForm="{id}" partOfSpeech="n"/>
<Sense id="{id}-sense" synset="{id}"/></LexicalEntry>"""
NEW_SYNSET = """<Synset id="{id}" ili="" partOfSpeech="n"><Definition>new: {id}</Definition>
<SynsetRelation relType="hypernym" target="{parent}"/></Synset>"""

Work = Callable[[], object]


def measure(name: str, work: Work, project: Project) -> None:
    connections.close_all()
    before, began = os.times(), time.perf_counter()
    transaction_cpu = multiprocessing.Value("d")
    process = multiprocessing.get_context("fork").Process(
        target=watch, args=[work, transaction_cpu]
    )
    process.start()
    longest, decided = 0.0, began
    while process.is_alive():
        asked = time.perf_counter()
        with transaction.atomic():
            lock(project)
        longest = max(longest, time.perf_counter() - asked)
        if asked - decided > DECIDING_SECONDS:
            longest = max(longest, accept_a_word(project))
            decided = time.perf_counter()
        time.sleep(ASKING_SECONDS)
    seconds, cpu = time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])
    waits = f"{longest:.2f} | {transaction_cpu.value:.2f}"
    failure = " FAILED" if process.exitcode else ""
    print(f"| {name}{failure} | {seconds:.1f} | {cpu:.1f} | {waits} |", flush=True)


def watch(work: Work, longest: Synchronized) -> None:
    """Do the work, and note the CPU time of its longest transaction."""
    set_autocommit = BaseDatabaseWrapper.set_autocommit
    began = {}

    def timed(connection: BaseDatabaseWrapper, is_over: bool, **options: bool) -> None:
        now = time.thread_time()
        if is_over:
            longest.value = max(longest.value, now - began.pop(connection, now))
        else:
            began[connection] = now
        set_autocommit(connection, is_over, **options)

    def unless_reading(execute: Callable[..., object], statement: str, *rest: Any) -> object:
        if statement.endswith("READ ONLY"):  # which holds up nobody
            began.pop(connections["default"], None)
        return execute(statement, *rest)

    BaseDatabaseWrapper.set_autocommit = timed
    with connections["default"].execute_wrapper(unless_reading):
        work()


def accept_a_word(project: Project) -> float:
    """Gives the seconds that it took."""
    parent = Synset.objects.of(project.wordnet_id).filter(pos="n").earliest("pk")
    word = Candidate(lemma=f"word {uuid.uuid4().hex}", pos="n")
    began = time.perf_counter()
    decide(project, None, [Choice(word, ACCEPT, "hypernym", parent.uid)])
    return time.perf_counter() - began


def command(slug: str, *arguments: object) -> None:
    call_command(*map(str, arguments), "--project", slug, stdout=io.StringIO(), verbosity=0)


def undo(project: Project, action: str) -> None:
    changes = project.changes.standing().filter(action=action)
    revert(changes.defer("steps").latest("pk"), None)


def delete(slug: str) -> None:
    project = Project.objects.get(slug=slug)
    delete_project(project)
    erase(project)  # as a worker would


def later_release(export: Path, new_synsets: int, renamed: bool) -> Path:
    """Every hundredth gloss is reworded, and some synsets are added."""
    chance, text = random.Random(1), export.read_text(encoding="utf-8")
    text = re.sub("</Definition>", lambda end: "!" * (chance.random() < 0.01) + end[0], text)
    text = re.sub(r'(<Lexicon [^>]*version=")[^"]*', r"\1later", text, count=1)
    nouns = re.findall(r'<Synset id="([^"]*)"[^>]*partOfSpeech="n"', text)
    ids = [f"added{number}" for number in range(new_synsets)]
    entries = [NEW_ENTRY.format(id=id) for id in ids]
    synsets = [NEW_SYNSET.format(id=id, parent=chance.choice(nouns)) for id in ids]
    text = text.replace("<Synset ", "".join([*entries, *synsets, "<Synset "]), 1)
    if renamed:
        naming = r'(?<=\s)(id|synset|target|members)="([^"]*)"'
        text = re.sub(naming, lambda one: f'{one[1]}="x{one[2].replace(" ", " x")}"', text)
    path = export.with_name("later.xml")
    path.write_text(text, encoding="utf-8")
    return path


def first_places(project: Project, count: int) -> list[tuple[str, ...]]:
    found = Proposal.objects.undecided().filter(candidate__project=project, position=1)
    found = found.filter(relation="hypernym", candidate__kind="word").order_by("candidate")
    return list(found.values_list("candidate__lemma", "candidate__pos", "target")[:count])


def send_decisions(project: Project, example: str) -> None:
    user = User.objects.get_or_create(username="timed", is_superuser=True)[0]
    shared = {"verdict": "accept", "relation": "hypernym", "example": example}
    decisions = [
        shared | {"lemma": lemma, "pos": pos, "synset": target}
        for lemma, pos, target in first_places(project, 1000)
    ]
    headers = {"Authorization": f"Bearer {issue_token(user, 'timed')}", "Host": "localhost"}
    address = f"/api/v1/projects/{project.slug}/decisions"
    answer = Client().post(address, {"decisions": decisions}, "application/json", headers=headers)
    assert answer.status_code == 200, answer.content[:500]


def places_of_cards(project: Project) -> list[list[Place]]:
    cards = project.candidates.filter(kind="word", state="waiting", run__isnull=False)
    return [
        [
            Place(one.relation, one.target, one.confidence, [Reason(*why) for why in one.reasons])
            for one in card.proposals.current().order_by("position")
        ]
        for card in cards.order_by("position")[:1000]
    ]


def publish_words(project: Project, count: int, places: list[list[Place]]) -> None:
    """Made-up words in a new order, each with the places of one of the project's own cards."""
    cards = [Card(Word(f"made up {n}", "n"), 5, random.choice(places)) for n in range(count)]
    random.shuffle(cards)
    publish(project.runs.create(), cards, silent)


def clean(slug: str, step: str) -> None:
    project = Project.objects.get(slug=slug)
    clean_up(project, None, step, STEPS[step](examined(project)[0]).digest())


def works(project: Project, folder: Path) -> Iterator[tuple[str, Callable[[], Work]]]:
    """Each name, with what prepares its work. Those that share a first word belong together."""
    here = partial(command, project.slug)
    export, archive, table = folder / "export.xml", folder / "archive.zip", folder / "table.tsv"

    def ready(work: Callable[..., object], *arguments: object) -> Callable[[], Work]:
        return lambda: partial(work, *arguments)

    def exported() -> Path:
        if not export.exists():
            here("export_wordnet", "--out", export)
        return export

    def update(new_synsets: int, renamed: bool) -> Callable[[], Work]:
        return lambda: partial(
            here, "update_wordnet", later_release(exported(), new_synsets, renamed)
        )

    places = cache(partial(places_of_cards, project))

    def publishing(count: int) -> Callable[[], Work]:
        return lambda: partial(publish_words, project, count, places())

    def sheet() -> Work:
        rows = ["\t".join([*row, "hypernym\taccept\n"]) for row in first_places(project, 10_000)]
        table.write_text("".join(["lemma\tpos\tsynset\trelation\tverdict\n", *rows]), "utf-8")
        return partial(here, "import_decisions", table)

    def dictionary() -> Work:
        lemmas = Entry.objects.of(project.wordnet_id).values_list("lemma", flat=True)
        rows = [f"word{number}\t{lemma}\n" for number, lemma in enumerate(lemmas)]
        table.write_text("".join(["lemma\ttranslation\n", *rows]), "utf-8")
        return partial(command, "imported", "add_translations", table)

    for name, prepare in (
        ("update: 1% of glosses, and 100 new synsets", update(100, False)),
        ("update: every id too, and 1,000 new synsets", update(1000, True)),
        ("update: 1% of glosses, and 20,000 new synsets", update(20_000, False)),
    ):
        yield name, prepare
        yield f"{name}, undone", ready(undo, project, "wordnet:update")
    for name, prepare in (
        ("decisions: 1,000 by the API", ready(send_decisions, project, "")),
        ("decisions: 1,000 by the API, with examples", ready(send_decisions, project, "Like so.")),
        ("decisions: a sheet of 10,000", sheet),
    ):
        yield name, prepare
        yield f"{name}, undone", ready(undo, project, "words:decide")
    yield "archive: saving", ready(here, "save_project", "--out", archive)
    yield "archive: restoring", ready(command, "restored", "restore_project", archive)
    yield "archive: deleting", ready(delete, "restored")
    yield "import: a wordnet", lambda: partial(command, "imported", "import_wordnet", exported())
    yield "import: replacing it", ready(command, "imported", "import_wordnet", export, "--replace")
    yield "import: a dictionary", dictionary
    yield "import: the same as its pivot", ready(command, "imported", "set_pivot", export)
    yield "import: cleaning up its names", ready(clean, "imported", "names")
    yield "import: deleting", ready(delete, "imported")
    yield "release", ready(here, "release_wordnet", f"{time.time():.0f}", "--drop-outside")
    yield "audit", ready(here, "audit_wordnet")
    yield "publishing: no words, to empty the queue", publishing(0)
    yield "publishing: 100,000 words", publishing(100_000)
    yield "publishing: 100,000 words again", publishing(100_000)


def main(slug: str, *wanted: str) -> None:
    project = Project.objects.get(slug=slug)
    accept_a_word(project)  # which loads the code
    print(
        "| seconds | in all | of CPU | longest wait | longest transaction, CPU |\n"
        + "| --- " * 5
        + "|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, prepare in works(project, Path(folder)):
            if not wanted or any(part in name for part in wanted):
                measure(name, prepare(), project)


if __name__ == "__main__":
    main(*sys.argv[1:])
