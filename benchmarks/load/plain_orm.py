"""Settings in which `core.db.rows` goes through the ORM, to show what it saves."""

from collections.abc import Mapping

from django.apps import AppConfig
from django.db.models import Model

from benchmarks.load.settings import *  # noqa: F403
from core.db import rows

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.load.plain_orm.PlainORM"]  # noqa: F405


def find(model: type[Model], *, lock: bool = False, **equal: object) -> Model | None:
    found = model._default_manager.filter(**equal)
    return next(iter(found.select_for_update(no_key=True) if lock else found), None)


def insert(row: Model) -> None:
    row.save(force_insert=True)


def insert_if_new(row: Model) -> bool:
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return type(row)._default_manager.get_or_create(pk=row.pk, defaults=values)[1]


def update(row: Model, changes: Mapping[str, object], **only_if: object) -> bool:
    return bool(type(row)._default_manager.filter(pk=row.pk, **only_if).update(**changes))


class PlainORM(AppConfig):
    name = "benchmarks.load"

    def ready(self) -> None:
        for function in (find, insert, insert_if_new, update):
            setattr(rows, function.__name__, function)
