"""What becomes of everything that points at a player when they are merged into another, or erased."""

from collections.abc import Iterator

from django.db.models import Exists, ForeignObjectRel, Model, OuterRef, QuerySet

from rosters.models import Player

# Other people's games need these rows, so they outlive an erased player. Whatever else points at one is deleted.
SHARED_HISTORY = frozenset({"squads.Seat", "squads.PlanSeat", "squads.Appearance"})


def relations() -> Iterator[ForeignObjectRel]:
    """Every foreign key to a player, those of many-to-many tables included."""
    for field in Player._meta.get_fields(include_hidden=True):
        if isinstance(field, ForeignObjectRel) and not field.many_to_many:
            yield field


def move_rows(source: Player, target: Player) -> None:
    """Hand everything over. Where only one row is allowed, the target's own stays."""
    for relation in relations():
        column = relation.field.name
        for others in _unique_with(relation):
            twins = _rows(relation, target).filter(**{name: OuterRef(name) for name in others})
            _rows(relation, source).filter(Exists(twins)).delete()
        _rows(relation, source).update(**{column: target})


def delete_personal_rows(player: Player) -> None:
    for relation in relations():
        if _model(relation)._meta.label not in SHARED_HISTORY:
            _rows(relation, player).delete()


def _model(relation: ForeignObjectRel) -> type[Model]:
    return relation.field.model


def _rows(relation: ForeignObjectRel, player: Player) -> QuerySet:
    return _model(relation)._base_manager.filter(**{relation.field.name: player})


def _unique_with(relation: ForeignObjectRel) -> list[set[str]]:
    """For each uniqueness rule that involves the player, its other columns."""
    meta, column = _model(relation)._meta, relation.field.name
    groups = [*meta.unique_together, *(constraint.fields for constraint in meta.total_unique_constraints)]
    if relation.one_to_one:
        groups.append((column,))
    return [set(group) - {column} for group in groups if column in group]
