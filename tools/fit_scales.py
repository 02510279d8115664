"""Work out the scales of hardness for the usual rules: ``python -m tools.fit_scales``.

Run it after any change to the players of `kernel/players.py`, or to the networks. It takes minutes.
"""

import json
from concurrent.futures import ThreadPoolExecutor

from klondike_solver import Rules
from klondike_solver.engine.fitted import SCALES
from klondike_solver.engine.hardness import scale_from

DEALS = 10_000

# There are `SCALE_COUNT` of these: see `kernel/fitted.py`.
USUAL = [Rules(1), Rules(3), Rules(1, 1), Rules(1, 3), Rules(3, 3), Rules(3, worry_back=False)]


def line_for(rules: Rules) -> str:
    settings = {"draw": rules.draw, "passes": rules.passes, "worry_back": rules.worry_back}
    return json.dumps(settings | {"eases": scale_from(rules, DEALS)})


if __name__ == "__main__":
    with ThreadPoolExecutor() as pool:
        SCALES.write_text("[\n" + ",\n".join(pool.map(line_for, USUAL)) + "\n]\n", "utf-8")
