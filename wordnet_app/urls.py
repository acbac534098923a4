"""Each feature lists its routes: `urlpatterns` at the root, `project_urlpatterns` in a project."""

from django.urls import include, path

from wordnet_app.accounts import urls as accounts
from wordnet_app.api import urls as api
from wordnet_app.audit import urls as audit
from wordnet_app.concepts import urls as concepts
from wordnet_app.exchange import urls as exchange
from wordnet_app.history import urls as history
from wordnet_app.home import urls as home
from wordnet_app.jobs import urls as jobs
from wordnet_app.projects import urls as projects
from wordnet_app.proposals import urls as proposals
from wordnet_app.releases import urls as releases
from wordnet_app.review import urls as review
from wordnet_app.sources import urls as sources
from wordnet_app.wordnet import urls as wordnet

project_urlpatterns = [
    *audit.project_urlpatterns,
    *concepts.project_urlpatterns,
    *exchange.project_urlpatterns,
    *history.project_urlpatterns,
    *home.project_urlpatterns,
    *jobs.project_urlpatterns,
    *projects.project_urlpatterns,
    *proposals.project_urlpatterns,
    *releases.project_urlpatterns,
    *review.project_urlpatterns,
    *sources.project_urlpatterns,
    *wordnet.project_urlpatterns,
]

urlpatterns = [
    *accounts.urlpatterns,
    *api.urlpatterns,
    *exchange.urlpatterns,
    *home.urlpatterns,
    *projects.urlpatterns,
    *releases.urlpatterns,
    path("p/<slug:slug>/", include(project_urlpatterns)),
]
