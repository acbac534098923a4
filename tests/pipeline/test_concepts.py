from dataclasses import replace
from itertools import product

import hypothesis
import numpy as np
import pytest
from hypothesis import strategies as st
from scipy.special import expit

from pipeline import languages
from pipeline.attach.cards import Card, Place, Reason, Verdict, Word
from pipeline.attach.propose import propose
from pipeline.attach.settings import Settings
from pipeline.concepts import model
from pipeline.concepts.features import find_candidates
from pipeline.concepts.pivot import Pivot
from pipeline.concepts.ranker import Translating
from pipeline.dictionaries import DictionarySense
from pipeline.proposing.evaluating import evaluate_all
from pipeline.proposing.inputs import Inputs
from pipeline.proposing.merging import with_concepts
from pipeline.proposing.models import Models
from pipeline.proposing.run import run
from pipeline.wordnet.graph import Graph, Node

SWEDISH = languages.load("sv")
CONCEPTS = [
    ("firm", "n", ["firm"], [], "a business"),
    ("land", "n", ["land"], [], "the solid part of the earth"),
    ("lender", "n", ["bank"], ["firm"], "a firm that keeps and lends money"),
    ("slope", "n", ["bank", "shore"], ["land"], "sloping land beside a river"),
    ("hill", "n", ["hill"], ["land"], "raised land"),
    ("school", "n", ["academy"], [], "a school for special training"),
    ("tilt", "v", ["bank"], [], "tip to one side"),
    *((word, "n", [word], [], "") for word in ("river", "money", "edge")),
    *((word, "v", [word], [], "") for word in ("lend", "keep")),
    ("sloping", "a", ["sloping"], [], ""),
]


def graph_of(language, synsets):
    graph = Graph(language)
    for id, pos, lemmas, parents, gloss in synsets:
        graph.synsets[id] = Node(pos, gloss, hypernyms=parents)
        for lemma in lemmas:
            graph.add_sense(lemma, id)
    return graph


def inputs(folder, dictionary, linked=None, concepts=CONCEPTS, gaps=(), **options):
    """`linked` gives concepts their words. The wordnet's id for a concept begins with own-."""
    pivot, linked = graph_of("en", concepts), linked or {}
    own = [(f"own-{id}", pivot.synsets[id].pos, words, [], "") for id, words in linked.items()]
    translating = Translating(pivot, {f"own-{id}": id for id in linked}, dictionary, gaps)
    settings = options.pop("settings", Settings())
    graph = graph_of("sv", own)
    return Inputs(graph, None, SWEDISH, settings, folder, translating=translating, **options)


@pytest.fixture
def cards(tmp_path):
    def cards(dictionary, words=None, **options):
        given = inputs(tmp_path, dictionary, **options)
        sources = {"translating": given.translating, "verdicts": given.verdicts}
        found = propose(given.graph, None, SWEDISH, words, given.settings, tmp_path, **sources)
        return found.cards

    return cards


def sense(*translations, lemma="ord", pos="n", **more):
    return DictionarySense(lemma, pos, translations, **more)


def targets(card):
    return [place.target for place in card.places]


def test_the_first_sense_wins_when_nothing_else_speaks(cards):
    first = cards([sense("bank")])[0].places[0]
    assert (first.relation, first.target, first.calibrated) == ("synonym", "pivot:lender", True)
    assert first.reasons == (Reason("translation", ("bank",)),)


def test_a_concept_in_which_two_translations_meet_wins(cards):
    assert targets(cards([sense("bank", "the shore")])[0])[0] == "pivot:slope"


def test_a_given_part_of_speech_is_kept_to(cards):
    assert targets(cards([sense("bank", pos="v")])[0]) == ["pivot:tilt"]


def test_an_open_part_of_speech_is_guessed_and_lowers_the_probability(cards):
    stated, guessed = (cards([sense("bank", pos=pos)])[0] for pos in ("n", ""))
    assert guessed.word.pos == "n"
    assert guessed.places[0].confidence < 0.9 * stated.places[0].confidence


