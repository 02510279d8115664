"""Many decks at once, as arrays: one row a deal, each card as its place in `DECK`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from klondike_solver.deals.shuffles import solvitaire as plain
from klondike_solver.deals.shuffles.catalogue import shuffle_named
from klondike_solver.game.cards import DECK, Card

Decks = NDArray[np.int8]

_NUMBERS = {card: number for number, card in enumerate(DECK)}
_SWAPS = len(DECK) - 1
_TWIST_DISTANCE = 397
_FEWEST_SEEDS_WORTH_ARRAYS = 16


def as_array(decks: Sequence[Sequence[Card]]) -> Decks:
    """Decks of cards as an array."""
    numbers = [[_NUMBERS[card] for card in deck] for deck in decks]
    return np.array(numbers, np.int8).reshape(-1, len(DECK))


def as_cards(deck: Decks) -> list[Card]:
    """One row of an array as a deck of cards."""
    return [DECK[number] for number in deck.tolist()]


def shuffled_decks(seeds: Sequence[int], shuffle: str) -> Decks:
    """The deck that `shuffle` gives for each seed."""
    deck_of = shuffle_named(shuffle).deck_of
    if deck_of is plain.deck_of and len(seeds) >= _FEWEST_SEEDS_WORTH_ARRAYS:
        return _solvitaire_decks(seeds)
    return as_array([deck_of(seed) for seed in seeds])


def _solvitaire_decks(seeds: Sequence[int]) -> Decks:
    """The default shuffle, run on all the seeds side by side."""
    tops = np.arange(_SWAPS, 0, -1)[:, None]
    picks = _first_words(np.array(seeds, np.uint32)) // (2**32 // (tops + 1)).astype(np.uint32)
    redrawn = np.flatnonzero((picks > tops).any(axis=0)).tolist()

    cards = as_array([plain.STARTING_DECK]).T.repeat(len(seeds), axis=1)
    places = np.minimum(picks, tops) * len(seeds) + np.arange(len(seeds))
    flat = cards.reshape(-1)
    for top, place in zip(tops[:, 0], places, strict=True):
        cards[top], flat[place] = flat[place], cards[top].copy()

    decks = np.ascontiguousarray(cards[list(plain.DEALING_ORDER)].T)
    # About one seed in five million needs an extra word, which puts it out of step.
    decks[redrawn] = as_array([plain.deck_of(seeds[row]) for row in redrawn])
    return decks


def _first_words(seeds: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """The first outputs of MT19937, one for each swap, with a column for each seed."""
    state = np.empty((_TWIST_DISTANCE + _SWAPS, len(seeds)), np.uint32)
    state[0] = seeds
    for index in range(1, len(state)):
        last = state[index - 1]
        state[index] = (last ^ (last >> 30)) * plain.SEEDING_MULTIPLIER + index

    joined = (state[:_SWAPS] & 0x80000000) | (state[1 : _SWAPS + 1] & 0x7FFFFFFF)
    words: NDArray[np.uint32] = state[_TWIST_DISTANCE:] ^ (joined >> 1) ^ (joined & 1) * 0x9908B0DF
    words ^= words >> 11
    words ^= (words << 7) & 0x9D2C5680
    words ^= (words << 15) & 0xEFC60000
    words ^= words >> 18
    return words
