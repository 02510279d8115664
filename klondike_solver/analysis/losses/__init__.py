"""Why a game is lost: finding a knot, checking it, and putting it into words."""