def test_each_sense_has_a_card_and_its_definition_picks_the_concept(cards):
    definitions = {"1": "the sloping edge of a river", "2": "a firm that lends money"}
    senses = [
        sense("bank", sense=n, definition=text, gloss=text) for n, text in definitions.items()
    ]
    for words in None, [Word("ord")]:
        found = {
            card.word.sense: (card.word.gloss, targets(card)[0]) for card in cards(senses, words)
        }
        assert found == {
            "1": (definitions["1"], "pivot:slope"),
            "2": (definitions["2"], "pivot:lender"),
        }


def test_a_list_that_repeats_a_word_with_another_gloss_gives_two_cards(cards):
    words = [Word("ord", "n", "sloping land by a river"), Word("ord", "n", "it lends money")]
    found = {card.word.sense: targets(card)[0] for card in cards([sense("bank")], words)}
    assert found == {"": "pivot:slope", "2": "pivot:lender"}


def test_a_loan_word_needs_no_translation(cards):
    first = cards([sense("bank")], [Word("akademi", "n")])[0].places[0]
    assert (first.target, first.reasons) == (
        "pivot:school",
        (Reason("spelled_like", ("academy",)),),
    )


def test_a_concept_that_the_wordnet_has_is_offered_as_its_synset_alone(cards):
    found = targets(cards([sense("hill")], linked={"hill": ["kulle"]})[0])
    assert found[0] == "own-hill"
    assert "pivot:hill" not in found


def test_gaps_and_rejected_concepts_are_not_offered(cards):
    assert "pivot:lender" not in targets(cards([sense("bank")], gaps={"lender"})[0])
    rejected = Verdict(Word("ord", "n"), "synonym", "pivot:lender", accepted=False)
    assert targets(cards([sense("bank")], verdicts=[rejected])[0])[0] == "pivot:slope"


def test_a_placed_sense_gets_no_card(cards):
    assert cards([sense("shore", lemma="strand")], linked={"slope": ["strand"]}) == []


def test_the_number_of_words_to_offer_counts_cards(cards):
    senses = [sense("bank", lemma=lemma, sense=number) for lemma, number in product("abc", "12")]
    assert len(cards(senses, settings=Settings(max_words=4))) == 4


def test_a_concept_has_its_words_ranked_with_the_same_probabilities(tmp_path):
    senses = [sense("shore", lemma="strand"), sense("bank"), sense("hill", lemma="kulle")]
    ranker = Models(inputs(tmp_path, senses, {"slope": ["brink"]})).concept_ranker
    first, second, *_ = words = ranker.words_for(["slope"])[0]
    assert (first.lemma, second.lemma) == ("strand", "ord")
    assert "brink" not in [word.lemma for word in words]
    forward = ranker.concepts_for([Word("strand", "n")])[0][0]
    assert (forward.concept, forward.probability) == ("slope", pytest.approx(first.probability))


def test_a_linked_sense_is_judged_as_if_the_word_had_no_links(tmp_path):
    senses = [sense("bank", "shore"), sense("hill", lemma="kulle")]

    def features(linked):
        evidence = Models(inputs(tmp_path, senses, linked)).concept_ranker.evidence
        found = find_candidates(evidence, [Word("ord", "n")])
        own = [column for column, name in enumerate(found.names) if name != "linked senses"]
        return found.features[0][np.argsort(found.concepts[0], kind="stable")][:, own]

    others = {"hill": ["kulle"]}
    np.testing.assert_allclose(features(others | {"lender": ["ord"]}), features(others), atol=1e-5)
    ranker = Models(inputs(tmp_path, senses, {"school": ["ord"], "slope": ["ord"]})).concept_ranker
    wrong, right = ranker.probabilities([(Word("ord", "n"), id) for id in ("school", "slope")])
    assert wrong < 0.05 < 0.3 < right


def test_the_shipped_weights_are_for_the_present_features(tmp_path):
    evidence = Models(inputs(tmp_path, [sense("bank")])).concept_ranker.evidence
    names = find_candidates(evidence, [Word("ord", "n")]).names
    assert model.Model.shipped().arrays["names"].tolist() == names


