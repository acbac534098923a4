from django.urls import path

from wordnet_app.projects.views import healthz, members, settings

urlpatterns = [
    path("healthz", healthz.healthz, name="healthz"),
]

project_urlpatterns = [
    path("team/", members.members, name="team"),
    path("team/leave/", members.leave, name="leave_project"),
    path("team/members/<int:pk>/role/", members.change_role, name="change_role"),
    path("team/members/<int:pk>/remove/", members.remove_member, name="remove_member"),
    path("team/invitations/<int:pk>/withdraw/", members.withdraw, name="withdraw_invitation"),
    path("settings/", settings.settings, name="settings"),
    path("settings/delete/", settings.delete, name="delete_project"),
]
