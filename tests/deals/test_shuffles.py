import pytest

import klondike_solver as ks
from klondike_solver.deals.seeds import seed_ranges
from klondike_solver.deals.shuffles import SHUFFLES
from tests.support import reference

VECTORS = [row for row in reference("shuffles.csv") if row["shuffle"] in SHUFFLES]


@pytest.mark.parametrize("row", VECTORS, ids=lambda row: f"{row['shuffle']}-{row['seed'][:10]}")
def test_a_seed_always_gives_the_same_deal(row):
    position = ks.deal(int(row["seed"]), shuffle=row["shuffle"])
    assert ks.format_position(position, "digits").strip() == row["deal"]


@pytest.mark.parametrize("shuffle", SHUFFLES.values(), ids=list(SHUFFLES))
def test_a_seed_out_of_range_is_refused_with_the_range(shuffle):
    for seed in shuffle.lowest - 1, shuffle.highest + 1:
        with pytest.raises(ks.SeedError, match=f"{shuffle.lowest} to {shuffle.highest}"):
            ks.deal(seed, shuffle=shuffle.name)


def test_ranges_are_inclusive_and_count_each_seed_once():
    ranges = seed_ranges("5..7, 1, 3..9", "solvitaire")
    assert [seed for part in ranges for seed in part] == [5, 6, 7, 1, 3, 4, 8, 9]


@pytest.mark.parametrize(
    "text", ["", "5..1", "1-5", "1..", "a", "1..1,000", "-1..4", "1..9999999999"]
)
def test_bad_ranges(text):
    with pytest.raises(ks.SeedError):
        seed_ranges(text, "solvitaire")
