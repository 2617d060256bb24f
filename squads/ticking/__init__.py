"""Ticking who is here, which the lobby picker and a night's check-in do alike."""
