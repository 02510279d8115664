"""Work out the scales of hardness for the usual rules: ``python -m tools.fit_scales``.

Run it after any change to the players of `kernel/players.py`, or to the networks. It takes minutes.
"""

import json
from concurrent.futures import ThreadPoolExecutor

from klondike_solver import Rules
from klondike_solver.analysis.hardness import SCALES, scale_from

DEALS = 10_000
USUAL = [Rules(1), Rules(3), Rules(1, 1), Rules(1, 3), Rules(3, 3), Rules(3, worry_back=False)]

if __name__ == "__main__":
    with ThreadPoolExecutor() as pool:
        scales = zip(USUAL, pool.map(lambda rules: scale_from(rules, DEALS), USUAL), strict=True)
    lines = [f'"{rules}": {json.dumps(scale)}' for rules, scale in scales]
    SCALES.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
