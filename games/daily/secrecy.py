"""Stopping the site's other pages from helping anyone rehearse an open daily."""

from datetime import date
from uuid import UUID

from django.dispatch import Signal
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from core.languages.formats import sentences
from games.card_words import worded
from games.daily.attempts import ranked_game, up_to_date_player
from games.daily.dates import latest_open_date, opens_at
from games.daily.deals import open_dailies
from games.daily.time_zones import day_of, rule_of
from games.daily.waits import Reader, Wait
from games.engine.deals import deal
from games.engine.likeness import Likeness, fingerprint
from games.engine.position import Position
from games.models import Game

# Sent with `position` and `viewer` before a board with no number is solved or shown. A receiver
# that keeps cards secret raises `Withheld`.
board_asked_for = Signal()


class Withheld(Exception):
    """Answering would help with an open daily or match. The message says so, and until when.

    It goes by what is stored of the `viewer`. With a request at hand, `message_for` knows more.
    """

    def __init__(self, why: str, wait: Wait | None = None, viewer: Player | None = None) -> None:
        super().__init__(why)
        self.why, self.wait, self.viewer = why, wait, viewer

    def __str__(self) -> str:
        return self.words_for(Reader.as_stored(self.viewer))

    def words_for(self, reader: Reader) -> str:
        return sentences(self.why, self.wait and self.wait.words_for(reader))


def message_for(request: HttpRequest, error: Exception) -> str:
    """Any error's message, with a `Withheld`'s time in the visitor's zone."""
    return error.words_for(Reader.of(request)) if isinstance(error, Withheld) else worded(error)


def unfinished_daily(player: Player | None, number: int, today: date | None = None) -> date | None:
    """The date of the daily, with this deal, that the player has yet to play or to finish.

    While there is one, they may open the deal in no other way. Give `today` wherever there is a
    request to learn it from: a player has no stored zone before their first daily.
    """
    day = open_dailies().get(number)
    if day is None:
        return None
    if game := ranked_game(player, day):
        return day if game.is_playing else None
    if today is None:
        rule = rule_of(player) if player else None
        today = rule.today(timezone.now()) if rule else latest_open_date()
    return day if day >= today else None


def may_study(game: Game, viewer: Player | None) -> bool:
    """Whether a game's moves and positions may be reviewed, copied or made into puzzles."""
    return wait_to_study(game, viewer) is None


def wait_to_study(game: Game, viewer: Player | None) -> Wait | None:
    """What the viewer must wait for before they `may_study` a game, if anything.

    This goes by the deal, so it also covers practice on an open daily.
    """
    if game.deal_number is None or (day := open_dailies().get(game.deal_number)) is None:
        return None
    shows_the_day = game.daily_date == day
    if viewer is None or viewer.pk != game.player_id:
        return Wait(day, shows_the_day=shows_the_day)
    # We do not know this player's time zone, so they may still start this daily, and a game from
    # before it opened would show them how. A game since then is a rehearsal, which unranks them.
    may_yet_start = game.created_at < opens_at(day) and rule_of(viewer) is None
    if may_yet_start or unfinished_daily(viewer, game.deal_number):
        return Wait(day, ends_by_finishing=True, shows_the_day=shows_the_day)
    return None


def daily_to_play_instead(request: HttpRequest, number: int) -> date | None:
    """`unfinished_daily`, for a visitor. One whose zone is not known yet may be on any date."""
    day = open_dailies().get(number)
    if day is None:
        return None
    player, today = up_to_date_player(request), day_of(request)
    return day if today.is_guessed else unfinished_daily(player, number, today.date)


def game_to_study(game_id: UUID, viewer: Player | None) -> Game:
    """A game that is the viewer's own, or is over. Raises `Http404` or `Withheld`."""
    game = get_object_or_404(Game, id=game_id, player__is_remains=False)
    if game.is_playing and not is_owner(viewer, game):
        raise Http404("There is no such finished game.")
    if wait := wait_to_study(game, viewer):
        why = gettext(
            "This game is on a daily deal that is still open, so its cards and moves are private."
        )
        raise Withheld(why, wait, viewer)
    if game.deal_number is None and (day := resembled_daily(game.opening)):
        why = gettext(
            "This game's board looks like a daily deal that is still open, so its cards and moves "
            "are private."
        )
        raise Withheld(why, Wait(day), viewer)
    if game.is_playing and game.terms.is_secret:
        raise Withheld(gettext("This game's cards and moves stay private until it is over."))
    if game.deal_number is None:
        board_asked_for.send(Game, position=game.opening, viewer=viewer)
    return game


def is_owner(viewer: Player | None, game: Game) -> bool:
    return viewer is not None and viewer.pk == game.player_id


def resembled_daily(position: Position) -> date | None:
    """The date of the open daily that the board looks like, or of the latest if there are two."""
    likeness, dailies = Likeness(position), open_dailies().items()
    resembled = (day for number, day in dailies if likeness.matches(fingerprint(deal(number))))
    return max(resembled, default=None)


def decline_secret_cards(position: Position, viewer: Player | None) -> None:
    """For the solver page. Raises `Withheld`."""
    if day := resembled_daily(position):
        why = gettext(
            "That board looks like a daily deal that is still open, so the solver stays out of it."
        )
        raise Withheld(why, Wait(day))
    board_asked_for.send(Game, position=position, viewer=viewer)
