"""The rules for spaces and building. Each pair of them is a *variant*.

In the standard game's machine code they are constants, so a test of one costs nothing. The other
variants share a second piece of code, in which each call of an entry has its own.
"""

KINGS_ONLY, ANY_CARD, NO_FILLING = range(3)  # in the order of `Spaces`
ALTERNATE, BY_SUIT, ANY_SUIT = range(3)  # in the order of `Build`

current = KINGS_ONLY, ALTERNATE  # the variant in play when the kernel runs as plain Python


def use_variant(spaces: int, build: int) -> None:
    """Play by these rules until the entry returns."""
    global current
    current = spaces, build


def spaces() -> int:
    """The rule for filling an empty column: `KINGS_ONLY`, `ANY_CARD` or `NO_FILLING`."""
    return current[0]


def build() -> int:
    """The rule for building on the tableau: `ALTERNATE`, `BY_SUIT` or `ANY_SUIT`."""
    return current[1]
