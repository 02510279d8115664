"""``python -m klondike_solver`` is the ``klondike`` command."""

from .cli.main import main

if __name__ == "__main__":
    main()
