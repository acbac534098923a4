"""docs/deployment.md lists every limit of pipeline/limits.py, with its value."""

import re

from pipeline import limits
from tests.processes import ROOT

UNITS = {"": 1, "million": 10**6, "MB": 1024**2, "GB": 1024**3}
ROW = re.compile(r"\| ([\d,]+) ?(\w*) \| `([A-Z_]+)` \|")


def test_the_manual_gives_the_limits_that_the_code_has():
    manual = (ROOT / "docs/deployment.md").read_text(encoding="utf-8")
    documented = {
        name: int(number.replace(",", "")) * UNITS[unit]
        for number, unit, name in ROW.findall(manual)
    }
    coded = {name: getattr(limits, name) for name in dir(limits) if name.isupper()}
    del coded["GIGABYTE"]
    assert documented == coded
