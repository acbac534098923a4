from dataclasses import asdict
from functools import partial

from pipeline.files.word_pairs import read_rated_pairs
from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.proposals import similar
from wordnet_app.sources.languages import language_of


def run(job: Job, progress: Progress) -> Result:
    """The file holds pairs of words that people have rated for similarity."""
    rated, language = read_rated_pairs(job.paths[0]), language_of(job.project)
    if not similar.spaces_of(job.project):
        similar.train(job.project, progress)
    models, forms = [], similar.forms_of(job.project)
    for model, space in similar.spaces_of(job.project).items():
        find = partial(similar.look_up, space=space, forms=forms, language=language)
        pairs = [(find(first), find(second), rating) for first, second, rating in rated]
        models.append({"model": model, **asdict(space.correlation(pairs))})
    return {"name": job.paths[0].name, "pairs": len(rated), "models": models}
