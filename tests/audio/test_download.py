"""Finding and downloading the model. Every address is a server of the test's own, on loopback."""

import hashlib
import io
import multiprocessing
import os
import shutil
import socket
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random

import pytest

from testkit.model import model_folder
from testkit.table import Game
from voicecaller import download
from voicecaller.errors import UserError
from voicecaller.hearing import model
from voicecaller.hearing.model import NAME, PARTS, find_model, installed_model
from voicecaller.hosting.ears import LoadingEars

CONTENT = Random(0).randbytes(20_000)


def zipped_model():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for part in PARTS:
            archive.writestr(f"{NAME}/{part}", CONTENT)
    return file.getvalue()


ZIP = zipped_model()
BODIES = {
    "good": ZIP,
    "redirected": b"",
    "altered": ZIP[:-1] + b"!",
    "login-page": b"<html>Sign in to this network</html>",
    "oversized": ZIP * 2,
}


class Handler(BaseHTTPRequestHandler):
    """The path says how to behave."""

    def do_GET(self):
        manner = self.path.strip("/")
        self.server.requests.append(manner)
        if manner == "absent":
            return self.send_error(404)
        body = BODIES.get(manner, ZIP)
        self.send_response(302 if manner == "redirected" else 200)
        self.send_header("Location", "/good")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body if manner in BODIES else body[: len(body) // 2])
            while manner in ("stalled", "trickling") and not self.server.ended.wait(0.02):
                self.wfile.write(b"x" if manner == "trickling" else b"")
        return None

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """A machine with no model, and no address to fetch one from until `serve` gives some."""
    monkeypatch.setattr(model, "ARCHIVE", replace(model.ARCHIVE, urls=()))
    monkeypatch.setattr(model, "SYSTEM_MODELS", tmp_path / "system")
    monkeypatch.delenv("VOICECALLER_MODEL", raising=False)
    monkeypatch.delenv("VOSK_MODEL_PATH", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("VOICECALLER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def serve(monkeypatch):
    """Sets the publisher's and the mirrors' manners, and returns the list of requests."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        server.requests, server.ended = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def serve(*manners):
            ports = {"offline": deaf.getsockname()[1]}
            urls = [f"http://127.0.0.1:{ports.get(m, server.server_port)}/{m}" for m in manners]
            archive = download.RemoteFile(tuple(urls), len(ZIP), hashlib.sha256(ZIP).hexdigest())
            monkeypatch.setattr(model, "ARCHIVE", archive)
            return server.requests

        yield serve
        server.ended.set()
        server.shutdown()


def make_model(folder):
    for part in PARTS:
        (folder / part).parent.mkdir(parents=True, exist_ok=True)
        (folder / part).write_text("x")
    return folder


def kept(cache):
    return [path.name for path in cache.iterdir() if path.suffix != ".lock"]


def assert_installed(folder, cache):
    assert folder == cache / NAME
    assert all((folder / part).read_bytes() == CONTENT for part in PARTS)
    assert kept(cache) == [NAME]


def test_the_model_is_downloaded_once_with_progress(serve, cache, capsys):
    requests, progress = serve("good", "absent"), []
    assert_installed(find_model(None, progress.append), cache)
    assert progress == sorted(progress)
    assert 0 < progress[0] < progress[-1] == 1
    assert capsys.readouterr().out == ""
    assert find_model(None) == cache / NAME
    assert requests == ["good"]


def test_a_redirect_is_followed(serve, cache):
    serve("redirected")
    assert_installed(find_model(None), cache)


@pytest.mark.parametrize("publisher", ["offline", "absent", "altered", "cut"])
def test_the_mirror_stands_in(serve, cache, publisher):
    serve(publisher, "good")
    assert_installed(find_model(None), cache)


@pytest.mark.parametrize(
    ("manners", "cause"),
    [
        (["altered"], "checksum"),
        (["login-page"], "checksum"),
        (["oversized"], "checksum"),
        (["offline", "altered"], "checksum"),
        (["offline", "offline"], "cannot be reached"),
        (["absent"], "404"),
        (["cut"], "connection broke"),
    ],
)
def test_a_failure_names_its_cause_and_the_remedy(serve, cache, manners, cause):
    serve(*manners)
    with pytest.raises(UserError, match=f"{cause}.*--model"):
        find_model(None)
    assert kept(cache) == []


@pytest.mark.parametrize(
    ("manner", "limit"), [("stalled", "SILENCE_LIMIT_S"), ("trickling", "TIME_LIMIT_S")]
)
def test_a_slow_server_is_given_up(serve, cache, monkeypatch, manner, limit):
    serve(manner)
    monkeypatch.setattr(download, limit, 1.0)
    with pytest.raises(UserError, match="took too long"):
        find_model(None)
    assert kept(cache) == []


def test_a_terminal_gets_a_progress_bar(serve, monkeypatch, capsys):
    serve("good")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    find_model(None, lambda _: time.sleep(0.25))
    assert f"Downloading {NAME}.zip: 100%" in capsys.readouterr().err


def test_ctrl_c_leaves_nothing(serve, cache):
    def interrupt(_):
        raise KeyboardInterrupt

    serve("good")
    with pytest.raises(KeyboardInterrupt):
        find_model(None, interrupt)
    assert kept(cache) == []


def download_until_killed(archive):
    model.ARCHIVE, model.SYSTEM_MODELS = archive, Path(os.devnull)
    find_model(None, lambda _: os.kill(os.getpid(), 9))


def test_a_killed_download_is_not_taken_for_a_model_and_is_cleared_away(serve, cache):
    serve("good")
    spawn = multiprocessing.get_context("spawn")
    process = spawn.Process(target=download_until_killed, args=[model.ARCHIVE])
    process.start()
    process.join()
    assert process.exitcode == -9
    assert kept(cache) != []
    assert installed_model(None) is None
    assert_installed(find_model(None), cache)


def test_a_damaged_download_is_replaced(serve, cache):
    serve("good")
    (find_model(None) / PARTS[0]).write_bytes(b"")
    assert_installed(find_model(None), cache)


def test_two_callers_share_one_download(serve, cache):
    requests = serve("good")
    with ThreadPoolExecutor() as pool:
        for folder in list(pool.map(find_model, [None, None])):
            assert_installed(folder, cache)
    assert requests == ["good"]


def test_a_cache_that_cannot_be_written_is_explained(serve, cache):
    serve("good")
    cache.touch()
    with pytest.raises(UserError, match=r"cannot be written.*--model"):
        find_model(None)


@pytest.mark.parametrize("place", ["home/.cache/vosk", "home/AppData/Local/vosk", "system", "set"])
def test_a_small_english_model_is_found_in_vosks_usual_folders(tmp_path, monkeypatch, place):
    monkeypatch.setenv("VOSK_MODEL_PATH", str(tmp_path / "set"))
    make_model(tmp_path / place / "vosk-model-small-de-0.15")
    assert installed_model(None) is None
    other = make_model(tmp_path / place / "vosk-model-small-en-gb-0.15")
    assert find_model(None) == other
    usual = make_model(tmp_path / place / NAME)
    assert find_model(None) == usual


def test_the_option_beats_the_variable_which_beats_the_cache(tmp_path, cache, monkeypatch):
    make_model(cache / NAME)
    monkeypatch.setenv("VOICECALLER_MODEL", str(make_model(tmp_path / "named")))
    assert find_model(None) == tmp_path / "named"
    assert find_model(model_folder()) == model_folder()
    monkeypatch.setenv("VOICECALLER_MODEL", str(tmp_path / "gone"))
    with pytest.raises(UserError, match=r"does not exist.*VOICECALLER_MODEL"):
        find_model(None)


def test_the_folder_just_above_a_model_will_do(tmp_path):
    folder = make_model(tmp_path / "home/unzipped" / NAME)
    assert find_model(Path("~/unzipped")) == folder


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (shutil.rmtree, "does not exist"),
        (lambda path: (shutil.rmtree(path), path.mkdir()), "not a Vosk model"),
        (lambda path: (shutil.rmtree(path), path.write_text("x")), "is a file"),
        (lambda path: (shutil.rmtree(path), path.write_bytes(ZIP)), "Unzip it and"),
        (lambda path: (path / "graph/Gr.fst").unlink(), "Gr.fst is missing"),
        (lambda path: (path / "am/final.mdl").write_text(""), "final.mdl is missing or empty"),
        (lambda path: (path / "graph/HCLr.fst").rename(path / "graph/HCLG.fst"), "a large one"),
    ],
)
def test_a_wrong_model_folder_is_refused_with_no_download(tmp_path, serve, spoil, cause):
    requests = serve("good")
    spoil(make_model(tmp_path / "chosen"))
    with pytest.raises(UserError, match=cause) as refusal:
        find_model(tmp_path / "chosen")
    assert str(tmp_path / "chosen") in str(refusal.value)
    assert requests == []


def test_a_live_first_run_tells_the_table_how_the_download_goes(serve):
    serve("good")
    notices = []
    ears = LoadingEars(None, Game().loop, notices.append)
    deadline = time.monotonic() + 60
    while not ears.error and time.monotonic() < deadline:
        time.sleep(0.02)
    assert "must download" in notices[0]
    assert notices[-1] == "100 per cent downloaded."
    assert "damaged" in str(ears.error)  # What was served only looks like a model.
