from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.utils import translation

from pipeline.messages import translate_with
from wordnet_app.db.turns import take_turns


class WordnetAppConfig(AppConfig):
    name = "wordnet_app"

    def ready(self) -> None:
        translate_with(translation)
        connection_created.connect(take_turns)
