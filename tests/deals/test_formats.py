import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import klondike_solver as ks
from tests.deals.writers import written
from tests.positions import midgame, small_position

FORMATS = ["text", "digits", "pysol", "solvitaire", "sigoden", "diagram"]
FRESH = ks.deal(2)
PLAYED = FRESH.play(*ks.parse_moves("8C:4 9C:5 9H:3 draw 7H:2 draw*7 redeal draw*7 AH:F", FRESH))
PILES = [name for name in FORMATS if name != "digits"]
TYPED = [name for name in PILES if name != "solvitaire"]
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
CARD = r"(?<![A-Za-z])(10|[2-9ATJQK])([CDHS])(?![a-z])"

seeds = st.integers(0, 2**32 - 1)
positions = seeds.map(midgame) | seeds.map(small_position)


def sample(name):
    """A position, and its file with plain letters for suits and spaces between cards."""
    position = FRESH if name == "digits" else PLAYED
    text = written(position, name)
    return position, re.sub("[♣♦♥♠]", lambda suit: "CDHS"["♣♦♥♠".index(suit[0])] + " ", text)


def cards_changed(change):
    return lambda text: re.sub(CARD, lambda card: change(card[1], card[2]), text)


@pytest.mark.slow
@given(positions, st.booleans())
def test_text_holds_everything(position, is_hidden):
    position = position.view() if is_hidden else position
    assert ks.parse_position(ks.format_position(position)) == position


@pytest.mark.slow
@given(positions, st.sampled_from(PILES))
def test_each_format_holds_the_cards_or_says_that_it_cannot(position, name):
    if position.rules.passes and position.pass_number > 1 and name in ("pysol", "solvitaire"):
        with pytest.raises(ks.PositionError, match="cannot hold"):
            written(position, name)
    else:
        assert ks.parse_position(written(position, name)).arrangement == position.arrangement


@given(seeds, st.sampled_from(list(FORMATS)))
@pytest.mark.slow
def test_every_format_holds_a_fresh_deal(seed, name):
    assert ks.parse_position(written(ks.deal(seed), name)) == ks.deal(seed)


@pytest.mark.parametrize("position", [PLAYED, FRESH.view()])
def test_digits_hold_nothing_else(position):
    with pytest.raises(ks.PositionError, match="digits format"):
        ks.format_position(position, "digits")


@pytest.mark.slow
@settings(max_examples=600)
@given(st.sampled_from(list(FORMATS)), st.data())
def test_a_damaged_file_gives_a_position_or_our_own_error(name, data):
    text = sample(name)[1]
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.integers(0, 40))
        text = (
            text[:start]
            + data.draw(st.text('0179AKSh♥?:|<>-[]{}",\n\x1b²', max_size=4))
            + text[end:]
        )
    message = ""
    try:
        assert len(ks.parse_position(text).columns) == 7
    except ks.PositionError as error:
        message = str(error)
    assert message.isprintable()


FORMS = {
    "utf-8 with a BOM": (FORMATS, lambda text: text.encode("utf-8-sig")),
    "utf-16": (FORMATS, lambda text: text.encode("utf-16")),
    "utf-16 big-endian": (FORMATS, lambda text: ("\ufeff" + text).encode("utf-16-be")),
    "utf-32": (FORMATS, lambda text: text.encode("utf-32")),
    "a DOS title": (FORMATS, lambda text: f"Spiel für Rita\n{text}".encode("cp850")),
    "Windows spaces": (FORMATS, lambda text: (text.replace(" ", "\xa0") + "\xa0").encode("cp1252")),
    "single quotes": (["solvitaire"], lambda text: text.replace('"', "'")),
    "trailing commas": (["solvitaire"], lambda text: text.replace('"]', '",]')),
    "a Windows title": (FORMATS, lambda text: f"René’s game\n{text}".encode("cp1252")),
    "crlf": (FORMATS, lambda text: text.replace("\n", "\r\n")),
    "tabs": (FORMATS, lambda text: "\t" + text.replace(" ", "\t")),
    "no-break spaces": (FORMATS, lambda text: text.replace(" ", "\xa0") + "\xa0"),
    "blank lines": (FORMATS, lambda text: "\n" + text.replace("\n", "\n \n")),
    "a title": (FORMATS, lambda text: f"Stuck on Tuesday\n{text}"),
    "a numbered title": (FORMATS, lambda text: f"Game: 2\n{text}"),
    "pasted from a chat": (FORMATS, lambda text: f"```text\n\x1b[31m{text}\x1b[0m```"),
    "commas": (TYPED, cards_changed(lambda rank, suit: f"{rank}{suit},")),
    "semicolons": (TYPED, cards_changed(lambda rank, suit: f"{rank}{suit};")),
    "lower case": (TYPED, str.lower),
    "upper case": (TYPED, str.upper),
    "10": (PILES, cards_changed(lambda rank, suit: rank.replace("T", "10") + suit)),
    "T": (PILES, cards_changed(lambda rank, suit: rank.replace("10", "T") + suit)),
    "symbols": (PILES, cards_changed(lambda rank, suit: rank + SYMBOLS[suit])),
    "emoji": (PILES, cards_changed(lambda rank, suit: rank + SYMBOLS[suit] + "\ufe0f")),
    "suit first": (PILES, cards_changed(lambda rank, suit: suit + rank)),
    "wrapped": (["digits"], lambda text: "\n".join(re.findall(".{1,50}", text))),
    "quoted": (["digits"], lambda text: f'"{text.strip()}"'),
    "spaced": (["digits"], lambda text: ", ".join(re.findall("...", text))),
}


