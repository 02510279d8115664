"""Each rule is described once, as a field of `Rules`. All else follows from that, or refuses it."""

import re
import sys

from klondike_solver.game import rules
from tests.support import ROOT, start

DUMMY_RULES = """\
    lucky_charm: bool = _rule(False, "Carry a charm", yes=True, no=False)
    tea_breaks: int = _rule(1, "Breaks for tea", most=9)

"""
# The copy is loaded in place of rules.py, which stays as it is, and so does the compiled kernel.
PROGRAM = """
import importlib.util, sys, pytest

class Finder:
    def find_spec(name, *_):
        if name == "klondike_solver.game.rules":
            return importlib.util.spec_from_file_location(name, sys.argv[1])

sys.meta_path.insert(0, Finder)
sys.exit(pytest.main(sys.argv[2:]))
"""


def test_a_dummy_rule_is_found_everywhere_or_refused(tmp_path):
    source = rules.__loader__.get_source(rules.__name__)
    after_fields = "    def __post_init__"
    assert source.count(after_fields) == 1
    copy = tmp_path / "rules.py"
    copy.write_text(source.replace(after_fields, DUMMY_RULES + after_fields), "utf-8")
    options = "-q", "--tb=short", "-p", "no:cacheprovider", "--basetemp", tmp_path / "inner"
    checks = ROOT / "tests" / "game" / "dummy_rule.py"
    command = [sys.executable, "-c", PROGRAM, copy, checks, *options, "-o", "addopts="]
    process = start(command, PYTEST_ADDOPTS="", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    out, err = process.communicate(timeout=300)
    assert process.returncode == 0, out + err
    assert re.search("[0-9]+ passed in", out)
