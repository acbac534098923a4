"""Safe with no configuration. docs/deployment.md describes the environment variables."""

import hashlib
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs

from lexreview.privacy import private_database, private_folder
from lexreview.secret import secret_key

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
# For the API's page. As an installed app, ninja would take a quarter of every command's start.
NINJA_DIR = Path(find_spec("ninja").origin).parent  # type: ignore[union-attr, arg-type]
DATA_DIR = (
    Path(os.environ.get("LEXREVIEW_DATA_DIR") or platformdirs.user_data_dir("lexreview"))
    .expanduser()
    .resolve()
)
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
private_folder(DATA_DIR / "projects")
if (DATA_DIR / "backups").exists():
    private_folder(DATA_DIR / "backups")

# An index.toml like the wn package's own, for those who keep a mirror.
CATALOGUE = (
    Path(os.environ["LEXREVIEW_CATALOGUE"]) if os.environ.get("LEXREVIEW_CATALOGUE") else None
)

# The pretrained encoders from which a project's owner may choose: names or folders.
USUAL_ENCODERS = (
    "sentence-transformers/LaBSE",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentence-transformers/all-MiniLM-L6-v2",
)
ENCODERS = os.environ.get("LEXREVIEW_ENCODERS", ",".join(USUAL_ENCODERS)).split(",")
ENCODERS = [name.strip() for name in ENCODERS if name.strip()]
# Those whose models the web server keeps ready for typed words. Each may take gigabytes.
PROJECTS_IN_MEMORY = int(os.environ.get("LEXREVIEW_PROJECTS_IN_MEMORY", "2"))

DEBUG = os.environ.get("LEXREVIEW_DEBUG") == "1"
SECRET_KEY = secret_key(DATA_DIR / "secret_key")

PUBLIC_URL = os.environ.get("LEXREVIEW_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "wordnet_app",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "wordnet_app.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "wordnet_app.once.ActOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "wordnet_app.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "wordnet_app.review.opinions.blindness.note_glimpses",
    "wordnet_app.middleware.ExplainErrors",
]
ROOT_URLCONF = "wordnet_app.urls"
WSGI_APPLICATION = "lexreview.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates", NINJA_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "wordnet_app.navigation.context",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "wordnet_app.templatetags.words",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static", NINJA_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # so that there is no collectstatic step
WHITENOISE_ALLOW_ALL_ORIGINS = False

database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "lexreview.sqlite3",
}
if os.environ.get("DATABASE_URL"):
    database = dict(dj_database_url.config())
if database["ENGINE"].endswith("sqlite3"):
    private_database(Path(database["NAME"]))
    database["OPTIONS"] = {
        # A reader that turned writer would fail at once, instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-32000;"
            "PRAGMA fullfsync=ON"  # without it, macOS leaves a commit in the drive's own cache
        ),
    }
else:
    # Most queries are a few look-ups in an index, which take less time than compiling them would.
    database["OPTIONS"] = {
        "options": "-c jit=off -c random_page_cost=1.1 -c max_parallel_workers_per_gather=0"
    } | database.get("OPTIONS", {})
DATABASES = {"default": database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": name}
    for name in ("default", "answers", "secrets shown")
}

LOGIN_URL = LOGOUT_REDIRECT_URL = "sign_in"
LOGIN_REDIRECT_URL = "projects"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
DATA_UPLOAD_MAX_NUMBER_FILES = 10_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = os.environ.get("LEXREVIEW_TIME_ZONE", "UTC")

CELERY_BROKER_URL = os.environ.get("REDIS_URL") or f"sqla+sqlite:///{DATA_DIR / 'broker.sqlite3'}"
if not os.environ.get("REDIS_URL"):
    private_database(DATA_DIR / "broker.sqlite3")
# Installations that share a Redis must not take each other's messages.
CELERY_TASK_DEFAULT_QUEUE = (
    "lexreview-" + hashlib.sha256(f"queue {SECRET_KEY}".encode()).hexdigest()[:12]
)
CELERY_TASK_ACKS_LATE = CELERY_TASK_IGNORE_RESULT = True
# A page never waits for the broker: workers look for jobs that got no message.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_POOL = "threads"  # a task only watches the process that does its work
CELERY_WORKER_CONCURRENCY = 3
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Longer than a wait for SQLite's lock.
JOB_SILENCE_SECONDS = int(os.environ.get("LEXREVIEW_JOB_SILENCE", "90"))

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        name: {"level": "ERROR"} for name in ("django", "gensim", "pypdf", "waitress.queue")
    },
}
