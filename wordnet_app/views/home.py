from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

from wordnet_app.access import Request, project_view
from wordnet_app.models import Project, Role


@project_view(get=Role.VIEWER)
def home(request: Request, project: Project) -> HttpResponse:
    return render(request, "base.html")


project_urlpatterns = [path("", home, name="home")]
