from pipeline.progress import Progress
from wordnet_app.jobs import Result
from wordnet_app.models import Job
from wordnet_app.projects.deleting import erase


def run(job: Job, progress: Progress) -> Result:
    erase(job.project)
    return {}
