"""Bounds and searches that prove a gap to be the smallest."""
