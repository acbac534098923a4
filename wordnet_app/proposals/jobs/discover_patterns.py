from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.pairs import discover


@dataclass(frozen=True)
class Params:
    # Hyponyms with their hypernyms. With none, they are drawn from the wordnet.
    seeds: list[tuple[str, str]]


def run(job: Job, progress: Progress) -> Result:
    params = Params(**job.params)
    seeds, findings = discover(job.project, params.seeds, progress)
    if not seeds:
        raise InputError(
            _("No word of the wordnet is near its hypernym in the text. Type some seed pairs.")
        )
    if not findings:
        raise InputError(
            _("Nothing links those pairs in the text. Try more pairs, of commoner words.")
        )
    counts = {"patterns": len(findings), "seeds": len(seeds)}
    return {
        "message": _("Candidate patterns: %(patterns)s. Seed pairs: %(seeds)s.") % counts,
        "findings": [asdict(finding) for finding in findings],
    }
