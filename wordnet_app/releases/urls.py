from django.urls import include, path

from wordnet_app.releases.views import public, team

public_urlpatterns = [
    path("", public.front, name="public"),
    path("synset/<path:id>", public.synset, name="public_synset"),
    path("word/<path:lemma>", public.word, name="public_word"),
    path("releases/", public.releases, name="public_releases"),
    path("releases/<str:version>/", public.release, name="public_release"),
    path("releases/<str:version>/<str:name>", public.download, name="public_download"),
]

urlpatterns = [path("public/<slug:slug>/", include(public_urlpatterns))]

project_urlpatterns = [
    path("releases/", team.overview, name="releases"),
    path("releases/<str:version>/", team.release, name="release"),
    path("releases/<str:version>/withdraw/", team.withdraw, name="withdraw_release"),
    path("releases/<str:version>/<str:name>", team.download, name="download_release"),
    path("settings/public/", team.switch, name="set_public"),
]
