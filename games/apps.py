from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.players import holdings, receivers  # noqa: F401
        from games.reminders import schedule  # noqa: F401