@pytest.mark.parametrize(
    ("form", "name"), [(f, n) for f, (names, _) in FORMS.items() for n in names]
)
def test_files_as_people_save_and_type_them(tmp_path, form, name):
    position, text = sample(name)
    changed = FORMS[form][1](text)
    (tmp_path / "file").write_bytes(changed if isinstance(changed, bytes) else changed.encode())
    assert ks.read_position(tmp_path / "file").arrangement == position.arrangement


def test_solvitaires_own_order_and_upper_case():
    fields = json.loads(written(FRESH, "solvitaire").upper())
    fields["TABLEAU PILES"].reverse()
    assert ks.parse_position(json.dumps(fields | {"WASTE": ""})) == FRESH


@pytest.mark.parametrize("home", [["AH"], [[], [], ["AH"], []], ["", "Ah", "", ""]])
def test_solvitaires_foundations(home):
    fields = json.loads(written(PLAYED, "solvitaire"))
    del fields["foundations"]
    assert ks.parse_position(json.dumps(fields | {"foundation": home})).foundations == (0, 0, 1, 0)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("text", "7D", "7H", "line 2: 7♥ is there twice, and 7♦ is missing"),
        ("text", "1: 5H", "1: 7H", "line 5: 7♥ is also on line 2, and 5♥ is missing"),
        ("text", "1: 5H", "1: ?? | 5H", "53 cards, not 52: check the number of ??"),
        ("text", "9S | 8S", "9S 8S", "line 6: 8♠ cannot lie face up on 9♠"),
        ("text", "9S | 8S", "9S 8S |", "line 6: the last card of a column is always face up"),
        ("text", "foundations:", "foundations: AH", "line 2: A♥ is also on its foundation"),
        ("text", "foundations:", "foundations: 3H 5H", "line 4: 5♥ is not the only top card"),
        ("text", "1: 5H", "1: 5X", "line 5: '5X' is not a card"),
        ("text", "stock:", "stok:", "line 2: unknown key 'stok'; did you mean 'stock'?"),
        ("text", "draw: 3", "drew: 1", "line 1: unknown key 'drew'"),
        ("text", "3: ", "3 ", "line 7: '3 TC JC | TS' has no colon; expected a line like '3: ??"),
        ("text", "draw: 3", "draw: 30", "line 1: draw must be a number from 1 to 24"),
        ("text", "draw: 3", "passes: 1\npass: 2", "line 2: this is pass 2"),
        ("text", "waste:", "stock:", "line 3: stock is already given on line 2"),
        ("text", "waste:\nfoundations:\n1: 5H", "waste: 5H", "line 2: the stock and waste hold 25"),
        ("text", "6S\nwaste:\nfoundations:\n1: ", "\n1: 6S | ", "too many face-down cards"),
        ("text", "7: ", "Tableau7: ", "belongs to the sigoden format, but line 6"),
        ("text", "stock:", "8:", "belongs to diagram"),
        ("text", "1: 5H", "1: \x1b[2J5H", r"'\x1b[2J5H' is not a card"),
        ("digits", "053094", "", "line 1: 150 digits where 156 are needed"),
        (
            "digits",
            "053094",
            "053053",
            "5♥ (053) is both card 1 and card 2, and 9♠ (094) is missing",
        ),
        ("digits", "053094", "O53094", "'O' is not a digit"),
        ("digits", "053094", "143094", "card 1 is 143"),
        ("pysol", "5H\n", "", "6 columns where 7 are needed"),
        ("pysol", "<9S> 8S", "8S <9S>", "line 3: in '8S <9S>', the face-down cards"),
        ("diagram", "8S -9S", "-9S 8S", "line 3: the face-up cards come first"),
        ("solvitaire", '"9s", "8S"', '"9S", "8s"', "'8s' is face down"),
        ("solvitaire", '"stock"', '"stok"', "did you mean 'stock'?"),
        ("solvitaire", '"waste": []', '"waste": 5', "waste must be a list of cards"),
        ("solvitaire", '["5H"],', '["5H"]', "line 4: this is not valid JSON"),
    ],
)
def test_refusals_name_the_line_and_the_cause(name, old, new, message):
    text = written(FRESH, name)
    assert old in text
    with pytest.raises(ks.PositionError, match=re.escape(message)):
        ks.parse_position(text.replace(old, new))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"#" * 1_000_001, "over 1 MB"),
        (b"[" * 5000, "nested"),
        (b"[" * 500_000, "far too long"),
        (b'{"stock": [], "stock": []}', "Duplicate key"),
        (b'{"stock": %s}' % (b"1" * 5000), "the number .* is far too long"),
        (b'{"stock": -0x1f}', "stock must be a list of cards"),
        (b"stock: AS\nwaste: 2S", "write .. for each card that you cannot see"),
        (b"title\n" * 100_000, "far too many"),
        (b"Dear diary", "no known format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_are_no_position(tmp_path, data, message):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(ks.PositionError, match=message):
        ks.read_position(tmp_path / "file")


def test_a_file_of_deals_is_checked_before_any_is_run(tmp_path):
    line = ks.format_position(FRESH, "digits")
    (tmp_path / "deals").write_bytes(
        f'My deals\n{line}\n"{line.strip()}"\n{line[3:]}'.encode("utf-16")
    )
    with pytest.raises(ks.PositionError, match="line 5: 153 digits"):
        ks.win_rates(deals=tmp_path / "deals", out=tmp_path / "out.csv")
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_of_deals_in_each_encoding(tmp_path, encoding):
    text = f"René’s deals\r\n“{ks.format_position(FRESH, 'digits').strip()}”\xa0\r\n"
    (tmp_path / "deals").write_bytes(text.encode(encoding))
    assert ks.win_rates(deals=tmp_path / "deals") == ks.win_rates(seeds=[2])
