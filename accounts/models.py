from __future__ import annotations

from dataclasses import asdict
from typing import Any, ClassVar
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.name_rules import HIDDEN_NAME, LONGEST_KEY, LONGEST_STORED_NAME
from accounts.preferences import Preferences


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **extra: Any) -> User:
        user = self.model(email=email.lower(), **extra)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, email: str, password: str | None = None, **extra: Any) -> User:
        return self.create_user(email, password, is_staff=True, is_superuser=True, **extra)


class User(AbstractBaseUser, PermissionsMixin):
    """A way to sign in. Nothing here is ever public: that is the `Player`'s part."""

    email = models.EmailField("email address", unique=True)
    is_active = models.BooleanField("active", default=True)
    is_staff = models.BooleanField("staff", default=False)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"
    EMAIL_FIELD = "email"

    def save(self, **options: Any) -> None:
        """Django would insert a deleted account again, as when its password is being changed."""
        super().save(**{"force_update": not self._state.adding} | options)

    @property
    def has_address(self) -> bool:
        """False if version 1 blanked the address, and another account had taken the new one."""
        return not self.email.endswith("@address.invalid")


class Player(models.Model):
    """Whoever plays: a guest, known by a cookie, or a member, who has a `User`."""

    user = models.OneToOneField(
        User, null=True, blank=True, on_delete=models.CASCADE, related_name="player"
    )
    # A digest, so that a copy of the database opens nobody's game.
    guest_token_digest = models.CharField(max_length=64, null=True, unique=True, editable=False)
    display_name = models.CharField(max_length=LONGEST_STORED_NAME, blank=True)
    # The name without case, width or invisible characters, so that such variants collide.
    name_key = models.CharField(max_length=LONGEST_KEY, null=True, unique=True, editable=False)
    name_hidden = models.BooleanField(default=False, help_text="Staff have hidden this name.")
    opted_out = models.BooleanField(default=False, help_text="The player prefers not to be listed.")
    barred = models.BooleanField(default=False, help_text="Staff keep this player off the boards.")
    stored_preferences = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    # Up to a day behind. A guest's cookie has expired `COOKIE_AGE` and a day after this.
    last_played_at = models.DateTimeField(default=timezone.now, db_index=True)
    # The language that they last played in, for mail. Empty for English.
    last_language = models.CharField(max_length=16, default="", db_default="", editable=False)
    # Nobody: it holds a deleted player's games until a job has erased them.
    is_remains = models.BooleanField(default=False, db_default=False, editable=False)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(is_remains=True), name="remains")]

    def __str__(self) -> str:
        return self.display_name or f"{'Guest' if self.is_guest else 'Member'} {self.pk}"

    def save(self, **options: Any) -> None:
        """As for a `User`, one that has been deleted stays deleted."""
        super().save(**{"force_update": not self._state.adding} | options)

    @property
    def is_guest(self) -> bool:
        return self.user_id is None

    @property
    def public_name(self) -> str:
        return str(HIDDEN_NAME) if self.name_hidden else self.display_name

    @property
    def preferences(self) -> Preferences:
        return Preferences.from_stored(self.stored_preferences)

    def save_preferences(self, preferences: Preferences) -> None:
        self.stored_preferences = asdict(preferences)
        self.save(update_fields=["stored_preferences"])


class SignUp(models.Model):
    """One browser's sign-up, while it waits for its address to be confirmed.

    It reserves neither the name nor the address: others may sign up with both meanwhile.
    """

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    email = models.EmailField(db_index=True)
    password = models.CharField(max_length=128, blank=True)
    display_name = models.CharField(max_length=LONGEST_STORED_NAME, blank=True)
    # For a sign-up through a provider, the fields of its `SocialAccount`.
    linked_account = models.JSONField(default=dict, blank=True)
    next_url = models.TextField(blank=True)
    # All sign-ups for one address share these, so that any of its emails serves.
    key = models.CharField(max_length=64, db_index=True)
    code = models.CharField(max_length=16)
    guest = models.OneToOneField(Player, models.CASCADE, null=True, related_name="sign_up")
    # Before confirmation, this is set only for an account that was made without it.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="sign_ups")
    is_confirmed = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-up {self.pk}"


class RefusedName(models.Model):
    """A name that staff have hidden, which nobody can take again."""

    key = models.CharField(max_length=LONGEST_KEY, unique=True)

    def __str__(self) -> str:
        return self.key
