"""The board's server on loopback: who gets in, and that nothing it does can hold the game up."""

import http.client
import json
import logging
import socket
import struct
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import urlsplit

import pytest
import segno

from testkit.table import setup
from tests.unit.test_theme_files import pictures
from voicecaller import photo
from voicecaller.board import key, network, photos, server
from voicecaller.board.grids import ball
from voicecaller.board.server import Board
from voicecaller.board.view import View
from voicecaller.errors import UserError
from voicecaller.files.themes import load_theme
from voicecaller.game.events import Said
from voicecaller.game.inputs import CardOffered, Notice, Pressed
from voicecaller.phrases.commands import Command, Intent
from voicecaller.rules.cards import Card

STATE, TABLE = setup()
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


@pytest.fixture
def serve(stack):
    return lambda port=0, share=False: stack.enter_context(
        closing(Board(STATE, TABLE, port, key.new_key() if share else None))
    )


def port_of(board):
    return urlsplit(board.url).port


def get(board, path, method="GET", body=None, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port_of(board), timeout=20)) as link:
        link.request(method, path, body, headers)
        reply = link.getresponse()
        return reply.status, reply.headers, reply.read().decode()


def eventually(condition):
    deadline = time.monotonic() + 20
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


class Browser:
    """A bare WebSocket client, which reads only when it is told to."""

    def __init__(self, board):
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.socket.settimeout(20)
        self.socket.connect(("127.0.0.1", port_of(board)))
        headers = "".join(f"{name}: {value}\r\n" for name, value in UPGRADE.items())
        request = f"GET {urlsplit(board.url).path}live HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n"
        self.socket.sendall(request.encode())
        self._file = self.socket.makefile("rb")
        assert b" 101 " in self._file.readline()
        while self._file.readline().strip():
            pass

    def send(self, text):
        self.socket.sendall(bytes([0x81, 0x80 | len(text)]) + bytes(4) + text.encode())

    def message(self):
        """None once the server has hung up."""
        try:
            kind, size = self._file.read(2)
        except (ValueError, ConnectionError):
            return None
        if size > 125:
            size = int.from_bytes(self._file.read(2 if size == 126 else 8))
        body = self._file.read(size)
        return body.decode() if kind == 0x81 else ""

    def view(self):
        while (message := self.message()) == "":
            pass
        return json.loads(message)

    def caption(self):
        return ["", *self.view()["said"].values()][-1]

    def vanish(self):
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.close()

    def close(self):
        self._file.close()
        self.socket.close()


@pytest.fixture
def attend(stack):
    return lambda board: stack.enter_context(closing(Browser(board)))


def test_it_listens_on_loopback_unless_it_is_shared(serve, capsys):
    with network.listen(0, share=False) as private:
        assert private.getsockname()[0] == "127.0.0.1"
    board = serve()
    assert board.url == f"http://127.0.0.1:{port_of(board)}/"
    assert capsys.readouterr() == ("", "")


def test_the_usual_port_is_used_again_after_a_restart_and_a_second_caller_gets_another(
    serve, attend, monkeypatch
):
    with socket.create_server(("127.0.0.1", 0)) as free:
        monkeypatch.setattr(network, "USUAL_PORT", free.getsockname()[1])
    first, second = serve(None), serve(None)
    assert port_of(first) == network.USUAL_PORT != port_of(second)
    attend(first).view()
    first.close()
    assert serve(None).url == first.url


def test_a_chosen_port_that_cannot_be_had_is_named(serve):
    taken = port_of(serve())
    with pytest.raises(UserError, match=f"port {taken}: another program has it"):
        serve(taken)
    for port in (-1, 65536):
        with pytest.raises(UserError, match=f"--port .* not {port}"):
            serve(port)


@pytest.mark.parametrize("share", [False, True])
def test_other_sites_can_neither_read_nor_press(serve, share):
    board = serve(share=share)
    root, own = urlsplit(board.url).path, f"localhost:{port_of(board)}"
    assert get(board, f"{root}live", Host=own, Origin=f"http://{own}", **UPGRADE)[0] == 101
    rebound = f"other.example:{port_of(board)}"
    for headers in (
        {"Host": own, "Origin": "http://other.example"},
        {"Host": own, "Origin": "http://localhost:1"},
        {"Host": own, "Origin": "null"},
        {"Host": rebound, "Origin": f"http://{rebound}"},
        {"Host": rebound},
        {"Host": "127.0.0.1.other.example"},
        {"Host": "localhost:1@other.example"},
    ):
        assert get(board, root, **headers)[0] == 403, headers
        assert get(board, f"{root}live", **headers, **UPGRADE)[0] == 403, headers
    assert "frame-ancestors 'none'" in get(board, root)[1]["Content-Security-Policy"]


