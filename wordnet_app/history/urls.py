from django.urls import path

from wordnet_app.history import views

project_urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/<int:pk>/", views.change, name="change"),
    path("history/<int:pk>/undo/", views.revert_change, name="revert_change"),
]