@pytest.fixture
def second_senses(tmp_path):
    """A language whose every word means the second sense of its translation."""
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("abdefgiklmnoprstu"), 7)) for _ in range(1600)]
    pairs = list(zip(words[::2], words[1::2], strict=True))
    concepts = [(f"{english}-{n}", "n", [english], [], "") for _, english in pairs for n in (1, 2)]
    dictionary = [sense(english, lemma=word) for word, english in pairs]
    linked = {f"{english}-2": [word] for word, english in pairs[20:]}
    return inputs(tmp_path, dictionary, linked, concepts), [Word(w, "n") for w, _ in pairs[:20]]


def test_a_projects_own_links_outweigh_the_shipped_weights(second_senses):
    figures = evaluate_all(second_senses[0])["concepts"]
    assert (figures["first_sense"]["top1"], figures["first_sense"]["top5"]) == (0, 1)
    assert figures["ranker"]["top1"] > 0.9
    assert figures["ranker"]["calibration_error"] < 0.15


def test_words_accepted_in_bulk_teach_nothing(second_senses):
    given, new = second_senses
    accepted = [Word(*word) for word in given.graph.senses]
    given = replace(given, translating=replace(given.translating, unchecked=accepted))
    ranked = Models(given).concept_ranker.concepts_for(new)
    assert {own[0].concept[-1] for own in ranked} == {"1"}


@pytest.fixture
def hard_language(tmp_path):
    """Each word's translation has one sense, but only every other word means that."""
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("abdefgiklmnoprstu"), 7)) for _ in range(900)]
    triples = list(zip(words[::3], words[1::3], words[2::3], strict=True))
    concepts = [(lemma, "n", [lemma], [], "") for _, *english in triples for lemma in english]
    dictionary = [sense(english, lemma=word) for word, english, _ in triples]
    meanings = [(triple[1 + number % 2], triple[0]) for number, triple in enumerate(triples)]

    def confidence(linked, **more):
        """Of the first concept of the last words."""
        given = inputs(tmp_path, dictionary, {id: [word] for id, word in linked}, concepts)
        given = replace(given, translating=replace(given.translating, **more))
        ranked = Models(given).concept_ranker.concepts_for(
            [Word(w, "n") for w, *_ in triples[-20:]]
        )
        return np.mean([own[0].probability for own in ranked])

    return meanings, confidence


def test_with_no_links_a_lone_translation_is_not_sure_enough_to_accept_in_bulk(hard_language):
    _, confidence = hard_language
    assert 0.3 < confidence([]) < 0.85


@pytest.mark.parametrize(("linked", "within"), [(30, 0.12), (100, 0.08)])
def test_a_few_links_bring_the_probabilities_to_the_truth(hard_language, linked, within):
    meanings, confidence = hard_language
    assert confidence(meanings[:linked]) == pytest.approx(0.5, abs=within)


@pytest.mark.parametrize("cards", [40, 200])
def test_linking_only_the_right_cards_does_not_make_the_rest_look_sure(hard_language, cards):
    meanings, confidence = hard_language
    right, reviewed = meanings[:cards:2], [Word(word, "n") for _, word in meanings[:cards]]
    assert confidence(right, reviewed=reviewed) == pytest.approx(0.5, abs=0.1)
    assert confidence(right) > 0.7


def test_evaluation_counts_unlinked_cards_as_misses_and_leaves_out_bulk(second_senses):
    given, new = second_senses
    linked = [Word(*word) for word in given.graph.senses]
    translating = replace(given.translating, unchecked=linked[80:], reviewed=[*new, *linked[:80]])
    figures = evaluate_all(replace(given, translating=translating))["concepts"]["first_sense"]
    assert figures["words"] == (80 + len(new)) / 5
    assert 0.5 < figures["top5"] < 1


def test_shipped_probabilities_are_those_of_the_hardest_language():
    logits = np.tile([1.0, -2, -2], (1000, 1))

    def language(share_right):
        answers = np.zeros(logits.shape, bool)
        answers[: int(share_right * len(logits)), 0] = True
        return logits, model.Examples(logits[:, :, None], logits < 9, answers, logits[:, 0])

    cautious = model.Model.shipped().cautious([language(0.8), language(0.4)])
    assert expit(cautious._corrected(logits))[0, 0] == pytest.approx(0.4, abs=0.02)


