"""A project with something in every table, for tests that must cover them all."""

from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from pipeline.dictionaries import Dictionary, DictionarySense
from pipeline.progress import silent
from pipeline.wordnet.report import Report
from tests.building import add_card, add_synsets
from wordnet_app.history.changes import changing
from wordnet_app.history.reverting import revert
from wordnet_app.models import Release, Role
from wordnet_app.projects import team
from wordnet_app.projects.projects import describe_lexicon
from wordnet_app.releases.freezing import Freezer
from wordnet_app.review import batches, comments
from wordnet_app.review.deciding import Choice, decide
from wordnet_app.review.selection import Selection
from wordnet_app.sources import corpora, text, translations
from wordnet_app.wordnet import editing


def fill(project, user, mark=lambda words: words):
    """`mark` rewrites every lemma, gloss and comment."""
    rows = [
        ("entity", None),
        ("boat", "entity"),
        ("canoe", "boat"),
        ("ferry", "boat"),
        ("fish", "entity"),
    ]
    made = add_synsets(
        project, [(mark(word), above and mark(above), mark(f"any {word}")) for word, above in rows]
    )
    boat, canoe, ferry, fish = (made[mark(word)] for word in ("boat", "canoe", "ferry", "fish"))
    with TemporaryDirectory() as folder:
        (path := Path(folder, "text.txt")).write_text(
            f"They paddled a {mark('kayak')} past the {mark('boat')}.\n"
        )
        corpora.add_corpus(project, [path], mark("news"))
    text.text_of(project)
    sense = DictionarySense(
        mark("båt"), "n", (mark("boat"),), "1", mark("a craft"), mark("a craft")
    )
    translations.add_dictionaries(project, [Dictionary(mark("boats.sfm"), "table", [sense])])
    kayak, teh, cod, _raft = (
        add_card(project, mark(word), ("hypernym", first, 0.7), ("synonym", ferry, 0.1))
        for word, first in [("kayak", canoe), ("teh", boat), ("cod", fish), ("raft", boat)]
    )
    decide(
        project,
        user,
        [Choice(kayak, "accept", "hypernym", canoe.uid, gloss=mark("a closed canoe"))],
    )
    decide(project, user, [Choice(teh, "junk")])
    revert(decide(project, user, [Choice(cod, "accept", "hypernym", fish.uid)]).change, user)
    decide(
        project,
        user,
        [Choice(project.candidates.model(project=project, lemma=mark("yawl"), pos="n"), "junk")],
    )
    with changing(project, user, "synset:delete") as editor:
        editing.delete_synset(editor, ferry)
        editor.describe(mark("Deleted ferry"), mark("ferry"))
    describe_lexicon(project, user, {}, label=mark("Boats"), language="en-GB")
    comments.add_comment(project, user, kayak.lemma, mark("Inuit?"))
    project.opinions.create(
        candidate=kayak,
        first_user=user,
        first=f"hypernym {canoe.uid}",
        second=f"synonym {canoe.uid}",
        disputed=True,
    )
    batches.make_batch(Selection(project), mark("boats"), user, user)
    project.glimpses.create(candidate=kayak, user=user)
    team.invite(project, user, Role.VIEWER, mark("a guest"))
    release = Release(project=project, version="x", key=uuid4(), user=user)
    Freezer(release, Report(), silent).freeze(borrowed=False, drop_outside=False)
    release.save()
    project.refresh_from_db()
    return project
