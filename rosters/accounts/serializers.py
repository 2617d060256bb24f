from rest_framework import serializers

from rosters.common import access
from rosters.models import ApiToken, League, SiteSettings, User

MAX_PASSWORD_LENGTH = 1000


class MeSerializer(serializers.ModelSerializer):
    is_site_admin = serializers.BooleanField(source="is_superuser")
    may_create_leagues = serializers.SerializerMethodField()

    class Meta:
        model = User
        fields = ["id", "username", "is_site_admin", "may_create_leagues"]

    def get_may_create_leagues(self, user: User) -> bool:
        return access.may_create_leagues(user)


class PasswordChangeSerializer(serializers.Serializer):
    old_password = serializers.CharField(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False)
    new_password = serializers.CharField(max_length=MAX_PASSWORD_LENGTH, trim_whitespace=False)


class ApiTokenSerializer(serializers.ModelSerializer):
    can_write = serializers.BooleanField(default=False)
    league = serializers.SlugField(
        max_length=60, required=False, allow_null=True, help_text="A league's slug limits the token to that league."
    )

    class Meta:
        model = ApiToken
        fields = ["id", "name", "can_write", "league", "created_at", "last_used_on"]

    def validate_league(self, slug: str | None) -> League | None:
        if slug is None:
            return None
        member = access.memberships(self.context["request"].user).filter(league__slug=slug).first()
        if member is None:
            raise serializers.ValidationError("You are in no league with that slug.")
        return member.league

    def to_representation(self, token: ApiToken) -> dict[str, object]:
        return {**super().to_representation(token), "league": token.league.slug if token.league else None}


class NewApiTokenSerializer(ApiTokenSerializer):
    token = serializers.CharField(read_only=True, help_text="The secret. It is shown only this once.")

    class Meta(ApiTokenSerializer.Meta):
        fields = [*ApiTokenSerializer.Meta.fields, "token"]


class SiteSettingsSerializer(serializers.ModelSerializer):
    class Meta:
        model = SiteSettings
        fields = ["open_signup", "anyone_creates_leagues"]


class SiteUserSerializer(serializers.ModelSerializer):
    is_site_admin = serializers.BooleanField(source="is_superuser")

    class Meta:
        model = User
        fields = ["id", "username", "is_site_admin", "may_create_leagues", "last_login"]
        read_only_fields = ["username", "last_login"]


class ResetLinkSerializer(serializers.Serializer):
    url = serializers.URLField()