def test_a_shared_board_gives_nothing_without_its_key(serve, attend):
    board = serve(share=True)
    root = urlsplit(board.url).path
    another = urlsplit(serve(share=True).url).path
    for wrong in ("/", another, f"{root[:-2]}/", f"{root[:-1]}x/", "/%C3%A9%FF/"):
        for name in ("", "board.js", "qr.svg", "live"):
            status, _, text = get(board, wrong + name, **(UPGRADE if name == "live" else {}))
            assert status == 403
            assert root.strip("/") not in text
    assert get(board, root)[0] == get(board, f"{root}qr.svg")[0] == 200
    assert get(board, root[:-1])[1]["Location"] == root
    assert attend(board).view()["invitation"] == board.url


def test_sharing_prints_the_link_and_its_code_to_standard_error(serve, capsys, monkeypatch):
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "10.0.0.7")]
    monkeypatch.setattr(network, "_interfaces", lambda: found)
    board = serve(share=True)
    out, err = capsys.readouterr()
    assert board.url.startswith("http://10.0.0.7:")
    assert out == ""
    *drawing, link, second_link = err.splitlines()
    assert board.url in link
    assert "172.17.0.1" in second_link
    dark = [
        [int(block not in light) for block in line[4:-4]]
        for line in drawing
        for light in ("█▀", "█▄")
    ]
    matrix = [list(row) for row in segno.make_qr(board.url).matrix]
    assert dark[4 : 4 + len(matrix)] == matrix


def test_with_no_network_a_shared_board_says_so_and_still_serves(serve, capsys, monkeypatch):
    monkeypatch.setattr(network, "_interfaces", lambda: [("lo", "127.0.0.1")])
    board = serve(share=True)
    assert "on no network" in capsys.readouterr().err
    assert board.url.startswith("http://127.0.0.1:")
    assert get(board, urlsplit(board.url).path)[0] == 200


def test_addresses_are_found_without_connecting_sending_or_looking_up(monkeypatch):
    def forbidden(*_):
        raise AssertionError("This could reach the network.")

    for name in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, forbidden)
    for name in ("getaddrinfo", "gethostbyname", "gethostbyname_ex", "getfqdn"):
        monkeypatch.setattr(socket, name, forbidden)
    assert ("lo", "127.0.0.1") in network._interfaces()
    assert "127.0.0.1" not in network.home_addresses()


def test_only_buttons_reach_the_game(serve, attend):
    board = serve()
    browser = attend(board)
    presses = [{"line": line, "question": 0} for line in ("quit", "player Ann", "card 1", 7)]
    odd = [*presses, {"line": "yes"}, {"line": "yes", "question": "x"}, [], None]
    for text in ("quit", "I 22", "next\nquit", "", "{", *map(json.dumps, odd), "bingo"):
        browser.send(text)
    assert eventually(board.pressed) == [Pressed(Command(Intent.CLAIM, "bingo"))]
    assert board.pressed() == []


@pytest.fixture
def reader(monkeypatch):
    """Stands in for the reading process, which the browser's tests run."""
    card = Card("1", (1, 11, 21, 2, 12, 22, 3, 13, 23), "30")
    reading = photo.Reading((photo.PicturedCard(card, (4,)),), ("Card 2 is cut off.",))
    monkeypatch.setattr(photo, "read_picture", mock := Mock(return_value=reading))
    return mock


def test_a_picture_needs_the_key_and_the_boards_own_origin(serve, reader):
    board = serve(share=True)
    path, own = f"{urlsplit(board.url).path}photo", f"localhost:{port_of(board)}"
    assert get(board, "/photo", "POST", b"picture")[0] == 403
    for headers in ({"Origin": "http://other.example"}, {"Origin": "null"}, {"Host": "a.example"}):
        assert get(board, path, "POST", b"picture", **headers)[0] == 403
    assert (reader.call_count, board.pressed()) == (0, [])
    assert get(board, path, "POST", b"picture", Host=own, Origin=f"http://{own}")[0] == 204
    reader.assert_called_once_with(b"picture")
    offered = CardOffered(reader.return_value.cards[0].card, (4,))
    assert board.pressed()[1:] == [Notice("Card 2 is cut off."), offered]
    assert get(board, path)[0] == 404


def test_a_picture_past_the_limit_or_that_stops_arriving_is_refused(serve, reader, monkeypatch):
    monkeypatch.setattr(photo, "MOST_BYTES", 10)
    monkeypatch.setattr(photos, "STALL_SECONDS", 0.5)
    board = serve()
    promised, in_chunks = {"Content-Length": "11"}, iter([b"123456", b"123456"])
    assert get(board, "/photo", "POST", **promised)[::2] == (413, photo.TOO_BIG)
    assert get(board, "/photo", "POST", in_chunks)[::2] == (413, photo.TOO_BIG)
    assert get(board, "/photo", "POST", b"1", **{"Content-Length": "2"})[0] == 408
    assert not reader.called
    assert get(board, "/photo", "POST", b"0123456789")[0] == 204


