from django.urls import path

from wordnet_app.review.views import (
    batches,
    bulk,
    card,
    comments,
    offline,
    opinions,
    search,
    table,
    word_list,
)

project_urlpatterns = [
    path("candidates/list/", word_list.word_list, name="word_list"),
    path("team/opinions/", opinions.opinions, name="opinions"),
    path("team/opinions/next/", opinions.next_word, name="second_opinion"),
    path("team/opinions/words/<int:pk>/", opinions.answer, name="give_opinion"),
    path("team/opinions/words/<int:pk>/search/", opinions.search, name="opinion_search"),
    path("team/opinions/<int:pk>/settle/", opinions.settle, name="settle_opinion"),
    path("candidates/decide/", bulk.ticked, name="decide_many"),
    path("candidates/sure/", bulk.sure, name="accept_sure"),
    path("candidates/", table.table, name="candidates"),
    path("candidates/count/", table.count, name="candidates_count"),
    path("candidates/subtrees/", table.subtrees, name="candidates_subtrees"),
    path("candidates/groups/", table.grouped, name="candidate_groups"),
    path("candidates/offline/", offline.offline, name="offline"),
    path("candidates/batches/", batches.overview, name="batches"),
    path("candidates/batches/new/", batches.new, name="new_batch"),
    path("candidates/batches/<int:pk>/", batches.edit, name="edit_batch"),
    path("review/", card.review, name="review"),
    path("review/undo/", card.undo, name="review_undo"),
    path("review/search/", search.search, name="review_search"),
    path("review/add/", typed.add_word, name="review_add"),
    path("review/prepare/", typed.prepare, name="review_prepare"),
    path("team/comments/", comments.comments, name="comments"),
    path("team/comments/<int:pk>/remove/", comments.remove, name="remove_comment"),
]
