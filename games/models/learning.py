"""What is worked out from a finished game: its review and its puzzles."""

from django.db import models, transaction

from core.db.fields import CompressedJSONField
from games.engine.position import Position
from games.models.game import Game
from games.models.verdict import BOARD_LENGTH


class Review(models.Model):
    """The solver's work on one game. All of it can be worked out again from the game's log."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    outlooks = CompressedJSONField(default=dict, help_text="By step id.")
    steps_done = models.PositiveIntegerField(default=0)
    shortest_line = models.TextField(blank=True, help_text="With auto-play on.")
    is_ready = models.BooleanField(default=False)
    turning_points_listed = models.BooleanField(default=False)
    puzzles_are_ready = models.BooleanField(default=False)

    # When each kind of job was last queued, so that a lost one can be queued again.
    asked_at = models.DateTimeField(null=True, blank=True)
    puzzles_asked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Review of {self.game}"

    @classmethod
    @transaction.atomic
    def start_over(cls, game: Game, **only_if: object) -> None:
        """Forget the outlooks. The row stays, as a sign that the game has been looked into."""
        reviews = cls.objects.filter(game=game, **only_if)
        if reviews.update(outlooks={}, steps_done=0, is_ready=False, asked_at=None):
            ReviewedStep.objects.filter(review=game.pk).delete()


class ReviewedStep(models.Model):
    """One step's outlook, until all are known and go into `Review.outlooks` at once."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="so_far", db_index=False)
    # No foreign key, as the step may be packed.
    step_id = models.BigIntegerField()
    outlook = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["review", "step_id"], name="one_outlook_per_step")
        ]

    def __str__(self) -> str:
        return f"Step {self.step_id}"


class Puzzle(models.Model):
    """The position before a losing move. It is not offered until every move has been searched."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="puzzles", db_index=False)
    board = models.CharField(max_length=BOARD_LENGTH)
    key = models.CharField(max_length=BOARD_LENGTH)
    auto_play = models.BooleanField()
    losing_move = models.CharField(max_length=4)
    move_number = models.PositiveIntegerField()
    outlooks = models.JSONField(null=True, blank=True, help_text="By move, one for each outcome.")

    due_at = models.DateTimeField(null=True, blank=True)
    solved_at = models.DateTimeField(null=True, blank=True)
    misses = models.PositiveIntegerField(default=0)
    last_answer = models.CharField(max_length=4, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], name="one_puzzle_per_position")
        ]

    def __str__(self) -> str:
        return f"{self.game}, move {self.move_number}"

    @property
    def position(self) -> Position:
        return Position.parse(self.board)
