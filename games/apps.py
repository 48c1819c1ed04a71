from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # These listen for signals, or fill the inventory of a player's data.
        from games.daily import streaks  # noqa: F401
        from games.players import export, receivers  # noqa: F401
        from games.progress import records  # noqa: F401
        from games.reminders import schedule  # noqa: F401
