"""What the OpenAPI schema says besides the serializers' own words: the glossary and the examples."""
