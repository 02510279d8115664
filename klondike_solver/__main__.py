"""``python -m klondike_solver`` is the ``klondike`` command."""

from klondike_solver.cli.main import main

if __name__ == "__main__":
    main()
