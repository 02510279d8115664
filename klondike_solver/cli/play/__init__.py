"""``klondike play``: the full-screen game, and what it saves. Only this folder knows Textual."""