def test_a_kept_pivot_index_is_the_one_that_was_built(tmp_path):
    graph = graph_of("en", CONCEPTS)
    built, _, kept = Pivot(graph), *(Pivot(graph, tmp_path).spelling for _ in range(2))
    assert (kept.likeness(["akademi"], 0.3) != built.spelling.likeness(["akademi"], 0.3)).nnz == 0
    texts = ["a firm by rivers"]
    assert (Pivot(graph, tmp_path).terms_of(texts) != built.terms_of(texts)).nnz == 0
    assert len(list(tmp_path.glob("*.npz"))) == 2
    assert Pivot(graph_of("en", CONCEPTS[:2]), tmp_path).descriptions.shape[0] == 2


def test_the_gradients_are_those_of_the_stated_loss():
    random = np.random.default_rng(0)
    features, mask = random.normal(size=(3, 4, 5)), np.arange(4) < np.array([[4], [3], [2]])
    right = np.array([[0, 1, 1, 0], [0, 0, 0, 0], [1, 0, 0, 0]], bool)
    shapes = {"hidden": (5, 6), "hidden_bias": 6, "output": 6, "direct": 5, "bias": 1}
    weights = {name: random.normal(size=shape) / 2 for name, shape in shapes.items()}

    def loss(weights):
        odds = np.exp(model._forward(weights, features, mask)[1]) * mask
        each = (np.log1p(odds) - np.log(odds, where=right, out=np.zeros(odds.shape))).sum()
        shares = (odds * right).sum(axis=1) / odds.sum(axis=1)
        return (each - np.log(shares[right.any(axis=1)]).sum()) / len(mask)

    for name, gradient in model._gradients(weights, features, mask, right).items():
        step = random.normal(size=gradient.shape) * 1e-6
        change = loss(weights | {name: weights[name] + step}) - loss(weights)
        assert change == pytest.approx((gradient * step).sum(), rel=1e-3)


def test_concepts_lead_and_replace_the_rankers_guess_at_a_linked_synset(tmp_path):
    given = inputs(tmp_path, [], {"hill": ["kulle"], "land": ["mark"]})
    word, kind_of = Word("ord", "n"), Place("hypernym", "own-land", 0.58)
    card = Card(word, 1, [kind_of, Place("synonym", "own-hill", 0.5)])
    likely, faint = Place("synonym", "pivot:slope", 0.4), Place("synonym", "own-hill", 0.01)
    assert with_concepts([card], {word: [likely, faint]}, given)[0].places == [
        likely,
        kind_of,
        faint,
    ]


spellings = st.text("abkA é-", min_size=1, max_size=5).map(str.strip).filter(bool)
classes = st.sampled_from("nva")


@hypothesis.settings(max_examples=25, deadline=None, derandomize=True)
@hypothesis.given(
    concepts=st.lists(st.tuples(classes, st.lists(spellings, max_size=2)), min_size=1, max_size=4),
    senses=st.lists(st.tuples(spellings, st.sampled_from(["", "n", "r"]), spellings), max_size=4),
    linked=spellings,
)
def test_any_pivot_and_dictionary_give_sound_cards(tmp_path_factory, concepts, senses, linked):
    # Each concept is below the next, in a ring.
    ring = [
        (str(number), pos, lemmas, [str((number + 1) % len(concepts))], "")
        for number, (pos, lemmas) in enumerate(concepts)
    ]
    dictionary = [sense(english, lemma=lemma, pos=pos) for lemma, pos, english in senses]
    models = Models(inputs(tmp_path_factory.mktemp("any"), dictionary, {"0": [linked]}, ring))
    for card in run(models, None).cards + run(models, [Word("abka"), Word(linked)]).cards:
        assert card.word.pos
        assert len(set(targets(card))) == len(card.places)
        assert all(0 < place.confidence <= 1 for place in card.places)
    assert len(models.concept_ranker.words_for([id for id, *_ in ring])) == len(ring)
