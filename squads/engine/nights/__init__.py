"""An evening of games: whose turn it is on the bench or in a poor seat, who shares a lobby, and who plays next."""
