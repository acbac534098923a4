from django.urls import path

from wordnet_app.jobs import views

project_urlpatterns = [
    path("jobs/<int:pk>/", views.job_page, name="job"),
    path("jobs/<int:pk>/cancel/", views.cancel, name="cancel_job"),
    path("jobs/<int:pk>/answer/", views.answer, name="answer_job"),
    path("jobs/<int:pk>/download/", views.download, name="download"),
]
