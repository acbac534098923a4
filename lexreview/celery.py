"""The Celery application: `celery -A lexreview worker`."""

import os

from celery import Celery
from kombu.transport.sqlalchemy import Transport

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lexreview.settings")

# As a transport option this would be handed on to SQLAlchemy, which refuses it.
Transport.polling_interval = 0.2

app = Celery("lexreview", include=["wordnet_app.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")


def declare_queue() -> None:
    """Once, before web and worker start: on the embedded broker they would race to create it."""
    with app.connection_for_write() as connection:
        app.amqp.queues[app.conf.task_default_queue](connection.default_channel).declare()


def work() -> None:
    app.worker_main(
        ["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    )
