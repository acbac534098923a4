"""Edits as the forms make them, and what the wordnet then says."""

from pipeline.wordnet.checks import run_checks
from pipeline.wordnet.index import Wordnet
from pipeline.wordnet.report import Report
from tests.lmf_xml import small_wordnet
from wordnet_app.exchange.exporting import current_records
from wordnet_app.exchange.importing import import_records
from wordnet_app.models import Synset
from wordnet_app.wordnet.browsing.synsets import read_synsets
from wordnet_app.wordnet.editing.revisions import (
    EntryRevision,
    SynsetRevision,
    revise_entry,
    revise_synset,
    state_of_entry,
    state_of_synset,
)


def imported(project, synsets, links=""):
    """From the shorthand of `small_wordnet`. Gives the keys of the synsets by id."""
    import_records(project, small_wordnet(synsets, links), Report())
    return keys_by_id(project)


def keys_by_id(project):
    return dict(Synset.objects.of(project.wordnet_id).values_list("uid", "pk"))


def edit(project, key, **changes):
    synset = Synset.objects.get(pk=key)
    texts = {
        name: [passage["text"] for passage in getattr(synset, name)]
        for name in ("definitions", "examples")
    }
    revision = SynsetRevision(state_of_synset(synset), **{"members": {}} | texts | changes)
    return revise_synset(project, None, key, revision)


def edit_word(project, entry, **changes):
    revision = EntryRevision(
        state_of_entry(entry), **{"lemma": entry.lemma, "examples": {}} | changes
    )
    return revise_entry(project, None, entry.pk, revision)


def shown(key):
    return read_synsets([key], paths=True, children=100)[key]


def parents_of(key):
    return [parent.name for parent in shown(key).parents]


def sense_of(key, lemma):
    return next(member.sense for member in shown(key).members if member.lemma == lemma)


def findings(project, *codes):
    return {
        code: found
        for code, found in run_checks(Wordnet(current_records(project))).items()
        if code in codes
    }
