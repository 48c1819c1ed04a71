"""Which account an address belongs to. An unconfirmed new address belongs to nobody yet."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import QuerySet

from accounts.models import User

TIME_TO_CONFIRM = timedelta(days=7)


def must_be_confirmed() -> bool:
    """Whether an account works only once its address is confirmed."""
    return settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory"


def is_confirmed(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, verified=True).exists())


def holder_of(address: str) -> User | None:
    confirmed = User.objects.filter(emailaddress__email=address, emailaddress__verified=True)
    return confirmed.first() or User.objects.filter(email=address).first()


def is_taken(address: str, *, asker: User | None = None) -> bool:
    holder = holder_of(address)
    return holder is not None and holder != asker and not unopened().contains(holder)


def unopened() -> QuerySet[User]:
    """Accounts that version 1 made at sign-up, and that were never confirmed or used."""
    if not must_be_confirmed():
        return User.objects.none()
    addresses = EmailAddress.objects.values("user")
    return User.objects.filter(last_login=None, is_staff=False, pk__in=addresses).exclude(
        pk__in=addresses.filter(verified=True)
    )


def make_way_for(address: str, *, owner: User | None = None) -> None:
    """Delete an unopened account with this address, for somebody who has proved it theirs."""
    if owner is None or owner.email != address:
        unopened().filter(email=address).delete()


def set_address(user: User, address: str, *, verified: bool) -> None:
    """Make this the account's one address. Raises `IntegrityError` if it is another's."""
    user.email = address
    user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user).delete()
    EmailAddress.objects.create(user=user, email=address, primary=True, verified=verified)


def confirm_own_address(user: User) -> None:
    """Leaves a change of address that is under way as it is."""
    others = EmailAddress.objects.filter(user=user).exclude(email=user.email)
    others.update(primary=False)
    EmailAddress.objects.update_or_create(
        user=user, email=user.email, defaults={"verified": True, "primary": True}
    )
