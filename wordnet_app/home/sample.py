from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from pipeline.attach.cards import Word
from wordnet_app import jobs
from wordnet_app.models import Job
from wordnet_app.projects.projects import create_project, free_slug
from wordnet_app.proposals.runs import run_params

# ISO 639 keeps this code for private use.
INVENTED_LANGUAGE = "qaa"


def start_sample(user: User) -> Job:
    from pipeline import sample

    project = create_project(free_slug("sample"), "en", user, _("Sample (made up)"))
    words = [Word(lemma, "n") for lemma in sample.new_words()]
    return jobs.start(
        project,
        user,
        "sample",
        _("Preparing the sample"),
        **run_params(project, words, _("Sample words")),
    )


def start_dictionary_sample(user: User) -> Job:
    slug = free_slug("dictionary-sample")
    name = _("Dictionary sample (made up)")
    project = create_project(slug, INVENTED_LANGUAGE, user, name)
    return jobs.start(project, user, "dictionary_sample", _("Preparing the sample"))
