from dataclasses import asdict

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.pairs import discover


def run(job: Job, progress: Progress) -> Result:
    """Param: "seeds", pairs of hyponym and hypernym; with none, they are drawn from the wordnet."""
    seeds, findings = discover(job.project, job.params["seeds"], progress)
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
