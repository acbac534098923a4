from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from wordnet_app.accounts.forms import SignInForm
from wordnet_app.accounts.views import account, entering

urlpatterns = [
    path("account/", account.account, name="account"),
    path("account/tokens/", account.new_token, name="new_token"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke_token"),
    path("accounts/", account.everyone, name="accounts"),
    path("accounts/<int:pk>/reset/", account.reset_link, name="reset_link"),
    path("welcome/<str:token>/", entering.first_account, name="first_account"),
    path("join/<str:token>/", entering.join, name="join"),
    path("reset/<str:token>/", entering.reset_password, name="reset_password"),
    path(
        "sign-in/",
        LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm),
        name="sign_in",
    ),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
]
