from django.apps import AppConfig
from django.utils import translation

from pipeline.messages import translate_with


class WordnetAppConfig(AppConfig):
    name = "wordnet_app"

    def ready(self) -> None:
        translate_with(translation)
