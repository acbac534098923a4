"""Time lexreview beside the alternatives, each from an empty data folder, and print the ratios.

    python benchmarks/speed.py --wordnet wordnet30.xml.gz --baseline paper.py --cases CASE...

A case is a folder with wordnet.xml.gz, corpus.txt.gz and words.tsv. The baseline is run as `paper.py CASE OUT.tsv`.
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
    with gzip.open(packed) as source, (path := folder / "wordnet.xml").open("wb") as target:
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


def beside_paper(case: Path, baseline: Path, folder: Path) -> None:
    theirs = cost(sys.executable, baseline, case, folder / "theirs.tsv")
    ours = lexreview("import_wordnet", case / "wordnet.xml.gz") + lexreview(
        "add_corpus", case / "corpus.txt.gz"
    )
    propose = ["propose", "--words", case / "words.tsv", "--out", folder / "ours.tsv"]
    first = lexreview(*propose)
    report(f"import, corpus and propose, {case.name}", ours + first, "the paper's method", theirs)
    write_decisions(folder / "ours.tsv", folder / "decisions.tsv")
    lexreview("import_decisions", folder / "decisions.tsv")
    report(
        f"propose after {DECISIONS} decisions, {case.name}",
        lexreview(*propose),
        "the first run",
        first,
    )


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
        print(
            f"\nserve, from an empty data folder to its first page: {time.perf_counter() - start:.1f} s"
        )
    print(f"create_project: {cost(*LEXREVIEW, 'create_project', 'light', '--language', 'en')}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--wordnet", type=Path, help="gzipped WN-LMF")
    parser.add_argument("--baseline", type=Path)
    parser.add_argument("--cases", type=Path, nargs="*", default=[])
    options = parser.parse_args()
    print("| work | lexreview | beside | | time | memory |\n" + "| --- " * 6 + "|")
    with TemporaryDirectory() as scratch:

        def fresh(name: str) -> Path:
            (folder := Path(scratch, name)).mkdir()
            os.environ["LEXREVIEW_DATA_DIR"] = str(folder / "data")
            return folder

        if options.wordnet:
            beside_wn(options.wordnet, fresh("wn"))
        for case in options.cases:
            beside_paper(case, options.baseline, fresh(f"case {case.name}"))
        fresh("start")
        starting()


if __name__ == "__main__":
    main()
