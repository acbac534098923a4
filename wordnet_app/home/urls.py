from django.urls import path

from wordnet_app.home.views import home, projects

urlpatterns = [
    path("", projects.projects, name="projects"),
    path("sample/", projects.sample, name="sample"),
]

project_urlpatterns = [
    path("", home.home, name="home"),
]
