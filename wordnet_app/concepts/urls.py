from django.urls import path

from wordnet_app.concepts import views

project_urlpatterns = [
    path("concepts/", views.coverage, name="concepts"),
    path("concepts/cards/", views.make_cards, name="make_concept_cards"),
    path("concepts/lists/", views.add_list, name="add_concept_list"),
    path("concepts/lists/<int:pk>/remove/", views.remove_list, name="remove_concept_list"),
]
