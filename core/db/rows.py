"""Reads and writes of one row, for the few that every move makes.

The ORM builds its SQL anew for each query, which was the largest cost of a move. These build it
once. They send no signals, and compare only for equality: everywhere else, use the ORM.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)


def find(model: type[Row], *, lock: bool = False, **equal: object) -> Row | None:
    """The row with these values. `lock` is `select_for_update(no_key=True)`."""
    database = connections[DEFAULT_DB_ALIAS]
    sql = _select(model, _conditions(model, equal))
    if lock and database.features.has_select_for_no_key_update:
        sql += " FOR NO KEY UPDATE"
    with database.cursor() as cursor:
        cursor.execute(sql, _parameters(database, model, _compared(equal)))
        values = cursor.fetchone()
    if values is None:
        return None
    values = list(values)
    for index, column, convert in _converters(model, database):
        values[index] = convert(values[index], column, database)
    return model.from_db(DEFAULT_DB_ALIAS, list(_fields(model)), values)


def again(row: Row) -> Row | None:
    """The row as it is stored now."""
    return find(type(row), lock=False, **{row._meta.pk.attname: row.pk})


def insert_if_new(row: Model) -> bool:
    """Store a row that has its key already, unless that is taken. Returns whether it was stored."""
    database, model = connections[DEFAULT_DB_ALIAS], type(row)
    names = tuple(_fields(model))
    parameters = _parameters(database, model, [(name, getattr(row, name)) for name in names])
    with database.cursor() as cursor:
        cursor.execute(_insert(model, names) + " ON CONFLICT DO NOTHING", parameters)
        return bool(cursor.rowcount)


def insert(row: Model) -> None:
    """Store a new row whose key the database chooses."""
    database, model = connections[DEFAULT_DB_ALIAS], type(row)
    returning = database.features.can_return_columns_from_insert  # SQLite can from 3.35
    values = _all_but_the_key(row)
    sql = _insert(model, tuple(values))
    if returning:
        sql += f" RETURNING {_column(model, model._meta.pk.attname)}"
    with database.cursor() as cursor:
        cursor.execute(sql, _parameters(database, model, values.items()))
        row.pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, changes: Mapping[str, object], **only_if: object) -> bool:
    """Change the stored row, but not `row` itself. Returns whether there was one to change."""
    database, model = connections[DEFAULT_DB_ALIAS], type(row)
    equal = {model._meta.pk.attname: row.pk, **only_if}
    parameters = _parameters(database, model, [*changes.items(), *_compared(equal)])
    with database.cursor() as cursor:
        cursor.execute(_update(model, tuple(changes), _conditions(model, equal)), parameters)
        return bool(cursor.rowcount)


def save(row: Model, *names: str) -> None:
    """Store the row's own values of these fields."""
    update(row, {name: getattr(row, name) for name in names})


def assign(row: Model, name: str, value: object) -> None:
    """Set one field, on the row and in the database."""
    setattr(row, name, value)
    save(row, name)


@cache
def _fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.concrete_fields}


def _column(model: type[Model], name: str) -> str:
    return f'"{_fields(model)[name].column}"'


def _conditions(model: type[Model], equal: Mapping[str, object]) -> str:
    """Booleans are written into the SQL, or a partial index on one could not be used."""
    tests = {True: "{}", False: "NOT {}"}
    return " AND ".join(
        (tests[value] if isinstance(value, bool) else "{} = %s").format(_column(model, name))
        for name, value in equal.items()
    )


def _compared(equal: Mapping[str, object]) -> list[tuple[str, object]]:
    return [(name, value) for name, value in equal.items() if not isinstance(value, bool)]


def _all_but_the_key(row: Model) -> dict[str, object]:
    fields = _fields(type(row))
    return {name: getattr(row, name) for name, field in fields.items() if not field.primary_key}


def _parameters(
    database: Database, model: type[Model], values: Iterable[tuple[str, object]]
) -> list[Any]:
    fields = _fields(model)
    return [fields[name].get_db_prep_save(value, database) for name, value in values]


@cache
def _select(model: type[Model], conditions: str) -> str:
    columns = ", ".join(_column(model, name) for name in _fields(model))
    return f'SELECT {columns} FROM "{model._meta.db_table}" WHERE {conditions}'


@cache
def _insert(model: type[Model], names: tuple[str, ...]) -> str:
    columns = ", ".join(_column(model, name) for name in names)
    values = ", ".join(["%s"] * len(names))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({values})'


@cache
def _update(model: type[Model], names: tuple[str, ...], conditions: str) -> str:
    changes = ", ".join(f"{_column(model, name)} = %s" for name in names)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {conditions}'


_known_converters: dict[type[Model], list[tuple[int, Any, Any]]] = {}


def _converters(model: type[Model], database: Database) -> list[tuple[int, Any, Any]]:
    """What the ORM would apply to each column that it reads."""
    if model not in _known_converters:
        columns = [field.get_col(model._meta.db_table) for field in _fields(model).values()]
        _known_converters[model] = [
            (index, column, convert)
            for index, column in enumerate(columns)
            for convert in (
                *database.ops.get_db_converters(column),
                *column.get_db_converters(database),
            )
        ]
    return _known_converters[model]
