"""The ``klondike`` command: the only code that prints."""
