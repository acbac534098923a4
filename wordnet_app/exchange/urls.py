from django.urls import path

from wordnet_app.exchange.views import archives, exporting, importing, pivot, readiness, updating

urlpatterns = [
    path("restore/", archives.restore, name="restore_project"),
]

project_urlpatterns = [
    path("settings/archive/", archives.archive, name="project_archive"),
    path("import/pivot/", pivot.pivot, name="pivot"),
    path("import/pivot/drop/", pivot.drop, name="drop_pivot"),
    path("import/pivot/<int:pk>/", pivot.replace, name="replace_pivot"),
    path("import/", importing.import_page, name="import"),
    path("import/columns/<int:pk>/", importing.columns, name="columns"),
    path("import/update/", updating.update, name="update"),
    path("import/update/<int:pk>/", updating.preview, name="update_preview"),
    path("export/", exporting.export, name="export"),
    path("export/omw/", readiness.ready_for_omw, name="ready_for_omw"),
    path("export/losses/", exporting.losses, name="losses"),
]
