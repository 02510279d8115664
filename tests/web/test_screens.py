"""The app's screens, by the requests that its page sends."""

import base64
import json
import random
import zlib

import pytest

import klondike_solver as ks
from klondike_solver.web.answering import reply
from klondike_solver.web.screens import taps

FACE_UP = ["5H", "8S", "TS", "9H", "TH", "8C", "2D"]  # of seed 2
NO_UNDO = {"undo": False}
OLD_ADDRESS = (
    "eJxVkL1uwzAMhF_lwDkd4n9zC6RBSCZD3ooOQi23RhwLsJwERZp3L1WgQyeRH4-Hox5082ucwkK835Fb3PwVp0j8oDGs"
    "F7cR03kOyzCd_UsMs4gR3c0P-HAXT7t_29H7gTiT4vM6jrOX3bQybW5akzZubhXDVxpWd2fkvyi8nxmNRqFRG5QaJ4WT"
    "RamQW2QKlXCNXCGzOFoUorGoDCqFTqG26AwOBrkQK4Z3FzfPUozhugxuk2wxtXtGaeTNGK3FN5okzhm9wlFJ36e-YBQW"
    "vWTQgtqkLxmdRiv5RJhon2jFOBp0FieDWqFNDo2SQc04aGQSyeIgJ2g0RmaZprcdXcLNx3R_o7hIQBKGxf_9CL09nz-W"
    "nWyl"
)


def asked(**request):
    return json.loads(reply(json.dumps({"command": "screen"} | request).encode()))


class Page:
    def __init__(self, action, value="", looks=False, **choices):
        self.display = asked(action=action, value=value, looks=looks, choices=choices)["display"]

    def answer(self, action, value=""):
        state = {"game": self.display["game"], "notes": self.display["notes"]}
        return asked(action=action, value=str(value), **state)

    def tap(self, action, *values):
        for value in values or [""]:
            answer = self.answer(action, value)
            assert "error" not in answer, answer
            self.display = answer["display"]
        return self.said

    def button(self, label):
        in_words = (each["button"] for each in self.display["paragraphs"] if each["button"])
        buttons = [*(it for row in self.display["buttons"] for it in row), *in_words]
        return next((it for it in buttons if it["label"] == label), None)

    def press(self, label):
        action = self.button(label)["action"]
        return self.tap(action["name"], action["value"])

    def wait(self):
        """Ask whatever the page would ask by itself."""
        while then := self.display["then"]:
            self.tap(then["name"], then["value"])
        return self.said

    @property
    def said(self):
        return " ".join(each["lead"] + each["text"] for each in self.display["paragraphs"])

    @property
    def actions(self):
        display = self.display
        picker = self.display["picker"]
        rows = *display["buttons"], *display["lists"].values(), display["spots"]
        things = [
            *(it for row in rows for it in row),
            *(it["button"] for it in display["paragraphs"]),
        ]
        found = [each["action"] for each in things if each and each["action"]]
        cards = picker["cards"] if picker else []
        return found, [picker["action"] | {"value": picker["action"]["value"] + c} for c in cards]


@pytest.mark.slow
@pytest.mark.parametrize("opening", ["coach", "set-up", "seed"])
def test_any_taps_are_answered_and_an_address_alone_gives_the_same_display(opening):
    rng = random.Random(opening)
    page = Page(opening, "7", undo=True, rules={"passes": 3})
    for number in range(70):
        others, picks = page.actions
        action = rng.choice(picks if picks and rng.random() < 0.7 else others)
        if action["name"] in ("review", "explain", "solve", "new", "deal"):
            continue
        answer = page.answer(action["name"], action["value"])
        assert "display" in answer or action["name"] in ("fix", "start", "recount"), (
            action,
            answer,
        )
        page.display = answer.get("display", page.display)
        if number % 10 == 0:
            page.tap("show")
            taps.forget_screens()
            assert page.answer("show")["display"] == page.display


def test_a_random_deal_can_be_won_and_has_its_difficulty():
    display = asked(action="random", difficulty="easy", choices={"rules": {"draw": 1}})["display"]
    deal = ks.deal(int(display["title"].split()[1].rstrip(",")), ks.Rules(draw=1))
    assert ks.grade(deal).difficulty == "easy"


def test_an_address_of_version_1_opens():
    display = asked(action="show", game=OLD_ADDRESS)["display"]
    assert display["title"] == "Seed 2, Draw 3"
    assert display["step"] == 1
    assert not display["looks"]
    assert len(display["lists"]["Moves so far"]) == 2


def test_pasted_text_may_be_an_address_a_session_or_a_game_with_unknown_cards():
    page = Page("seed", "2")
    assert Page("text", f" https://example.org/k/#{page.display['game']}\n").display == page.display
    (coach := ks.Coach()).tell(FACE_UP)
    assert Page("text", json.dumps(coach.session, indent=1)).said.startswith("1. Draw once.")
    assert "for the coach. 1. Draw once." in Page("text", " ".join(FACE_UP)).said


def test_a_pasted_game_gets_no_undo_if_the_player_has_none():
    (coach := ks.Coach(undo=True)).tell(FACE_UP)
    for text in " ".join(FACE_UP), json.dumps(coach.session):
        for undo in False, True:
            page = Page("text", text, undo=undo)
            assert taps.screen_at(page.display["game"], ks.Limits()).coach.session["undo"] is undo
    session = json.dumps(ks.Coach(best_score=True).session)
    assert "must be able to undo" in asked(action="text", value=session, choices=NO_UNDO)["error"]


def address(saved):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(saved).encode())).decode()


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"action": "seed", "value": "two"}, "the seed must be a number"),
        ({"action": "coach", "choices": {"rules": {"goal": "9X"}}}, "'9X' is not a goal"),
        ({"action": "coach", "choices": {"rules": {"drow": 1}}}, "'drow' is no rule"),
        ({"action": "coach", "choices": {"max_moves": 120}}, "to play for points, or within"),
        (
            {"action": "random", "choices": {"rules": {"goal": "900 points"}}},
            "under these rules, no deal scores more than 745",
        ),
        (
            {
                "action": "text",
                "value": f"goal: 300 points\n{' '.join(FACE_UP)}",
                "choices": NO_UNDO,
            },
            "to play for points, or within",
        ),
        ({"action": "set-up", "choices": {"pass_number": 0}}, "passes are counted from 1"),
        ({"action": "text", "value": "/etc/passwd"}, "line 1: "),
        ({"action": "text", "value": ""}, "there is no position here"),
        ({"action": "file", "value": "iVBORw0KGgoAAAANSUhEUg=="}, "this is a binary file"),
        ({"action": "file", "value": "é"}, "a file is sent in base64"),
        ({"action": "show", "game": "eJyrVipLLSrOz"}, "this address holds no game"),
        ({"action": "show", "game": address({"version": 2})}, "the address needs a newer"),
        ({"action": "show", "game": address({"version": 1})}, "the address is damaged"),
        ({"action": "show", "game": address({"version": 1, "coach": 5})}, "the address is dam"),
        ({"action": "show", "game": address({"version": 1, "analysis": []})}, "the address is"),
        (
            {
                "action": "show",
                "game": address(
                    {"version": 1, "coach": {"picked": {"a": 1}, "session": {}, "step": 0}}
                ),
            },
            "the address is",
        ),
        (
            {"action": "show", "game": address({"version": 1, "analysis": {"looks": "yes"}})},
            "the address is damaged: looks must be",
        ),
        ({"action": 5}, "action must be text"),
    ],
)
def test_a_bad_request_names_its_cause(request_, cause):
    assert asked(**request_)["error"].startswith(cause)
