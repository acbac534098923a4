from django.urls import path

from wordnet_app.wordnet.views import (
    actions,
    edit_synset,
    entry,
    glosses,
    health,
    linking,
    overview,
    split,
    synset,
)

project_urlpatterns = [
    path("wordnet/synsets/<int:pk>/", synset.synset, name="synset"),
    path("wordnet/glosses/", glosses.glosses, name="glossless"),
    path("wordnet/synsets/<int:pk>/gloss/", glosses.save_gloss, name="save_gloss"),
    path("wordnet/synsets/new/", actions.add_synset, name="add_synset"),
    path("wordnet/synsets/<int:pk>/move/", actions.move_synset, name="move_synset"),
    path("wordnet/synsets/<int:pk>/merge/", actions.merge_synset, name="merge_synset"),
    path("wordnet/synsets/<int:pk>/split/", split.split, name="split_synset"),
    path("wordnet/synsets/<int:pk>/delete/", actions.delete_synset, name="delete_synset"),
    path("wordnet/synsets/<int:pk>/link/", linking.link, name="link_synset"),
    path("wordnet/synsets/<int:pk>/confirm/", linking.confirm, name="confirm_hypernym"),
    path("wordnet/pick/concept/", linking.pick, name="pick_concept"),
    path("wordnet/", overview.wordnet, name="wordnet"),
    path("wordnet/pick/", overview.pick, name="pick_synset"),
    path("wordnet/synsets/<int:pk>/branches/", overview.branches, name="branches"),
    path("health/", health.overview, name="health"),
    path("health/check/", health.check, name="check_wordnet"),
    path("health/findings/<slug:code>/", health.findings, name="findings"),
    path("health/clean-up/<slug:name>/", health.step, name="clean_up"),
    path("health/undo/<int:pk>/", health.undo, name="undo_clean_up"),
    path("wordnet/words/<int:pk>/", entry.entry, name="entry"),
    path("wordnet/words/<int:pk>/edit/", entry.edit_entry, name="edit_entry"),
    path("wordnet/synsets/<int:pk>/edit/", edit_synset.edit_synset, name="edit_synset"),
]
