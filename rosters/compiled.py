"""Queries that are compiled once and run many times.

Django takes several times as long to build and compile a small query as to run it and make its rows. That is most
of what a busy page costs, and nothing to speak of elsewhere: use plain querysets unless a profile says otherwise.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import cache, wraps
from inspect import signature
from typing import Any, Self, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Field, QuerySet
from django.db.models.sql import Query
from django.db.models.sql.compiler import SQLCompiler
from django.http import Http404

Row = TypeVar("Row")
Arguments = TypeVarTuple("Arguments")


def compiled(build: Callable[[*Arguments], "QuerySet[Any, Row]"]) -> Callable[[*Arguments], list[Row]]:
    """`build` runs once, on stand-ins, so all that varies must be an argument that it hands to a lookup."""

    @cache
    def prepare() -> tuple["QuerySet[Any, Row]", Statement]:
        stand_ins: Any = map(StandIn, range(len(signature(build).parameters)))
        queryset = build(*stand_ins)
        return queryset, Statement(queryset.query.clone())

    @wraps(build)
    def run(*arguments: *Arguments) -> list[Row]:
        queryset, statement = prepare()
        rows = queryset.all()
        BoundQuery.adopt(rows.query, statement.bound_to(arguments))
        return list(rows)

    return run


def first(rows: Iterable[Row]) -> Row | None:
    return next(iter(rows), None)


def first_or_404(rows: Iterable[Row]) -> Row:
    if (row := first(rows)) is None:
        raise Http404
    return row


class StandIn(Expression):
    def __init__(self, place: int) -> None:
        super().__init__(Field())
        self.place = place

    def as_sql(self, compiler: SQLCompiler, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Statement(SQLCompiler):
    """A compiler that has done its work. Its connection is the proxy, so each thread uses its own."""

    def __init__(self, query: Query) -> None:
        super().__init__(query, connection, DEFAULT_DB_ALIAS)
        self.sql, self.params = super().as_sql()
        self.converters = super().get_converters([column for column, *_ in self.select])

    def bound_to(self, arguments: Sequence[Any]) -> Self:
        bound = copy(self)
        values = [connection.ops.adapt_unknown_value(argument) for argument in arguments]
        bound.params = tuple(values[each.place] if isinstance(each, StandIn) else each for each in self.params)
        return bound

    def as_sql(self, *options: Any, **more: Any) -> tuple[str, Any]:
        return self.sql, self.params

    def get_converters(self, expressions: Any) -> Any:
        return self.converters


class BoundQuery(Query):
    statement: Statement

    @classmethod
    def adopt(cls, query: Any, statement: Statement) -> None:
        query.__class__, query.statement = cls, statement  # as Django turns a query into an update

    def get_compiler(self, *options: Any, **more: Any) -> Statement:
        return self.statement
