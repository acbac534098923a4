"""Makes the files beside this one. It is run with the code of commit aa63823, never with today's.

LEXREVIEW_DATA_DIR=EMPTY_FOLDER PYTHONPATH=CHECKOUT_OF_AA63823 python make.py
"""

import os
import tempfile
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "lexreview.settings"
django.setup()

# isort: off
from django.conf import settings  # noqa: E402
from django.contrib.auth.models import User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from wordnet_app.services import comments, jobs, projects  # noqa: E402
from wordnet_app.services.deciding import Choice, decide  # noqa: E402
from wordnet_app.services.editing import actions  # noqa: E402
from wordnet_app.services.opinions import asking, settling  # noqa: E402
from wordnet_app.services.reverting import revert  # noqa: E402
from wordnet_app.services.reviewing import queue  # noqa: E402

from tests.building import add_card  # noqa: E402
from wordnet_app.models import Project, Role, Synset  # noqa: E402

HERE, SCRATCH = Path(__file__).resolve().parent, Path(tempfile.mkdtemp())

# Words, the parent's number, the interlingual id's number and the gloss.
PIVOT = [
    ("entity", 0, 1, "whatever there is"),
    ("boat", 1, 2, "a craft for travel on water"),
    ("canoe", 2, 3, "a light boat"),
    ("ferry", 2, 4, "a boat that carries people across"),
    ("animal", 1, 5, "a living thing that moves"),
    ("fish", 5, 6, "an animal that lives in water"),
    ("dog", 5, 7, "an animal that barks"),
    ("bird", 5, 8, "an animal with feathers"),
    ("gull", 8, 9, "a bird of the coast"),
    ("raft", 2, 10, "logs tied together"),
    ("horse", 5, 11, "an animal that is ridden"),
]
BOATS = [
    ("ting", 0, 1, "alt som finnes"),
    ("båt,fartøy", 1, 2, "farkost på vann"),
    ("kano", 2, 3, "lett båt"),
    ("ferje", 0, 4, "båt som frakter folk"),
    ("dyr", 1, 5, "levende vesen"),
    ("fisk", 5, 6, "dyr som lever i vann"),
    ("hund", 5, 7, "dyr som bjeffer"),
    ("bikkje", 5, 0, ""),
    ("pram", 2, 0, "flat båt"),
    ("jolle", 0, 0, "liten båt"),
    ("snekke", 0, 0, "spissgattet båt"),
]
BOATS_TEXT = """Vi så båter som kajakk og kano. En kajakk er en båt.
Torsk og andre fisker svømte under en flåte. En måke fløy over en hest.
"""
KEYS = [(word, 1, 0, "") for word in ("ʻohana", "כֶּלֶב", "كِتَاب", "İğne", "น้ำ")]
KEYS_TEXT = """ʻohana koʻolau nuhe. İğne iğne Irgat ırgat.
น้ำ กำแพง
ראיתי כלב ועוד ג׳ירפה.
我们喜欢猫。
ውሻው፡ሮጠ።ድመቷ፡ተኛች።
"""


def file(name, text):
    (SCRATCH / name).write_text(text, encoding="utf-8")
    return str(SCRATCH / name)


def wordnet(name, language, rows):
    entries, synsets = "", ""
    for number, (words, parent, ili, gloss) in enumerate(rows, 1):
        for at, word in enumerate(words.split(",")):
            entries += (
                f'<LexicalEntry id="{name}-w{number}-{at}">'
                f'<Lemma writtenForm="{word}" partOfSpeech="n"/>'
                f'<Sense id="{name}-s{number}-{at}" synset="{name}-{number}"/></LexicalEntry>'
            )
        synsets += (
            f'<Synset id="{name}-{number}" ili="{(ili and f"i{ili}") or ""}" partOfSpeech="n">'
        )
        synsets += f"<Definition>{gloss}</Definition>" if gloss else ""
        if parent:
            synsets += f'<SynsetRelation relType="hypernym" target="{name}-{parent}"/>'
        synsets += "</Synset>"
    head = f'id="{name}" label="{name}" language="{language}" email="" license="CC0" version="1"'
    doctype = (
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">'
    )
    lexicon = f"<Lexicon {head}>{entries}{synsets}</Lexicon>"
    return file(f"{name}.xml", f"{doctype}<LexicalResource>{lexicon}</LexicalResource>")


def shuffled(text):
    """Enough different sentences to train on."""
    words, chance = text.replace(".", "").split(), Random(1)
    return "".join(" ".join(chance.sample(words, 6)) + ".\n" for _ in range(60))


def begin(slug, language, rows, text):
    call_command("import_wordnet", wordnet(slug, language, rows), project=slug)
    call_command("add_corpus", file(f"{slug}.txt", text), project=slug)
    call_command("add_corpus", file("shuffled.txt", shuffled(BOATS_TEXT)), project=slug)
    project = Project.objects.get(slug=slug)
    project.memberships.create(user=owner, role=Role.OWNER)
    project.memberships.create(user=reviewer, role=Role.REVIEWER)
    return project


