"""Every screen declares its own routes: `urlpatterns` at the root, `project_urlpatterns` below a project."""

import pkgutil
from importlib import import_module

from django.urls import include, path

from wordnet_app import views

screens = [
    import_module(module.name)
    for module in pkgutil.walk_packages(views.__path__, f"{views.__name__}.")
]

urlpatterns = [
    *(route for screen in screens for route in getattr(screen, "urlpatterns", [])),
    path(
        "p/<slug:slug>/",
        include([route for s in screens for route in getattr(s, "project_urlpatterns", [])]),
    ),
]
