from django.apps import AppConfig
from django.utils import translation

from pipeline.messages import translate_with


class WordnetAppConfig(AppConfig):
    name = "wordnet_app"

    def ready(self) -> None:
        from wordnet_app.history.changes import FOLLOWERS
        from wordnet_app.review.following import follow
        from wordnet_app.wordnet.pivots import follow_undo

        translate_with(translation)
        FOLLOWERS.extend([follow_undo, follow])
