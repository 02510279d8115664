"""The fair player, who sees no hidden card. Start at player.py."""
