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
from contextlib import contextmanager, suppress
from dataclasses import replace
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
import trustme

from voicecaller.errors import UserError
from voicecaller.models import download, transfer, vosk_model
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
PATCH = transfer.PIECE_BYTES  # What a patchy connection carries before it drops.
BODIES = {
    "good": ZIP,
    "altered": ZIP[:-1] + b"!",
    "login-page": b"<html>Sign in to this network</html>",
    "labelled-page": b"Welcome to our Wi-Fi",
    "oversized": ZIP * 2,
}


class Handler(BaseHTTPRequestHandler):
    """The server's script, and after that the path, says how to behave."""

    def do_GET(self):
        server = self.server
        manner = server.script.pop(0) if server.script else unquote(self.path.rpartition("/")[2])
        server.requests.append(manner)
        server.paths.append(self.path)
        start = int(self.headers.get("Range", "bytes=0-").strip("bytes=-"))
        server.starts.append(start)
        if manner == "absent":
            return self.send_error(404)
        if manner == "hang-up":
            return None
        status, _, wait = manner.partition(" ")
        if status.isdigit():
            return self.answer(int(status), {"Retry-After": wait} if wait else {})
        if manner in ("redirected", "circle"):
            return self.answer(302, {"Location": "/circle" if manner == "circle" else "/good"})
        body = BODIES.get(manner, ZIP)
        headers = {"Content-Type": "text/html"} if manner == "labelled-page" else {}
        resumes = start and manner in ("good", "patchy")
        if resumes:
            body = body[start:]
            headers["Content-Range"] = f"bytes {start}-{len(ZIP) - 1}/{len(ZIP)}"
        if manner != "unsized":
            headers["Content-Length"] = len(body)
        self.answer(206 if resumes else 200, headers)
        with suppress(ConnectionError):
            if manner == "patchy":
                return self.wfile.write(body[:PATCH])
            self.wfile.write(body if manner in BODIES else body[: len(body) // 2])
            if manner == "slow":
                server.ended.wait(0.2)
                self.wfile.write(body[len(body) // 2 :])
            while manner in ("stalled", "trickling") and not server.ended.wait(0.02):
                self.wfile.write(b"x" * 500 if manner == "trickling" else b"")
        return None

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """A machine with no model."""
    monkeypatch.setattr(vosk_model, "SYSTEM_MODELS", tmp_path / "system")
    monkeypatch.delenv("VOICECALLER_MODEL", raising=False)
    monkeypatch.delenv("VOICECALLER_MOONSHINE_MODEL", raising=False)
    monkeypatch.delenv("VOSK_MODEL_PATH", raising=False)
    for variable in ("HF_ENDPOINT", *transfer.BUNDLE_VARIABLES):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("VOICECALLER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The whole seconds waited between tries, on a clock that skips them."""
    waits, skipped = [], []

    def sleep(seconds):
        skipped.append(seconds)
        waits.extend([round(seconds)] if seconds else [])

    clock = SimpleNamespace(sleep=sleep, monotonic=lambda: 1 + sum(skipped))
    monkeypatch.setattr(download, "time", clock)
    return waits


@contextmanager
def serving(context=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.script, server.requests, server.paths, server.starts = [], [], [], []
        server.ended = threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.ended.set()
        server.shutdown()


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture
def secure(serve, tmp_path):
    """The model on an HTTPS server, and the file of the authority that vouches for it."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with serving(context) as server:
        mirror = serve("absent").archive
        urls = (*mirror.urls, f"https://127.0.0.1:{server.server_port}/good")
        yield replace(VOSK, archive=replace(mirror, urls=urls)), tmp_path / "authority.pem"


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
        (["login-page"], "sign-in page"),
        (["labelled-page"], "sign-in page"),
        (["511"], "sign-in page"),
        (["circle"], "sign-in page"),
        (["absent", "login-page"], "sign-in page"),
        (["503"], "busy.*503"),
        (["429 3600"], "busy.*429"),
        (["oversized"], "checksum"),
        (["offline", "altered"], "checksum"),
        (["offline", "offline"], "cannot be reached"),
        (["absent"], "404"),
        (["hang-up"], "connection broke"),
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
    monkeypatch.setattr(transfer, limit, 0.3)
    with pytest.raises(UserError, match="took too long"):
        model.fetch()
    assert kept(cache) == [f"unfinished-{NAME}"]
    assert model.installed() is None


def test_a_slow_publisher_gives_way_and_is_tried_again_last(serve, server, cache, monkeypatch):
    monkeypatch.setattr(transfer, "SLOW_AFTER_S", 0.0)
    monkeypatch.setattr(transfer, "SLOW_RATE", 10 * len(ZIP))
    assert_installed(serve("slow", "good").fetch(), cache)
    shutil.rmtree(cache)
    assert_installed(serve("slow", "absent").fetch(), cache)
    assert server.requests == ["slow", "good", "slow", "absent", "slow"]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (["429 7"], [7]),
        (["503", "503", "502"], [1, 2]),
        (["503 soon", "503 -4"], [1]),
        (["hang-up", "429 120"], [120]),
    ],
)
def test_a_busy_server_is_waited_for(serve, server, cache, waits, script, expected):
    server.script += script
    assert_installed(serve("good").fetch(), cache)
    assert waits == expected


def test_retry_after_may_be_a_date(serve, server, cache, waits):
    server.script += [f"503 {formatdate(time.time() + 200, usegmt=True)}"]
    assert_installed(serve("good").fetch(), cache)
    assert 100 < sum(waits) <= 200


def test_the_mirror_is_tried_while_the_publisher_is_busy(serve, server, cache, waits):
    server.script += ["429 60"]
    assert_installed(serve("good", "absent").fetch(), cache)
    assert (server.requests, waits) == (["429 60", "absent", "good"], [60])


def test_tries_are_limited_and_none_is_wasted_when_offline(serve, server, waits):
    with pytest.raises(UserError, match="cannot be reached"):
        serve("offline").fetch()
    assert waits == []
    with pytest.raises(UserError, match="connection broke"):
        serve("cut").fetch()
    assert waits == [1, 2, 4, 8, 16]


def test_a_connection_may_drop_any_number_of_times_while_it_gains(serve, server, cache):
    progress = []
    assert_installed(serve("patchy").fetch(progress.append), cache)
    assert server.starts == list(range(0, len(ZIP), PATCH))
    assert len(server.starts) > download.RETRIES + 1
    assert progress == sorted(progress)


def test_a_drop_is_noticed_though_no_length_was_given(serve, server, cache):
    server.script += ["unsized"]
    assert_installed(serve("good").fetch(), cache)
    assert server.starts == [0, len(ZIP) // 2]


def test_a_network_that_goes_away_in_mid_download_is_waited_for(serve, server, waits):
    def go_away(_):
        server.shutdown()
        server.socket.close()

    with pytest.raises(UserError, match="cannot be reached"):
        serve("patchy").fetch(go_away)
    assert waits == [1, 2, 4, 8, 16]


def test_the_next_start_resumes_even_after_a_sign_in_page(serve, server, cache):
    server.script += ["patchy", "login-page"]
    with pytest.raises(UserError, match="sign-in page"):
        serve("good").fetch()
    assert_installed(serve("good").fetch(), cache)
    assert server.starts == [0, PATCH, PATCH]


@pytest.mark.parametrize(
    ("size", "script"), [(100, []), (100, ["416"]), (len(ZIP), []), (len(ZIP) + 1, [])]
)
def test_a_spoiled_partial_file_is_fetched_afresh(serve, server, cache, size, script):
    (cache / f"unfinished-{NAME}").mkdir(parents=True)
    (cache / f"unfinished-{NAME}/model.zip").write_bytes(bytes(size))
    server.script += script
    assert_installed(serve("good").fetch(), cache)
    assert server.starts[-1] == 0


def test_hf_endpoint_takes_the_hubs_place(serve, server, monkeypatch):
    assert all(file.urls[0].startswith(download.HUB) for file in MOONSHINE.files.values())
    # The hub itself is on loopback too, so that a failure here reaches no other host.
    archive = serve("hub/owner/good").archive
    monkeypatch.setattr(download, "HUB", f"http://127.0.0.1:{server.server_port}/hub")
    model = replace(VOSK, archive=archive)
    monkeypatch.setenv("HF_ENDPOINT", "no scheme")
    with pytest.raises(UserError, match=r"HF_ENDPOINT.*not a web address"):
        model.fetch()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/mirror/")
    model.fetch()
    assert server.paths == ["/mirror/owner/good"]


def test_an_untrusted_certificate_is_named_whatever_the_mirror_says(secure):
    with pytest.raises(UserError, match=r"certificate is not trusted.*sign in"):
        secure[0].fetch()


def test_a_sign_in_page_that_answers_without_tls_is_named(serve):
    archive = serve("login-page").archive
    urls = (archive.urls[0].replace("http:", "https:"),)
    with pytest.raises(UserError, match="sign-in page"):
        replace(VOSK, archive=replace(archive, urls=urls)).fetch()


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_the_systems_certificates_and_the_users_are_trusted(secure, cache, monkeypatch, variable):
    model, authority = secure
    monkeypatch.setenv(variable, str(authority))  # The first says where OpenSSL's store is.
    assert_installed(model.fetch(), cache)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "cannot be read"), (b"old", "no certificates"), ("another", "out of date")],
)
def test_a_stale_bundle_is_named(secure, tmp_path, monkeypatch, content, cause):
    bundle = tmp_path / "bundle.pem"
    if content:
        bundle.write_bytes(trustme.CA().cert_pem.bytes() if content == "another" else content)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(bundle))
    with pytest.raises(UserError, match=f"REQUESTS_CA_BUNDLE.*{cause}"):
        secure[0].fetch()


def test_a_terminal_gets_a_progress_bar(monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    with download.progress_bar("nothing") as progress:
        progress(0)
    assert capsys.readouterr().err == ""
    with download.progress_bar("the models") as progress:
        time.sleep(0.25)
        progress(1)
    assert "Downloading the models: 100%" in capsys.readouterr().err


def test_ctrl_c_leaves_no_model_and_loses_nothing(serve, server, cache):
    def interrupt(_):
        raise KeyboardInterrupt

    model = serve("good")
    with pytest.raises(KeyboardInterrupt):
        model.fetch(interrupt)
    assert model.installed() is None
    assert_installed(model.fetch(), cache)
    assert server.starts == [0, transfer.PIECE_BYTES]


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


def test_a_hub_models_files_arrive_together_or_not_at_all(serve, server):
    def hub_model(*manners):
        return replace(
            MOONSHINE, files={f"onnx/{n}": serve(m).archive for n, m in enumerate(manners)}
        )

    with pytest.raises(UserError, match=r"Moonshine.*checksum.*--moonshine-model"):
        hub_model("good", "altered").fetch()
    model, progress = hub_model("good", "good"), []
    assert model.installed() is None
    assert model.fetch(progress.append) == model.installed()
    assert (model.installed() / "onnx/1").read_bytes() == ZIP
    assert progress == sorted(progress)
    assert 0.5 < progress[0] < progress[-1] == 1
    assert server.requests == ["good", "altered", "good"]


def test_a_hub_models_folder_must_hold_its_files(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_MOONSHINE_MODEL", str(make_model(tmp_path / "vosk")))
    with pytest.raises(UserError, match=r"tokenizer.json is missing.*VOICECALLER_MOONSHINE_MODEL"):
        MOONSHINE.installed()
