<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="boats" label="boats" language="nb" email="" license="CC0" version="1">
    <LexicalEntry id="boats-w1-0">
      <Lemma writtenForm="ting" partOfSpeech="n"/>
      <Sense id="boats-s1-0" synset="boats-1"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w2-0">
      <Lemma writtenForm="båt" partOfSpeech="n"/>
      <Sense id="boats-s2-0" synset="boats-2"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w2-1">
      <Lemma writtenForm="fartøy" partOfSpeech="n"/>
      <Sense id="boats-s2-1" synset="boats-2"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w3-0">
      <Lemma writtenForm="kano" partOfSpeech="n"/>
      <Sense id="boats-s3-0" synset="boats-3"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w4-0">
      <Lemma writtenForm="ferje" partOfSpeech="n"/>
      <Sense id="boats-s4-0" synset="boats-4"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w5-0">
      <Lemma writtenForm="dyr" partOfSpeech="n"/>
      <Sense id="boats-s5-0" synset="boats-5"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w6-0">
      <Lemma writtenForm="fisk" partOfSpeech="n"/>
      <Sense id="boats-s6-0" synset="boats-6"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w7-0">
      <Lemma writtenForm="hund" partOfSpeech="n"/>
      <Sense id="boats-s7-0" synset="boats-7"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w8-0">
      <Lemma writtenForm="bikkje" partOfSpeech="n"/>
      <Sense id="boats-s8-0" synset="boats-8"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w9-0">
      <Lemma writtenForm="pram" partOfSpeech="n"/>
      <Sense id="boats-s9-0" synset="boats-9"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w10-0">
      <Lemma writtenForm="jolle" partOfSpeech="n"/>
      <Sense id="boats-s10-0" synset="boats-10"/>
    </LexicalEntry>
    <LexicalEntry id="boats-w11-0">
      <Lemma writtenForm="snekke" partOfSpeech="n"/>
      <Sense id="boats-s11-0" synset="boats-11"/>
    </LexicalEntry>
    <Synset id="boats-1" ili="i1" partOfSpeech="n">
      <Definition>alt som finnes</Definition>
    </Synset>
    <Synset id="boats-2" ili="i2" partOfSpeech="n">
      <Definition>farkost på vann</Definition>
      <SynsetRelation relType="hypernym" target="boats-1"/>
    </Synset>
    <Synset id="boats-3" ili="i3" partOfSpeech="n">
      <Definition>lett båt</Definition>
      <SynsetRelation relType="hypernym" target="boats-2"/>
    </Synset>
    <Synset id="boats-4" ili="i4" partOfSpeech="n">
      <Definition>båt som frakter folk</Definition>
    </Synset>
    <Synset id="boats-5" ili="i5" partOfSpeech="n">
      <Definition>levende vesen</Definition>
      <SynsetRelation relType="hypernym" target="boats-1"/>
    </Synset>
    <Synset id="boats-6" ili="i6" partOfSpeech="n">
      <Definition>dyr som lever i vann</Definition>
      <SynsetRelation relType="hypernym" target="boats-5"/>
    </Synset>
    <Synset id="boats-7" ili="i7" partOfSpeech="n">
      <Definition>dyr som bjeffer</Definition>
      <SynsetRelation relType="hypernym" target="boats-5"/>
    </Synset>
    <Synset id="boats-8" ili="" partOfSpeech="n">
      <SynsetRelation relType="hypernym" target="boats-5"/>
    </Synset>
    <Synset id="boats-9" ili="" partOfSpeech="n">
      <Definition>flat båt</Definition>
      <SynsetRelation relType="hypernym" target="boats-2"/>
    </Synset>
    <Synset id="boats-10" ili="" partOfSpeech="n">
      <Definition>liten båt</Definition>
    </Synset>
    <Synset id="boats-11" ili="" partOfSpeech="n">
      <Definition>spissgattet båt</Definition>
    </Synset>
  </Lexicon>
</LexicalResource>
