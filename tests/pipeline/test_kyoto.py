from pipeline import formats
from pipeline.wordnet.graph import Graph

FILE = """<?xml version="1.0" encoding="UTF-8"?>
<LexicalResource>
  <GlobalInformation label="Made up"/>
  <Lexicon languageCoding="ISO 639-3" label="Tiny" language="jpn" owner="Nobody" version="1.1">
    <LexicalEntry id="w1"><Lemma writtenForm="猫" partOfSpeech="n"/>
        <Sense id="w1_1" synset="j-2-n"/></LexicalEntry>
    <LexicalEntry id="w2"><Lemma writtenForm="動物" partOfSpeech="n"/>
        <Sense id="w2_1" synset="j-1-n"/></LexicalEntry>
    <Synset id="j-1-n" baseConcept="3"/>
    <Synset id="j-2-n" baseConcept="3">
      <Definition gloss="小さい動物"><Statement example="猫がいる"/></Definition>
      <SynsetRelations><SynsetRelation targets="j-1-n" relType="hype"/></SynsetRelations>
    </Synset>
  </Lexicon>
</LexicalResource>
"""


def test_the_forerunner_of_wn_lmf_is_read(tmp_path):
    (tmp_path / "old.xml").write_text(FILE, "utf-8")
    graph = Graph.from_records(formats.read([tmp_path / "old.xml"]))
    cat = graph.synsets["j-2-n"]
    assert (graph.language, cat.lemmas, cat.gloss, cat.hypernyms) == (
        "ja",
        ["猫"],
        "小さい動物",
        ["j-1-n"],
    )
