from rest_framework import serializers

from squads.discord import services
from squads.models import Webhook


class WebhookSerializer(serializers.ModelSerializer):
    problem = serializers.CharField(read_only=True, help_text="The last failure in words; empty after a success.")
    is_testing = serializers.BooleanField(read_only=True, help_text="A test message is waiting to be sent.")

    class Meta:
        model = Webhook
        read_only_fields = ["posted_at", "failed_at"]
        fields = [
            "posts_sign_ups",
            "posts_teams",
            "posts_results",
            "posts_recaps",
            "problem",
            "is_testing",
            *read_only_fields,
        ]


class NewWebhookSerializer(WebhookSerializer):
    url = serializers.CharField(max_length=services.MAX_ADDRESS_LENGTH, write_only=True, help_text="Never given back.")

    class Meta(WebhookSerializer.Meta):
        fields = ["url", *WebhookSerializer.Meta.fields]
