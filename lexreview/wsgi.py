import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexreview.settings")
application = get_wsgi_application()
gc.freeze()  # else every full collection walks all of Django, in the middle of some request
