<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="keys" label="keys" language="tr" email="" license="CC0" version="1">
    <LexicalEntry id="keys-w1-0">
      <Lemma writtenForm="şey" partOfSpeech="n"/>
      <Sense id="keys-s1-0" synset="keys-1"/>
    </LexicalEntry>
    <LexicalEntry id="keys-w2-0">
      <Lemma writtenForm="ʻohana" partOfSpeech="n"/>
      <Sense id="keys-s2-0" synset="keys-2"/>
    </LexicalEntry>
    <LexicalEntry id="keys-w3-0">
      <Lemma writtenForm="כֶּלֶב" partOfSpeech="n"/>
      <Sense id="keys-s3-0" synset="keys-3"/>
    </LexicalEntry>
    <LexicalEntry id="keys-w4-0">
      <Lemma writtenForm="كِتَاب" partOfSpeech="n"/>
      <Sense id="keys-s4-0" synset="keys-4"/>
    </LexicalEntry>
    <LexicalEntry id="keys-w5-0">
      <Lemma writtenForm="İğne" partOfSpeech="n"/>
      <Sense id="keys-s5-0" synset="keys-5"/>
    </LexicalEntry>
    <LexicalEntry id="keys-w6-0">
      <Lemma writtenForm="น้ำ" partOfSpeech="n"/>
      <Sense id="keys-s6-0" synset="keys-6"/>
    </LexicalEntry>
    <Synset id="keys-1" ili="" partOfSpeech="n"/>
    <Synset id="keys-2" ili="" partOfSpeech="n">
      <SynsetRelation relType="hypernym" target="keys-1"/>
    </Synset>
    <Synset id="keys-3" ili="" partOfSpeech="n">
      <SynsetRelation relType="hypernym" target="keys-1"/>
    </Synset>
    <Synset id="keys-4" ili="" partOfSpeech="n">
      <SynsetRelation relType="hypernym" target="keys-1"/>
    </Synset>
    <Synset id="keys-5" ili="" partOfSpeech="n">
      <SynsetRelation relType="hypernym" target="keys-1"/>
    </Synset>
    <Synset id="keys-6" ili="" partOfSpeech="n">
      <SynsetRelation relType="hypernym" target="keys-1"/>
    </Synset>
  </Lexicon>
</LexicalResource>
