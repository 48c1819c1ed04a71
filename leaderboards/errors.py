class Declined(Exception):
    """It cannot be done, and nothing has changed. The message tells the player why."""
