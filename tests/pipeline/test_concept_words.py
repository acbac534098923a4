from pipeline.dictionaries import DictionarySense
from pipeline.proposing.concept_words import words_for
from tests.pipeline.test_concepts import inputs


def lemmas_for(folder, concept, *senses):
    return [word.lemma for word in words_for(inputs(folder, senses), [concept])[0]]


def test_the_word_for_a_concepts_first_lemma_comes_first(tmp_path):
    concepts = [("coast", "n", ["coast", "shore"], [], "")]
    senses = [DictionarySense("strand", "n", ("shore",)), DictionarySense("kust", "n", ("coast",))]
    [words] = words_for(inputs(tmp_path, senses, concepts=concepts), ["coast"])
    assert [word.lemma for word in words] == ["kust", "strand"]
    assert 1 > words[0].probability > words[1].probability > 0


def test_a_stative_verb_is_offered_for_an_adjective(tmp_path):
    stative = DictionarySense("luta", "v", ("be sloping",))
    assert lemmas_for(tmp_path, "sloping", stative) == ["luta"]
    assert lemmas_for(tmp_path, "sloping", stative._replace(translations=("tilt",))) == []
