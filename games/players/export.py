"""All of a player's data as JSON, and the sections for what accounts and games store."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.admin.models import LogEntry
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, Q

from accounts.models import Player, SignUp, User
from core.models import Mail
from games.models import (
    DailyEntry,
    Event,
    Game,
    Pack,
    PlayerZone,
    Progress,
    Puzzle,
    Reminder,
    Result,
    Review,
    ReviewedStep,
    Sighting,
    Step,
)
from games.players.exported_games import exported_games
from games.players.inventory import INVENTORY, register, register_within, rows_of
from games.progress.firsts import in_english

_PUZZLE_FIELDS = ("game_id", "move_number", "due_at", "solved_at", "misses", "last_answer")


def export_json(player: Player) -> Iterator[str]:
    """One object, with a list for each section. In pieces, as years of games are large."""
    opening = "{"
    for entry in INVENTORY.values():
        if entry.export is None:
            continue
        yield f"{opening}\n{json.dumps(entry.section)}: ["
        for index, row in enumerate(entry.export(player)):
            text = json.dumps(row, cls=DjangoJSONEncoder, ensure_ascii=False)
            yield f"{',' if index else ''}\n  {text}"
        opening = "\n],"
    yield "\n]\n}\n"


def _player(player: Player) -> Iterator[object]:
    listing = ("display_name", "name_hidden", "opted_out", "barred")
    fields = (*listing, "created_at", "last_played_at", "last_language")
    yield _pick(player, fields) | {"settings": asdict(player.preferences)}


def _sign_ups(player: Player) -> Iterator[object]:
    theirs = SignUp.objects.filter(Q(guest=player) | Q(user__player=player))
    return theirs.values("email", "display_name", "linked_account", "expires_at").iterator()


def _mail(player: Player) -> Iterator[object]:
    theirs = Mail.objects.filter(owner=player.pk).order_by("pk")
    return theirs.values("to", "topic", "state", "created_at").iterator()


def _pick(row: Model, fields: tuple[str, ...]) -> dict[str, object]:
    return {name: getattr(row, name) for name in fields}


def _results(player: Player) -> Iterator[object]:
    theirs = Result.objects.filter(player=player).order_by("pk")
    for row in theirs.values(*_own_fields(Result)).iterator():
        yield row | {"firsts": in_english(row["firsts"])}


def _own_fields(model: type[Model]) -> list[str]:
    return [field.name for field in model._meta.fields if field.name not in ("id", "player")]


def _register_whole(model: type[Model], section: str) -> None:
    register(model, section, export=rows_of(model, "player", *_own_fields(model)))


def _register_of_user(model: type[Model], section: str, *fields: str) -> None:
    register(model, section, export=rows_of(model, "user__player", *fields))


register(Player, "player", export=_player)
register(User, "account", export=rows_of(User, "player", "email", "date_joined", "last_login"))
register_within("account", User.groups.through, User.user_permissions.through)

# Passwords, keys and tokens stay out: a copy of the export must not open the account.
_register_of_user(EmailAddress, "email_addresses", "email", "verified", "primary")
register_within("email_addresses", EmailConfirmation)
_register_of_user(Authenticator, "passkeys", "data__name", "created_at", "last_used_at")
_register_of_user(SocialAccount, "linked_accounts", "provider", "uid", "date_joined", "extra_data")
register_within("linked_accounts", SocialToken)
register(SignUp, "sign_ups", export=_sign_ups)
register(Mail, "recent_mail", export=_mail)
# What a staff action was done to is somebody else's data.
_register_of_user(LogEntry, "staff_actions", "action_time", "action_flag", "content_type__model")

_register_whole(Progress, "progress")
_register_whole(PlayerZone, "time_zone")
_register_whole(DailyEntry, "dailies")
register(Reminder, "reminder", export=rows_of(Reminder, "player", "hour", "last_sent_at"))
register(Result, "results", export=_results)
_register_whole(Sighting, "solutions_seen")
register(Game, "games", export=exported_games)
# Steps and reviews follow from the log, and the solver's lines in them would be free hints.
register_within("games", Event, Step, Pack, Review, ReviewedStep)
register(Puzzle, "puzzles", export=rows_of(Puzzle, "game__player", *_PUZZLE_FIELDS))
