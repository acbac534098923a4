from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError
from ninja.security import HttpBearer

from wordnet_app.access import address_of
from wordnet_app.accounts.credentials import holder_of
from wordnet_app.accounts.throttling import count_request
from wordnet_app.api import audits, batches, concepts, jobs, proposals, releases, words


class Token(HttpBearer):
    """A session is never enough, so no other site can act through someone's browser."""

    def __call__(self, request: HttpRequest) -> object:
        user = super().__call__(request)
        count_request(user and user.pk, address_of(request))
        if user:
            request.user = user
        return user

    def authenticate(self, request: HttpRequest, token: str) -> object:
        return holder_of(token)


api = NinjaAPI(title="lexreview", version="1", auth=Token(), docs_url=None, openapi_url=None)
for module in (words, proposals, concepts, batches, releases, jobs, audits):
    api.add_router("/projects", module.router)


def refuse(kind: type[Exception], status: int, detail: str) -> None:
    api.add_exception_handler(
        kind, lambda request, _: api.create_response(request, {"detail": detail}, status=status)
    )


refuse(
    AuthenticationError,
    401,
    "Send a token from your account page, as “Authorization: Bearer TOKEN”.",
)
refuse(PermissionDenied, 403, "Your role in this project does not allow that.")
refuse(Http404, 404, "There is no such thing in any project of yours.")


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors[:20])
    return api.create_response(request, {"detail": "; ".join(faults)}, status=422)


urlpatterns = [path("", api.urls)]
