"""Quick ways to put a project in a known state."""

from pipeline.text.normalise import search_key
from wordnet_app.history.changes import changing
from wordnet_app.jobs import lifecycle, running
from wordnet_app.models import Entry, Proposal, Relation, Sense, Synset

PASSWORD = "correct horse battery"


def add_synsets(project, rows, pos="n"):
    """Rows of (lemmas with commas, the parent's first lemma or None, gloss). Leaves no history."""
    synsets, entries = {}, {}
    with changing(project, None, "wordnet:fill") as editor:
        for lemmas, parent, gloss in rows:
            synset = editor.create(Synset(pos=pos, definitions=[{"text": gloss}] if gloss else []))
            synsets[lemmas.split(", ")[0]] = synset
            for lemma in lemmas.split(", "):
                entries[lemma] = entries.get(lemma) or editor.create(Entry(lemma=lemma, pos=pos))
                editor.create(Sense(entry=entries[lemma], synset=synset))
            if parent:
                editor.create(Relation(source=synset, kind="hypernym", target=synsets[parent]))
                editor.create(Relation(source=synsets[parent], kind="hyponym", target=synset))
    editor.change.delete()
    return synsets


def add_card(project, lemma, *places, pos="n", frequency=10):
    """A waiting word, last in the queue. A place is (relation, Synset or target, confidence)."""
    if project.run is None:
        project.run = project.runs.create(published=True)
        project.save(update_fields=["run"])
    candidate = project.candidates.create(
        lemma=lemma,
        key=search_key(lemma),
        pos=pos,
        run=project.run,
        position=project.candidates.count(),
        confidence=places[0][2] if places else None,
        frequency=frequency,
    )
    for position, (relation, target, confidence) in enumerate(places, 1):
        synset = target if isinstance(target, Synset) else None
        Proposal.objects.create(
            run=project.run,
            candidate=candidate,
            position=position,
            rank=[place[0] for place in places[:position]].count(relation),
            relation=relation,
            target=synset.uid if synset else target,
            synset=synset,
            confidence=confidence,
        )
    return candidate


def finish_jobs():
    """Do the queued jobs in this process, and return the last. Browser tests use a real worker."""
    job = None
    while waiting := lifecycle.ready().order_by("pk").first():
        running.execute(job := lifecycle.claim(waiting.pk))
    return job
