"""The graph that proposals are made from, straight from the rows: records take thrice as long."""

from operator import itemgetter

from orjson import loads

from pipeline.allocation import bulk_allocation
from pipeline.wordnet.graph import Graph, Node, tagged_count, word_class
from pipeline.wordnet.relations import UPWARD
from wordnet_app.db.extensions import added_glosses
from wordnet_app.db.reading import plain_rows, snapshot
from wordnet_app.models import Entry, Relation, Sense, Synset, Wordnet
from wordnet_app.wordnet.loading import stored_rows


def graph_of(wordnet_id: int) -> Graph:
    """Synsets go by their ids in the file. Borrowed hypernyms are there too."""
    with snapshot(), bulk_allocation():
        wordnet = Wordnet.objects.get(pk=wordnet_id)
        graph, ids = Graph(wordnet.lexicon.language), {}
        added = added_glosses(wordnet_id)
        synsets = stored_rows(Synset, wordnet, "position", "id", "uid", "pos", "ili", "definitions")
        for _, key, id, pos, ili, definitions in sorted(synsets):
            gloss = added.get(id, "") if definitions == "[]" else loads(definitions)[0]["text"]
            graph.synsets[id] = Node(word_class(pos), gloss, ili)
            ids[key] = id
        words = {
            key: (lemma, pos)
            for key, lemma, pos in stored_rows(Entry, wordnet, "id", "lemma", "pos")
        }
        senses = stored_rows(Sense, wordnet, "entry_id", "position", "synset_id", "extra")
        for entry, _, synset, extra in sorted(senses, key=itemgetter(0, 1)):
            (lemma, pos), node = words[entry], graph.synsets[ids[synset]]
            node.pos = node.pos or word_class(pos)
            count = tagged_count(loads(extra)) if '"Count"' in extra else 0
            graph.add_sense(lemma, ids[synset], count)
        kinds = [*UPWARD, "similar"]
        links = Relation.objects.of(wordnet_id).filter(kind__in=kinds, outside="").order_by("pk")
        for source, kind, target in plain_rows(links.values_list("source", "kind", "target")):
            graph.add_relation(ids[source], kind, ids[target])
    return graph
