"""The full-screen game of ``klondike play``: the only code that knows Textual."""
