"""How many planted errors an audit finds, by the commands. Each seed's figures, and its cost.

    python benchmarks/auditing.py CASE... --planter audit.py [--seeds 2 3]

A case is a folder with wordnet.xml.gz and corpus.txt.gz. The planter is run as
`audit.py plant CASE FOLDER SEED`, which writes FOLDER/wordnet.xml.gz, and as
`audit.py score FOLDER SUSPECTS.tsv`.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import lexreview


def measure(case: Path, planter: Path, seed: int) -> str:
    with TemporaryDirectory() as scratch:
        planted, suspects = Path(scratch, "planted"), Path(scratch, "suspects.tsv")
        os.environ["LEXREVIEW_DATA_DIR"] = str(Path(scratch, "data"))
        command = [sys.executable, "-B", str(planter)]
        subprocess.check_call([*command, "plant", str(case), str(planted), str(seed)])
        lexreview("import_wordnet", planted / "wordnet.xml.gz")
        lexreview("add_corpus", case / "corpus.txt.gz")
        cost = lexreview("audit_wordnet", "--out", suspects)
        figures = subprocess.check_output([*command, "score", planted, suspects], text=True)
    return f"{figures.strip()} in {cost}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--planter", type=Path, required=True)
    parser.add_argument("--seeds", type=int, nargs="+", default=[2])
    options = parser.parse_args()
    for case in options.cases:
        for seed in options.seeds:
            print(f"{case.name}, seed {seed}:", measure(case, options.planter, seed), flush=True)


if __name__ == "__main__":
    main()
