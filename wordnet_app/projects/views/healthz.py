from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from wordnet_app.models import Project


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    Project.objects.exists()  # fails when the database is away
    return HttpResponse("ok", content_type="text/plain")
