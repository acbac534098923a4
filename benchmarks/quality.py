"""How good the proposals are. Each figure is the mean over the seeds.

    python benchmarks/quality.py --wordnet FILE... --text FILE... [--trials NAME...]
    python benchmarks/quality.py CASE... [--trials NAME...] [--scorer SCRIPT]

The first form hides some nouns of any wordnet. A CASE is a folder with wordnet.xml.gz,
corpus.txt.gz, words.tsv (words that the wordnet lacks) and gold.tsv (lemma, pos, relation, synset:
where they belong). trials.py has the trials. With --scorer the words go through the commands
instead, and `SCRIPT CASE PROPOSALS.tsv` prints their figures as JSON.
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


def by_commands(case: Path, words: str, scorer: Path, runs: list[Settings], work: Path) -> Rows:
    with TemporaryDirectory(dir=work) as folder:
        os.environ["LEXREVIEW_DATA_DIR"], out = folder, Path(folder, "proposals.tsv")
        lexreview("import_wordnet", case / "wordnet.xml.gz")
        lexreview("add_corpus", case / "corpus.txt.gz")
        for run in runs:
            options = "--method", run.method, "--seed", run.seed
            lexreview("propose", "--words", case / words, "--out", out, *options)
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
    parser.add_argument("cases", type=Path, nargs="*")
    parser.add_argument("--words", default="words.tsv", help="the list in each case's folder")
    parser.add_argument("--wordnet", type=Path, nargs="+")
    parser.add_argument("--text", type=Path, nargs="+")
    parser.add_argument("--language", default="", help="if the wordnet's file does not say")
    parser.add_argument("--scorer", type=Path)
    parser.add_argument("--trials", choices=TRIALS, nargs="+", default=["plain"])
    parser.add_argument("--method", choices=METHODS, default="ranker")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--work", type=Path, help="keeps tokens and vectors for the next time")
    options = parser.parse_args()
    if not options.cases and not (options.wordnet and options.text):
        parser.error("give a case, or --wordnet and --text")
    runs = [Settings(method=options.method, seed=seed) for seed in range(1, options.seeds + 1)]

    def run_trials(title: str, case: Case) -> None:
        for name in options.trials:
            report(f"{title}, {name}", (row for run in runs for row in TRIALS[name](case, run)))

    with TemporaryDirectory() as scratch:
        for path in options.cases or options.wordnet[:1]:
            work = Path(options.work or scratch, path.name)
            work.mkdir(parents=True, exist_ok=True)
            if not options.cases:
                case = Case(options.wordnet, options.text, work, options.language)
                case.hide_nouns()
                run_trials(path.name, case)
            elif options.scorer:
                report(path.name, by_commands(path, options.words, options.scorer, runs, work))
            else:
                run_trials(path.name, Case.from_folder(path, work, options.words))


if __name__ == "__main__":
    main()
