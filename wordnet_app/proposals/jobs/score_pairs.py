from dataclasses import asdict

from django.utils.translation import gettext as _

from pipeline.files.word_pairs import read_gold_pairs
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals.pairs import score_pairs


def run(job: Job, progress: Progress) -> Result:
    """The file is a gold list of pairs."""
    gold = read_gold_pairs(job.paths[0])
    methods = _("Patterns alone"), _("With the word2vec filter"), _("As many pairs, by confidence")
    scores = dict(zip(methods, score_pairs(job.project, gold, progress), strict=True))
    lines = [
        f"{method}: precision {s.precision:.3f}, recall {s.recall:.3f}, F {s.f:.3f}; "
        f"precision on the listed hyponyms {s.listed_precision:.3f}"
        for method, s in scores.items()
    ]
    return {
        "message": _("Scored against the %(count)s pairs of %(name)s.")
        % {"count": f"{len(gold):,}", "name": job.paths[0].name},
        "scores": [[method, asdict(score)] for method, score in scores.items()],
        "notes": lines if job.by_command else [],
    }
