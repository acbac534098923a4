from django.apps import AppConfig


class WordnetAppConfig(AppConfig):
    name = "wordnet_app"

    def ready(self) -> None:
        from wordnet_app.history.changes import FOLLOWERS
        from wordnet_app.review.following import follow

        FOLLOWERS.append(follow)
