"""A shared board keeps its link from one evening to the next."""

import shutil
import stat

import pytest

from voicecaller.board.key import FILE_NAME, LENGTH, kept_key


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_key_is_kept_for_its_owner_alone_until_it_is_renewed(tmp_path):
    home = tmp_path / "new"
    first = kept_key(home, False, pytest.fail)
    assert kept_key(home, False, pytest.fail) == first
    renewed = kept_key(home, True, pytest.fail)
    assert [path.name for path in home.iterdir()] == [FILE_NAME]
    assert mode(home / FILE_NAME) == 0o600
    assert first != renewed == kept_key(home, False, pytest.fail)


def test_version_1_opens_and_is_made_private_again(tmp_path):
    shutil.copy("tests/samples/board-key-v1.json", tmp_path / FILE_NAME)
    (tmp_path / FILE_NAME).chmod(0o644)
    assert kept_key(tmp_path, False, pytest.fail) == "abcdefghjkmnpqrs"
    assert mode(tmp_path / FILE_NAME) == 0o600


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b'{"version":1,"key":""}'])
def test_a_damaged_key_is_replaced_and_the_table_is_told(tmp_path, content):
    (tmp_path / FILE_NAME).write_bytes(content)
    told = []
    key = kept_key(tmp_path, False, told.append)
    assert len(key) == LENGTH
    assert "damaged" in told[0]
    assert kept_key(tmp_path, False, pytest.fail) == key


def test_a_newer_key_is_left_alone_and_an_unusable_home_still_gives_a_link(tmp_path):
    newer, told = tmp_path / FILE_NAME, []
    newer.write_text('{"version":2}')
    for home in (tmp_path, newer):
        assert len(kept_key(home, False, told.append)) == LENGTH
    assert newer.read_text() == '{"version":2}'
    assert "newer release" in told[0]
    assert "cannot be kept" in told[1]
