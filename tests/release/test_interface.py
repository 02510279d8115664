from tests.release import interface


def test_every_released_name_argument_flag_and_json_key_is_still_there():
    released = interface.RELEASED.read_text().splitlines()
    current = set(interface.facts())
    assert len(released) > 1200
    assert [fact for fact in released if fact not in current] == []
