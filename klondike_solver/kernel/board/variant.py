"""The rules for spaces and building. Each pair of them is a *variant*.

In the standard game's machine code they are constants, so a test of one costs nothing. The other
variants share a second piece of code, and each has its own copy, in which they are set once.
"""

KINGS_ONLY, ANY_CARD, NO_FILLING = range(3)  # in the order of `Spaces`
ALTERNATE, BY_SUIT, ANY_SUIT = range(3)  # and of `Build`

current = KINGS_ONLY, ALTERNATE  # for the kernel as it stands, which plays one variant at a time


def spaces() -> int:
    return current[0]


def build() -> int:
    return current[1]
