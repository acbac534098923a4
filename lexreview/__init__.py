"""The Django project: settings, URLs, Celery and the `lexreview` command."""
