"""Scoring, searches and prediction: typed Python and NumPy, with no Django and no clock."""
