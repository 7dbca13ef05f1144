"""Finding and downloading the model. Every address is a server of the test's own, on loopback."""

import hashlib
import io
import multiprocessing
import os
import shutil
import socket
import ssl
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
import trustme

from voicecaller.errors import UserError
from voicecaller.models import download, vosk_model
from voicecaller.models.catalogue import MOONSHINE, VOSK
from voicecaller.models.vosk_model import PARTS

NAME = VOSK.cache_name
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
            if manner == "slow":
                time.sleep(0.2)
                self.wfile.write(body[len(body) // 2 :])
            while manner in ("stalled", "trickling") and not self.server.ended.wait(0.02):
                self.wfile.write(b"x" * 500 if manner == "trickling" else b"")
        return None

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """A machine with no model."""
    monkeypatch.setattr(vosk_model, "SYSTEM_MODELS", tmp_path / "system")
    monkeypatch.delenv("VOICECALLER_MODEL", raising=False)
    monkeypatch.delenv("VOICECALLER_MOONSHINE_MODEL", raising=False)
    monkeypatch.delenv("VOSK_MODEL_PATH", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("VOICECALLER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.ended = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.ended.set()
        server.shutdown()


@pytest.fixture
def serve(server):
    """Gives the Vosk model, with a publisher and mirrors that have these manners."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))

        def serve(*manners):
            ports = {"offline": deaf.getsockname()[1]}
            urls = [f"http://127.0.0.1:{ports.get(m, server.server_port)}/{m}" for m in manners]
            archive = download.RemoteFile(tuple(urls), len(ZIP), hashlib.sha256(ZIP).hexdigest())
            return replace(VOSK, archive=archive)

        yield serve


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


def test_the_model_is_downloaded_once_with_progress(serve, server, cache, capsys):
    model, progress = serve("good", "absent"), []
    assert_installed(model.fetch(progress.append), cache)
    assert progress == sorted(progress)
    assert 0 < progress[0] < progress[-1] == 1
    assert capsys.readouterr() == ("", "")
    assert model.installed() == model.fetch() == cache / NAME
    assert server.requests == ["good"]


def test_a_redirect_is_followed(serve, cache):
    model = serve("redirected")
    assert_installed(model.fetch(), cache)


@pytest.mark.parametrize("publisher", ["offline", "absent", "altered", "cut"])
def test_the_mirror_stands_in(serve, cache, publisher):
    model = serve(publisher, "good")
    assert_installed(model.fetch(), cache)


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
    model = serve(*manners)
    with pytest.raises(UserError, match=f"{cause}.*--model"):
        model.fetch()
    assert kept(cache) == []


@pytest.mark.parametrize(
    ("manner", "limit"), [("stalled", "SILENCE_LIMIT_S"), ("trickling", "TIME_LIMIT_S")]
)
def test_a_slow_server_is_given_up(serve, cache, monkeypatch, manner, limit):
    model = serve(manner)
    monkeypatch.setattr(download, limit, 0.3)
    with pytest.raises(UserError, match="took too long"):
        model.fetch()
    assert kept(cache) == []


def test_a_slow_publisher_gives_way_and_is_tried_again_last(serve, server, cache, monkeypatch):
    monkeypatch.setattr(download, "SLOW_AFTER_S", 0.0)
    monkeypatch.setattr(download, "SLOW_RATE", 10 * len(ZIP))
    assert_installed(serve("slow", "good").fetch(), cache)
    shutil.rmtree(cache)
    assert_installed(serve("slow", "absent").fetch(), cache)
    assert server.requests == ["slow", "good", "slow", "absent", "slow"]


def test_an_untrusted_certificate_is_named_whatever_the_mirror_says(serve, tmp_path):
    authority = trustme.CA()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as secure:
        secure.socket = context.wrap_socket(secure.socket, server_side=True)
        threading.Thread(target=secure.handle_request, daemon=True).start()
        mirror = serve("absent").archive
        urls = (*mirror.urls, f"https://127.0.0.1:{secure.server_port}/good")
        with pytest.raises(UserError, match="certificate is not trusted"):
            replace(VOSK, archive=replace(mirror, urls=urls)).fetch()


def test_a_terminal_gets_a_progress_bar(monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    with download.progress_bar("nothing") as progress:
        progress(0)
    assert capsys.readouterr().err == ""
    with download.progress_bar("the models") as progress:
        time.sleep(0.25)
        progress(1)
    assert "Downloading the models: 100%" in capsys.readouterr().err


def test_ctrl_c_leaves_nothing(serve, cache):
    def interrupt(_):
        raise KeyboardInterrupt

    model = serve("good")
    with pytest.raises(KeyboardInterrupt):
        model.fetch(interrupt)
    assert kept(cache) == []


def download_until_killed(model):
    model.fetch(lambda _: os.kill(os.getpid(), 9))


def test_a_killed_download_is_not_taken_for_a_model_and_is_cleared_away(serve, cache):
    model = serve("good")
    process = multiprocessing.get_context("spawn").Process(
        target=download_until_killed, args=[model]
    )
    process.start()
    process.join()
    assert process.exitcode == -9
    assert kept(cache) != []
    assert model.installed() is None
    assert_installed(model.fetch(), cache)


def test_a_damaged_download_is_replaced(serve, cache):
    model = serve("good")
    (model.fetch() / PARTS[0]).write_bytes(b"")
    assert_installed(model.fetch(), cache)


def test_two_callers_share_one_download(serve, server, cache):
    with ThreadPoolExecutor() as pool:
        for folder in list(pool.map(lambda model: model.fetch(), [serve("good")] * 2)):
            assert_installed(folder, cache)
    assert server.requests == ["good"]


def test_a_cache_that_cannot_be_written_is_explained(serve, cache):
    model = serve("good")
    cache.touch()
    with pytest.raises(UserError, match=r"cannot be written.*--model"):
        model.fetch()


@pytest.mark.parametrize("place", ["home/.cache/vosk", "home/AppData/Local/vosk", "system", "set"])
def test_a_small_english_model_is_found_in_vosks_usual_folders(tmp_path, monkeypatch, place):
    monkeypatch.setenv("VOSK_MODEL_PATH", str(tmp_path / "set"))
    make_model(tmp_path / place / "vosk-model-small-de-0.15")
    assert VOSK.installed(None) is None
    other = make_model(tmp_path / place / "vosk-model-small-en-gb-0.15")
    assert VOSK.installed(None) == other
    usual = make_model(tmp_path / place / NAME)
    assert VOSK.installed(None) == usual


def test_the_option_beats_the_variable_which_beats_the_cache(tmp_path, cache, monkeypatch):
    make_model(cache / NAME)
    monkeypatch.setenv("VOICECALLER_MODEL", str(make_model(tmp_path / "named")))
    assert VOSK.installed(None) == tmp_path / "named"
    assert VOSK.installed(make_model(tmp_path / "flag")) == tmp_path / "flag"
    monkeypatch.setenv("VOICECALLER_MODEL", str(tmp_path / "gone"))
    with pytest.raises(UserError, match=r"does not exist.*VOICECALLER_MODEL"):
        VOSK.installed(None)


def test_the_folder_just_above_a_model_will_do(tmp_path):
    folder = make_model(tmp_path / "home/unzipped" / NAME)
    assert VOSK.installed(Path("~/unzipped")) == folder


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
def test_a_wrong_model_folder_is_refused(tmp_path, spoil, cause):
    spoil(make_model(tmp_path / "chosen"))
    with pytest.raises(UserError, match=cause) as refusal:
        VOSK.installed(tmp_path / "chosen")
    assert str(tmp_path / "chosen") in str(refusal.value)


def test_a_hub_models_files_arrive_together_or_not_at_all(serve, cache):
    def hub_model(*manners):
        return replace(
            MOONSHINE, files={f"onnx/{n}": serve(m).archive for n, m in enumerate(manners)}
        )

    with pytest.raises(UserError, match=r"Moonshine.*checksum.*--moonshine-model"):
        hub_model("good", "altered").fetch()
    assert kept(cache) == []
    model, progress = hub_model("good", "good"), []
    assert model.installed() is None
    assert model.fetch(progress.append) == model.installed()
    assert (model.installed() / "onnx/1").read_bytes() == ZIP
    assert progress == sorted(progress)
    assert 0.5 in progress
    assert progress[-1] == 1


def test_a_hub_models_folder_must_hold_its_files(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_MOONSHINE_MODEL", str(make_model(tmp_path / "vosk")))
    with pytest.raises(UserError, match=r"tokenizer.json is missing.*VOICECALLER_MOONSHINE_MODEL"):
        MOONSHINE.installed()
