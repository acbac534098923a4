from django.urls import path

from wordnet_app.proposals.views import (
    discovery,
    encoder,
    evaluation,
    pairs,
    patterns,
    runs,
    similar,
)

project_urlpatterns = [
    path("evaluation/", evaluation.evaluation, name="evaluation"),
    path("evaluation/<int:pk>/apply/", evaluation.apply_best, name="apply_best_settings"),
    path("patterns/discover/", discovery.discovery, name="pattern_discovery"),
    path("patterns/discover/judge/", discovery.judge, name="judge_pattern"),
    path("patterns/", patterns.pattern_list, name="patterns"),
    path("patterns/edit/", patterns.editor, name="pattern"),
    path("patterns/matches/", patterns.matches, name="pattern_matches"),
    path("patterns/words/", patterns.word_lists, name="pattern_words"),
    path("proposals/", runs.runs_page, name="runs"),
    path("proposals/again/", runs.run_again, name="run_again"),
    path("proposals/encoder/", encoder.choose_encoder, name="encoder"),
    path("proposals/vectors/own/", runs.own_vectors, name="own_vectors"),
    path("proposals/vectors/trained/", runs.trained_vectors, name="trained_vectors"),
    path("similar/", similar.neighbours, name="similar"),
    path("similar/train/", similar.train, name="train_similar"),
    path("similar/rated/", similar.rated, name="rated_pairs"),
    path("patterns/pairs/", pairs.pairs, name="pattern_pairs"),
]
