from django.urls import path

from wordnet_app.sources.views import concordance, corpora, gaps, language, translations

project_urlpatterns = [
    path("corpora/", corpora.corpus_list, name="corpora"),
    path("corpora/<int:pk>/coverage/", corpora.coverage, name="corpus_coverage"),
    path("corpora/<int:pk>/remove/", corpora.remove, name="remove_corpus"),
    path("corpora/concordance/", concordance.concordance, name="concordance"),
    path("language/", language.language_page, name="language"),
    path("translations/", translations.dictionaries, name="translations"),
    path("translations/<int:pk>/", translations.dictionary, name="dictionary"),
    path("translations/<int:pk>/remove/", translations.remove, name="remove_translations"),
    path("translations/gaps/", gaps.gaps, name="gaps"),
    path("translations/gaps/<int:pk>/", gaps.mark, name="mark_gap"),
]
