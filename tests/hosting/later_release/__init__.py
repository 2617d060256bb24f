"""An invented app that stands for a later release: its migrations add a table, fill it and then alter it."""
