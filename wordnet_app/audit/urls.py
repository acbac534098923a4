from django.urls import path

from wordnet_app.audit import views

project_urlpatterns = [path("health/audit/", views.audit, name="audit_wordnet")]
