"""Time lexreview beside the alternatives, each from an empty data folder, and print the ratios.

    python benchmarks/speed.py WORDNET [TEXT [--words FILE] [--baseline SCRIPT]]

WORDNET is WN-LMF, perhaps gzipped. With a text, the whole job is timed beside `--method paper`, or
beside a script of your own. That is run as `SCRIPT FOLDER OUT.tsv`, on the wordnet's folder.
"""

import argparse
import gzip
import os
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from timing import LEXREVIEW, Cost, cost, lexreview, serving

from pipeline.files.tables import read_table, write_table

DECISIONS = 500


def report(work: str, ours: Cost, beside: str, theirs: Cost) -> None:
    ratios = f"{ours.seconds / theirs.seconds:.2f} | {ours.megabytes / theirs.megabytes:.2f}"
    print(f"| {work} | {ours} | {beside} | {theirs} | {ratios} |", flush=True)


def beside_wn(packed: Path, folder: Path) -> None:
    path = folder / "wordnet.xml"
    opener = gzip.open if packed.suffix == ".gz" else open
    with opener(packed, "rb") as source, path.open("wb") as target:
        shutil.copyfileobj(source, target)
    wn = [sys.executable, "-c"]
    prelude = f"import wn; wn.config.data_directory = {str(folder / 'wn')!r}; "
    theirs = cost(*wn, prelude + f"wn.add({str(path)!r}, progress_handler=None)")
    report("import_wordnet", lexreview("import_wordnet", path), "wn.add", theirs)
    theirs = cost(*wn, prelude + f"wn.export(wn.lexicons(), {str(folder / 'theirs.xml')!r})")
    report(
        "export_wordnet",
        lexreview("export_wordnet", "--out", folder / "ours.xml"),
        "wn.export",
        theirs,
    )
    theirs = cost(
        sys.executable, "-m", "wn", "--dir", folder / "wn", "validate", path, statuses=(0, 1)
    )
    report("check_wordnet", lexreview("check_wordnet", statuses=(0, 1)), "wn validate", theirs)


def fresh_folder(scratch: str, name: str) -> Path:
    folder = Path(scratch, name)
    folder.mkdir()
    os.environ["LEXREVIEW_DATA_DIR"] = str(folder / "data")
    return folder


def beside_paper(options: argparse.Namespace, scratch: str) -> None:
    proposals, decisions = Path(scratch, "proposals.tsv"), Path(scratch, "decisions.tsv")
    propose = ["propose", "--out", proposals]
    if options.words:
        propose += ["--words", options.words]

    def load(name: str) -> Cost:
        fresh_folder(scratch, name)
        return lexreview("import_wordnet", options.wordnet) + lexreview("add_corpus", options.text)

    if options.baseline:
        theirs = cost(sys.executable, options.baseline, options.wordnet.parent, proposals)
    else:
        theirs = load("paper") + lexreview(*propose, "--method", "paper")
    loading = load("ranker")
    first = lexreview(*propose)
    report("import, corpus and propose", loading + first, "the paper's method", theirs)

    write_decisions(proposals, decisions)
    lexreview("import_decisions", decisions)
    report(f"propose after {DECISIONS} decisions", lexreview(*propose), "the first run", first)


def write_decisions(proposals: Path, decisions: Path) -> None:
    """For the surest words, accept the first hypernym and reject the second."""
    columns, verdicts = ["lemma", "pos", "relation", "synset"], {"1": "accept", "2": "reject"}
    rows = [
        [*(row[column] for column in columns), verdicts[row["rank"]]]
        for row in read_table(proposals, [*columns, "rank"])
        if row["relation"] == "hypernym" and row["rank"] in verdicts
    ]
    write_table(decisions, [*columns, "verdict"], rows[:DECISIONS])


def starting() -> None:
    start = time.perf_counter()
    with serving() as url:
        httpx.get(url, follow_redirects=True, trust_env=False, timeout=60).raise_for_status()
        seconds = time.perf_counter() - start
        print(f"\nserve, from an empty data folder to its first page: {seconds:.1f} s")
    print(f"create_project: {cost(*LEXREVIEW, 'create_project', 'light', '--language', 'en')}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("text", type=Path, nargs="?")
    parser.add_argument("--words", type=Path)
    parser.add_argument("--baseline", type=Path)
    options = parser.parse_args()
    print("| work | lexreview | beside | | time | memory |\n" + "| --- " * 6 + "|")
    with TemporaryDirectory() as scratch:
        if options.text:
            beside_paper(options, scratch)
        else:
            beside_wn(options.wordnet, fresh_folder(scratch, "wn"))
        fresh_folder(scratch, "start")
        starting()


if __name__ == "__main__":
    main()
