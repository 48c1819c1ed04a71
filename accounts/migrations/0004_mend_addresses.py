"""Version 1 blanked an account's address when an unconfirmed one was changed, and stored
addresses with invisible characters in them, to which no mail can go."""

import unicodedata
from typing import Any

from django.db import migrations


def mend(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    addresses = apps.get_model("account", "EmailAddress").objects

    def is_free(address: str, user: Any) -> bool:
        return not (
            users.filter(email=address).exclude(pk=user.pk).exists()
            or addresses.filter(email=address, verified=True).exclude(user=user).exists()
        )

    for user in users.filter(email=""):
        # The old address is lost. The new one is what they have signed in with since.
        new = addresses.filter(user=user).order_by("verified", "pk").last()
        if new and is_free(new.email, user):
            user.email = new.email
            addresses.filter(user=user).update(primary=False)
            addresses.filter(pk=new.pk).update(primary=True)
        else:
            user.email = f"member-{user.pk}@address.invalid"
        user.save(update_fields=["email"])

    for user in list(users.filter(email__regex=r"[^ -~]")):
        visible = "".join(each for each in user.email if unicodedata.category(each) != "Cf")
        if visible != user.email and is_free(visible, user):
            addresses.filter(user=user, email=visible).delete()
            addresses.filter(user=user, email=user.email).update(email=visible)
            user.email = visible
            user.save(update_fields=["email"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_sign_ups"), ("account", "0009_emailaddress_unique_primary_email")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