def verdict(project, word, *choice, **details):
    candidate = project.candidates.get(lemma=word)
    return decide(project, reviewer, [Choice(candidate, *choice, **details)]).change


def make_boats():
    project = begin("boats", "nb", BOATS, BOATS_TEXT)
    call_command("set_pivot", wordnet("pivot", "en", PIVOT), project="boats")
    pairs = "lemma\ttranslation\nmåke\tgull\nflåte\traft\nhest\thorse\nfugl\tbird\n"
    call_command("add_translations", file("dictionary.tsv", pairs), project="boats")
    words = "lemma\nkajakk\ntorsk\nmåke\nflåte\nhest\nfugl\nbåtene\nqx\nsei\nskute\nlaks\nskip\n"
    call_command("propose", "--words", file("words.tsv", words), project="boats")
    project.refresh_from_db()
    synset = {row.uid: row for row in Synset.objects.of(project.wordnet_id)}
    add_card(project, "robåt", ("hypernym", synset["boats-2"], 0.7), ("synonym", "new:eike", 0.1))
    for lemma, uid in ("jolle", "boats-10"), ("snekke", "boats-11"):
        card = add_card(project, lemma, ("hypernym", synset["boats-2"], 0.6))
        project.candidates.filter(pk=card.pk).update(synset=synset[uid])
    verdict(
        project,
        "kajakk",
        "accept",
        "hypernym",
        "boats-3",
        gloss="lukket kano",
        example="En kajakk.",
    )
    verdict(project, "torsk", "accept", "hypernym", "boats-6")
    verdict(project, "måke", "accept", "synonym", "pivot:pivot-9")
    verdict(project, "jolle", "accept", "hypernym", "boats-2")
    verdict(project, "skute", "accept", "hypernym", "new:seilbåt")
    verdict(project, "robåt", "reject", "synonym", "new:eike")
    verdict(project, "båtene", "junk", junk="form", lemma="båt")
    verdict(project, "qx", "junk")
    revert(verdict(project, "sei", "accept", "synonym", "boats-6"), reviewer)
    sheet = "lemma\trelation\tsynset\tverdict\n"
    sheet += "laks\thypernym\tboats-6\taccept\nskip\tsynonym\tboats-2\taccept\n"
    call_command("import_decisions", file("sheet.tsv", sheet), project="boats")
    queue.defer(project, reviewer, project.candidates.get(lemma="hest"), "spør noen")
    actions.write_gloss(project, owner, synset["boats-8"].pk, "hund, i dagligtale")
    actions.merge(project, owner, synset["boats-8"].pk, synset["boats-7"].pk, "samme begrep")
    actions.delete(project, owner, synset["boats-9"].pk)
    projects.describe_lexicon(project, owner, {}, label="Båter")
    comments.add_comment(project, reviewer, "kajakk", "Fra grønlandsk?")
    asking.set_share(project, 1)
    for word, answer in (
        ("kajakk", "hypernym boats-2"),
        ("torsk", "hypernym boats-6"),
        ("qx", "unplaced"),
    ):
        asking.give(project, owner, project.candidates.get(lemma=word), answer)
    settling.settle(project.opinions.get(candidate__lemma="qx"), owner, take_second=False)
    queue.hand_out(reviewer, project.candidates.filter(lemma="robåt"))
    return project


def make_keys():
    project = begin("keys", "tr", [("şey", 0, 0, ""), *KEYS], KEYS_TEXT)
    words = ["น้ำตา", "İstiridye", "koʻolau", "חָתוּל"]
    call_command(
        "propose", "--words", file("keys.tsv", "\n".join(["lemma", *words])), project="keys"
    )
    project.refresh_from_db()
    changes = [verdict(project, word, "junk") for word in words[:3]]
    revert(changes[1], reviewer)
    verdict(project, words[1], "junk")
    comments.add_comment(project, reviewer, words[3], "kedi")
    return project


call_command("migrate", verbosity=0)
owner, reviewer = User.objects.create_user("owner"), User.objects.create_user("reviewer")
made = [make_boats(), make_keys()]
for project in made:
    slug = project.slug
    call_command("save_project", "--with-corpora", out=HERE / f"{slug}.lexreview.zip", project=slug)
    call_command("export_wordnet", out=HERE / f"{slug}.xml", project=slug)
    project.jobs.all().delete()  # they hold this machine's paths
jobs.start(made[0], owner, "check_wordnet", "Checking the wordnet")
connection.cursor().execute("VACUUM")
connection.close()
with ZipFile(HERE / "data-folder.zip", "w", ZIP_DEFLATED) as zipped:
    for path in [settings.DATA_DIR / "lexreview.sqlite3", *settings.DATA_DIR.glob("projects/**/*")]:
        zipped.write(path, path.relative_to(settings.DATA_DIR))
for project in made:
    for change in project.changes.standing().order_by("-pk"):
        revert(change, owner)
    call_command("export_wordnet", out=HERE / f"{project.slug}-undone.xml", project=project.slug)
