"""The coach, who talks a player through a game in another program."""