def test_while_a_picture_is_read_the_buttons_work_and_another_must_wait(serve, attend, reader):
    def too_dark(_):
        finish.wait(20)
        raise UserError("It is too dark.")

    board, finish, reader.side_effect = serve(), threading.Event(), too_dark
    with ThreadPoolExecutor() as phone:
        first = phone.submit(get, board, "/photo", "POST", b"picture")
        assert eventually(board.pressed) == [Notice("Reading the picture.")]
        assert get(board, "/photo", "POST", b"another")[0] == 429
        attend(board).send("bingo")
        assert eventually(board.pressed) == [Pressed(Command(Intent.CLAIM, "bingo"))]
        finish.set()
        assert first.result()[::2] == (422, "It is too dark.")
    assert board.pressed() == [Notice("It is too dark.")]
    assert get(board, "/photo", "POST", b"another")[0] == 422


def test_the_last_view_says_that_the_caller_has_stopped(serve, attend):
    board = serve()
    browser = attend(board)
    browser.view()
    board.close()
    assert browser.view()["status"] == {"kind": "ended", "text": "The caller has stopped"}


def test_stray_requests_are_refused_and_print_nothing(serve, capfd, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])  # As in the product; pytest adds its own.
    board = serve()
    assert get(board, "/../server.py")[0] == get(board, "/qr.svg")[0] == 404
    assert get(board, "/", "POST")[0] == 405
    assert get(board, "/live")[0] == 400
    with socket.create_connection(("127.0.0.1", port_of(board)), timeout=20) as link:
        link.sendall(b"\x16\x03\x01 someone typed https\r\n\r\n")
        assert b" 400 " in link.recv(100)
    assert get(board, "/")[0] == 200
    assert capfd.readouterr() == ("", "")


def say_much(board, attentive):
    """More than the system's buffers hold, so that sending to a stalled browser has to wait."""
    for count in range(40):
        text = f"{count} {'x' * 200_000}"
        board.update(10 * count, STATE, [Said(text)])
        while attentive.caption() != text:
            pass


def test_stalled_and_vanished_browsers_hold_up_no_other_and_get_no_backlog(serve, attend):
    board = serve()
    stalled, attentive = attend(board), attend(board)
    attend(board).vanish()
    say_much(board, attentive)
    board.update(999, STATE, [Said("The newest")])
    views = 1
    while stalled.caption() != "The newest":
        views += 1
    assert views < 35


def test_closing_does_not_wait_for_a_stalled_browser(serve, attend):
    board = serve()
    attend(board)
    say_much(board, attend(board))
    board.close()
    assert not board._thread.is_alive()
    board.update(0, STATE, [Said("To nobody")])
    assert board.pressed() == []


def test_a_browser_that_stops_answering_gives_up_its_place(serve, attend, monkeypatch):
    monkeypatch.setattr(server, "MOST_BROWSERS", 1)
    monkeypatch.setattr(server, "STALL_SECONDS", 1.0)
    board = serve()
    attend(board).view()
    assert get(board, "/live", **UPGRADE)[0] == 503
    eventually(lambda: get(board, "/live", **UPGRADE)[0] == 101)


def test_a_quiet_game_still_sends_a_pulse(serve, attend, monkeypatch):
    monkeypatch.setattr(server, "PULSE_SECONDS", 0.01)
    monkeypatch.setattr(server, "STALL_SECONDS", 100)
    browser = attend(serve())
    browser.view()
    assert browser.message() == ""


def test_the_game_does_not_wait_for_the_server_or_share_its_faults(serve, attend, monkeypatch):
    board = serve()
    browser = attend(board)
    browser.view()
    stuck, released = threading.Event(), threading.Event()

    def broken(_):
        stuck.set()
        released.wait(20)
        stuck.clear()
        raise ValueError

    with monkeypatch.context() as patch:
        patch.setattr(View, "snapshot", broken)
        board.update(0, STATE, [])
        assert stuck.wait(20)
        board.update(0, STATE, [Said("Play goes on")])
        assert board.pressed() == []
        assert stuck.is_set()
        released.set()
        assert browser.message() is None
    assert attend(board).caption() == "Play goes on"


def test_a_themes_picture_is_served_by_its_ball_and_only_with_the_key(serve, tmp_path):
    game, board = load_theme(str(pictures(tmp_path / "pets"))), serve(share=True)
    root, (first, second) = urlsplit(board.url).path, (ball(game, n)["picture"] for n in (1, 2))
    assert get(board, root + first, "HEAD")[1]["Content-Type"] == "image/jpeg"
    assert get(board, "/" + first)[0] == 403
    Path(game.item(2).picture).unlink()
    for path in (second, first + "99", "items/75/1", "items/nothing/1"):
        assert get(board, root + path)[0] == 404
