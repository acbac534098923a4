"""How good the proposals are on benchmark cases. Each figure is the mean over the seeds.

    python benchmarks/quality.py CASE... --scorer score.py     the commands, on each case's own words
    python benchmarks/quality.py CASE... --trials NAME...      other conditions: see trials.py

A case is a folder with wordnet.xml.gz, corpus.txt.gz, words.tsv (words that were taken out of the wordnet) and
gold.tsv (lemma, pos, relation, synset: where they had been). The scorer is run as `score.py CASE PROPOSALS.tsv`.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from timing import lexreview
from trials import TRIALS, Case, Rows

from pipeline.attach.settings import METHODS, Settings


def by_commands(case: Path, scorer: Path, runs: list[Settings], work: Path) -> Rows:
    with TemporaryDirectory(dir=work) as folder:
        os.environ["LEXREVIEW_DATA_DIR"], out = folder, Path(folder, "proposals.tsv")
        lexreview("import_wordnet", case / "wordnet.xml.gz")
        lexreview("add_corpus", case / "corpus.txt.gz")
        for run in runs:
            lexreview(
                "propose",
                "--words",
                case / "words.tsv",
                "--out",
                out,
                "--method",
                run.method,
                "--seed",
                run.seed,
            )
            scores = json.loads(subprocess.check_output([sys.executable, "-B", scorer, case, out]))
            yield run.method, {name: value for name, value in scores.items() if value is not None}


def report(title: str, rows: Rows) -> None:
    found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for label, row in rows:
        for name, value in row.items():
            found[label][name].append(value)
    for label, columns in found.items():
        print(
            f"{title}, {label}:",
            json.dumps({name: round(mean(own), 3) for name, own in columns.items()}),
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--scorer", type=Path)
    parser.add_argument("--trials", choices=TRIALS, nargs="+", default=[])
    parser.add_argument("--method", choices=METHODS, default="ranker")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument(
        "--work",
        type=Path,
        help="a folder in which trials keep tokens and vectors for the next time",
    )
    options = parser.parse_args()
    if not options.scorer and not options.trials:
        parser.error("give --scorer, --trials or both")
    runs = [Settings(method=options.method, seed=seed) for seed in range(1, options.seeds + 1)]
    with TemporaryDirectory() as scratch:
        for path in options.cases:
            (work := Path(options.work or scratch, path.name)).mkdir(parents=True, exist_ok=True)
            if options.scorer:
                report(path.name, by_commands(path, options.scorer, runs, work))
            if options.trials:
                case = Case(path, work)
                for name in options.trials:
                    report(
                        f"{path.name}, {name}",
                        (row for run in runs for row in TRIALS[name](case, run)),
                    )


if __name__ == "__main__":
    main()
