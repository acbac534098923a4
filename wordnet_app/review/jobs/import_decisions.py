from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from pipeline.files.tables import write_table
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.review.sheet_in import NAMING, REQUIRED, TYPED, import_sheet

ROWS_ON_THE_PAGE = 50
REPORT = "rows-left-out.tsv"


@dataclass(frozen=True)
class Params:
    sheet: str = ""  # of a workbook in which several hold verdicts


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    progress(_("Reading the sheet"))
    imported = import_sheet(job.project, job.user, job.paths[0], params.sheet, progress)
    counts = imported._asdict() | {"left_out": len(imported.left_out)}
    message = _(
        "Rows applied: %(done)s. Decided before: %(repeated)s. Undecided: %(undecided)s. "
        "Left out: %(left_out)s."
    )
    notes = [f"{row.place} ({row['lemma']}): {reason}" for row, reason in imported.left_out]
    result: Result = {
        "message": message % {name: f"{count:,}" for name, count in counts.items()},
        "notes": notes,
    }
    if job.by_command:
        return result
    if notes:
        job.folder.mkdir(parents=True, exist_ok=True)
        columns = [*REQUIRED, *NAMING, *TYPED]
        rows = (
            [row.line, reason, *(row[name] for name in columns)]
            for row, reason in imported.left_out
        )
        write_table(job.folder / REPORT, ["line", "reason", *columns], rows)
        result |= {"notes": notes[:ROWS_ON_THE_PAGE], "download": REPORT}
    return result | {"next": [_("See the history"), reverse("history", args=[job.project.slug])]}
