"""Searches that find close splits quickly, and prove nothing."""
