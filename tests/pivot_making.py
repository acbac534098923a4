"""A pivot of five concepts, and ways to give them words."""

from pipeline.wordnet import records
from pipeline.wordnet.report import Report
from tests.lmf_xml import small_wordnet
from wordnet_app.models import Candidate, Relation, Synset
from wordnet_app.review.deciding import Choice, decide
from wordnet_app.wordnet.browsing.synsets import read_synset
from wordnet_app.wordnet.pivots import set_pivot

PARENTS = {"thing": "", "animal": "thing", "mammal": "animal", "dog": "mammal", "cat": "mammal"}
CONCEPTS = {name: f"0000000{number}-n" for number, name in enumerate(PARENTS, 1)}


def pivot_records(id="p", ilis=True, offsets=True, without=""):
    ids = {name: f"{id}-{CONCEPTS[name] if offsets else name}" for name in PARENTS}
    ids.pop(without, None)
    parents = {name: PARENTS[up] if up and up == without else up for name, up in PARENTS.items()}
    links = "; ".join(f"{ids[name]} hypernym {ids[parents[name]]}" for name in ids if parents[name])
    names = {uid: name for name, uid in ids.items()}
    stream = small_wordnet(names, links, id=id)
    for synset in stream:
        if isinstance(synset, records.Synset):
            synset.definitions = [{"text": f"any {names[synset.id]}"}]
            synset.ili = f"i{int(CONCEPTS[names[synset.id]][:8])}" if ilis else ""
    return stream


def set_up(project, **options):
    set_pivot(project, pivot_records(**options), {}, Report())
    project.refresh_from_db()


def concept(project, name):
    project.refresh_from_db()
    return Synset.objects.of(project.pivot_id).get(senses__entry__lemma=name)


def own(project, lemma):
    return Synset.objects.of(project.wordnet_id).get(senses__entry__lemma=lemma)


def accept(project, user, lemma, name):
    word = Candidate(project=project, lemma=lemma, pos="n")
    choice = Choice(word, "accept", "synonym", f"pivot:{concept(project, name).uid}")
    return decide(project, user, [choice]).change


def hierarchy(project):
    """Each hypernym as "child>parent" or, if it is borrowed, "child~parent"."""
    project.refresh_from_db()
    links = Relation.objects.of(project.wordnet_id).filter(kind="hypernym")
    said = [
        read_synset(link.source_id).name
        + ("~" if link.origin == Relation.Origin.BORROWED else ">")
        + read_synset(link.target_id).name
        for link in links
    ]
    assert len(said) == len(set(said))
    return set(said)
