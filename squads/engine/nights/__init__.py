"""An evening of games: whose turn it is to sit out, who shares a lobby, and whose turn it is in a poor seat."""
