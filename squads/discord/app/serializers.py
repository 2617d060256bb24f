from typing import Any

from rest_framework import serializers

from squads.discord.app.forms import SHAPES
from squads.models import DiscordChannel, JoinRequest


def portal_field(name: str, help_text: str) -> serializers.RegexField:
    shape, hint = SHAPES[name]
    return serializers.RegexField(shape, required=False, help_text=help_text, error_messages={"invalid": hint})


class NewDiscordAppSerializer(serializers.Serializer):
    app_id = portal_field("app_id", "The portal's Application ID.")
    public_key = portal_field("public_key", "With which Discord's requests are checked.")
    bot_token = portal_field("bot_token", "Never given back.")
    client_secret = portal_field("client_secret", "Never given back.")


class DiscordAppSerializer(serializers.Serializer):
    app_id = serializers.CharField(help_text="Empty while the site has no app.")
    saved_at = serializers.DateTimeField(allow_null=True, help_text="Null if no value is saved on the site.")
    has_commands = serializers.BooleanField(help_text="Whether this version's commands are registered with Discord.")
    interactions_url = serializers.CharField(help_text="To save in the portal as the Interactions Endpoint URL.")
    redirect_url = serializers.CharField(help_text="To add to the portal's OAuth2 Redirects.")


class DiscordAppTestSerializer(serializers.Serializer):
    steps = serializers.ListField(
        child=serializers.CharField(), help_text="What is left to do; empty when it is ready."
    )


class DiscordChannelSerializer(serializers.ModelSerializer):
    class Meta:
        model = DiscordChannel
        read_only_fields = ["guild_id", "channel_id", "name"]
        fields = [*read_only_fields, "joins_at_once"]


class JoinRequestSerializer(serializers.ModelSerializer):
    class Meta:
        model = JoinRequest
        fields = ["id", "discord_id", "username", "player", "name", "riot_id", "created_at"]

    def to_representation(self, request: JoinRequest) -> dict[str, Any]:
        shown = super().to_representation(request)
        if not self.context["member"].league.is_lol:
            del shown["riot_id"]
        return shown
