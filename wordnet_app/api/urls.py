from django.urls import path

from wordnet_app.api import views

urlpatterns = [
    path("api/docs/", views.docs, name="api_docs"),
    path("api/openapi.json", views.openapi, name="openapi"),
    path("api/v1/", views.operation, name="api"),
    path("api/v1/<path:route>", views.operation, name="api"),
]
