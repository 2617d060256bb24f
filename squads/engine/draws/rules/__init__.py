"""Keeping the rules: what each one asks, seating people so that all hold, and which to give up when they cannot."""
