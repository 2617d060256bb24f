from collections import Counter
from typing import Annotated, Any

import msgspec
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from rosters.files import MAX_NAME_LENGTH, MAX_PEOPLE, MAX_RATING
from rosters.files.attributes import attribute_tag
from rosters.files.cells import clean
from rosters.files.person import MAX_TAG_LENGTH, MAX_TAGS, checked_name, split_tags
from rosters.files.problems import quoted
from squads.engine.draws import Entrant

Tag = Annotated[str, msgspec.Meta(max_length=MAX_TAG_LENGTH)]
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_NAME_LENGTH)]


class GivenPerson(msgspec.Struct):
    name: Name
    rating: Annotated[float, msgspec.Meta(ge=0, le=MAX_RATING)] | None = None
    tags: Annotated[list[Tag], msgspec.Meta(max_length=MAX_TAGS)] = []
    attributes: Annotated[dict[Tag, Tag], msgspec.Meta(max_length=MAX_TAGS)] = {}

    def __post_init__(self) -> None:
        self.name = checked_name(clean(self.name))
        self.tags = list(split_tags(",".join(map(clean, self.tags)))) if self.tags else []
        self.tags += [attribute_tag(clean(name), clean(value)) for name, value in self.attributes.items() if value]


class EntrantSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    rating = serializers.FloatField(min_value=0, max_value=MAX_RATING, required=False, allow_null=True)
    tags = serializers.ListField(
        child=serializers.CharField(max_length=MAX_TAG_LENGTH), max_length=MAX_TAGS, required=False
    )
    attributes = serializers.DictField(
        child=serializers.CharField(max_length=MAX_TAG_LENGTH, allow_blank=True),
        required=False,
        help_text='Such as {"gender": "f"}, for `mix` and `not_alone`.',
    )


class BulkField(serializers.Field):
    """Checked by msgspec, which is far quicker over thousands of items than nested serializers are."""

    def converted(self, data: Any, item: Any, limit: int) -> Any:
        if isinstance(data, list) and len(data) > limit:
            raise serializers.ValidationError(f"There are more than {limit:,}, which is the limit.")
        try:
            return msgspec.convert(data, list[item], strict=False)
        except msgspec.ValidationError as error:
            raise serializers.ValidationError(str(error)) from error


@extend_schema_field(EntrantSerializer(many=True))
class PeopleField(BulkField):
    def to_internal_value(self, data: Any) -> list[Entrant]:
        people = [Entrant(p.name, p.rating, frozenset(p.tags)) for p in self.converted(data, GivenPerson, MAX_PEOPLE)]
        copies = Counter(person.name.casefold() for person in people)
        if repeated := next((person.name for person in people if copies[person.name.casefold()] > 1), None):
            raise serializers.ValidationError(f"{quoted(repeated)} is listed more than once.")
        return people


@extend_schema_field(serializers.ListField(child=serializers.ListField(child=serializers.CharField())))
class GroupsField(BulkField):
    """Lists of names."""

    def __init__(self, *, groups: int, names: int, **kwargs: Any) -> None:
        self.groups, self.names = groups, names
        super().__init__(**kwargs)

    def to_internal_value(self, data: Any) -> Any:
        groups = self.converted(data, list[Name], self.groups)
        if sum(map(len, groups)) > self.names:
            raise serializers.ValidationError(f"There are more than {self.names:,} names, which is the limit.")
        return groups
