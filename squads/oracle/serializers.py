from rest_framework import serializers


class SectionSerializer(serializers.Serializer):
    title = serializers.CharField()
