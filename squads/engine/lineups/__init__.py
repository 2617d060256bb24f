"""Role line-ups: two scoring models and the one exact search that serves both."""

from squads.engine.lineups import calibrated, classic

MODELS = {model.name: model for model in (calibrated.MODEL, classic.MODEL)}
