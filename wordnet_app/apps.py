from django.apps import AppConfig


class WordnetAppConfig(AppConfig):
    name = "wordnet_app"

    def ready(self) -> None:
        from wordnet_app.history.changes import FOLLOWERS
        from wordnet_app.review.following import follow
        from wordnet_app.wordnet.pivots import follow_undo

        FOLLOWERS.extend([follow_undo, follow])
