"""A broken multi-file wordnet, from import through proposals to export, by the commands."""

import random

import pytest
from django.core.management import call_command

from pipeline.files.tables import read_table
from tests.lmf_xml import dtd_errors
from tests.wordnet_files import NORWEGIAN, hypernyms, read

CONTEXTS = {
    "hund bikkje katt bjørn hest elg": "sover sulten pels hale skogen løper spiser vill",
    "brød blåbær ost smør": "smaker frokost kjøkkenet fersk serverer tallerken sunn baker",
    "bil buss tog trikk": "kjører veien stopper billett fører forsinket motor parkerer",
}


def corpus():
    """The groups share no word, so that however the threads of word2vec fall, a word's neighbours
    are its own."""
    chance = random.Random(1)
    for _ in range(1000):
        for words, context in CONTEXTS.items():
            near = chance.sample(context.split(), 4)
            yield " ".join([*near[:2], chance.choice(words.split()), *near[2:]]) + "\n"


@pytest.mark.django_db
def test_it_is_mended_grown_and_exported_valid(tmp_path, capsys):
    (tmp_path / "corpus.txt").write_text("".join(corpus()), "utf-8")
    (tmp_path / "words.tsv").write_text("lemma\tpos\nelg\tn\ntrikk\tn\n", "utf-8")
    call_command(
        "import_wordnet", *map(str, sorted(NORWEGIAN.iterdir())), project="nwn", language="nb"
    )
    assert "Mismatched closing tags corrected: 3" in capsys.readouterr().out

    call_command("add_corpus", str(tmp_path / "corpus.txt"), project="nwn")
    call_command(
        "propose", project="nwn", words=tmp_path / "words.tsv", out=tmp_path / "proposals.tsv"
    )
    rows = read_table(tmp_path / "proposals.tsv", ["lemma", "relation", "rank", "synset"])
    proposed = {(row["lemma"], row["relation"], row["synset"]) for row in rows}
    assert proposed >= {("elg", "hypernym", "synset-2"), ("trikk", "hypernym", "synset-11")}

    (tmp_path / "decisions.csv").write_text(
        "lemma,pos,relation,synset,verdict\nelg,n,hypernym,synset-2,accept\n"
    )
    call_command("import_decisions", str(tmp_path / "decisions.csv"), project="nwn")
    for name in "out.rdf", "out.xml":
        call_command("export_wordnet", project="nwn", out=tmp_path / name)
        assert hypernyms(read(tmp_path / name)[0]) == hypernyms(read(NORWEGIAN)[0]) | {
            "elg": ["dyr"]
        }
    assert dtd_errors(tmp_path / "out.xml") == []
