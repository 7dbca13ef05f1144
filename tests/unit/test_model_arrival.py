"""Models that come late, never, or hang. They are stand-ins that the test lets through."""

import sys
import threading
import time
from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest

from testkit.table import Game
from voicecaller.errors import UserError
from voicecaller.hosting import listening, live_listening
from voicecaller.hosting.listening import ready_recognisers
from voicecaller.hosting.live_listening import LiveListening
from voicecaller.models import arrival
from voicecaller.models.download import DownloadError
from voicecaller.models.hub_model import HubModel


@dataclass(frozen=True, eq=False, kw_only=True)
class StandIn(HubModel):
    download: SimpleNamespace = field(default_factory=SimpleNamespace)

    size = 1

    def _download(self, scratch, progress):
        self.download.progress = progress
        self.download.ended.wait()
        if self.download.refused:
            raise DownloadError("the server answered with error 403")
        return fill(scratch / "whole")

    def end_download(self, refused=False):
        self.download.refused = refused
        self.download.ended.set()


def fill(folder):
    folder.mkdir()
    (folder / "weights").write_text("x")
    return folder


class Listener:
    talking = False

    def __init__(self, recognisers, expectation, understanding):
        self.recognisers = list(recognisers)
        self.add = self.recognisers.append

    def knows(self, word):
        return True

    def expect(self, expectation):
        pass


@pytest.fixture
def models(tmp_path, monkeypatch):
    """Two recognisers, neither of them downloaded."""
    monkeypatch.setenv("VOICECALLER_CACHE", str(tmp_path))
    models = [
        StandIn(
            name=name, title=f"{name} model", option=name, cache_name=name, files={"weights": 0}
        )
        for name in ("first", "second")
    ]
    for model in models:
        model.download.ended = threading.Event()
        monkeypatch.setitem(listening.LOADERS, model, lambda path: SimpleNamespace(name=path.name))
    monkeypatch.setattr(listening, "MODELS", models)
    monkeypatch.setattr(listening, "RECOGNISERS", models)
    monkeypatch.setitem(
        sys.modules, "voicecaller.hearing.listener", SimpleNamespace(Listener=Listener)
    )
    yield models
    for model in models:
        model.end_download(refused=True)


def names(recognisers):
    return [each.name for each in recognisers]


class Table:
    def __init__(self, choices=None):
        self.loop, self.notices, self.joined = Game().loop, [], []
        self.listening = LiveListening(choices or {}, self.loop, self.notices.append)

    def until(self, done):
        deadline = time.monotonic() + 30
        while not done():
            assert time.monotonic() < deadline, self.notices
            self.joined += self.listening.update()
            time.sleep(0.002)

    def wait(self, seconds):
        for _ in range(seconds):
            self.loop.blocks += 50
            self.joined += self.listening.update()


def test_play_starts_with_whichever_comes_first_and_the_other_joins(models):
    table = Table()
    table.wait(1)
    assert table.listening.downloading
    models[1].end_download()
    table.until(lambda: table.listening.listener)
    assert (table.joined, table.listening.downloading) == (["second"], False)
    models[0].end_download()
    table.until(lambda: len(table.joined) == 2)
    assert names(table.listening.listener.recognisers) == ["second", "first"]
    assert len(table.notices) == 1
    assert "must download" in table.notices[0]


def test_progress_is_spoken_now_and_then_and_only_while_play_must_wait(models):
    table = Table()
    table.until(lambda: all(hasattr(model.download, "progress") for model in models))
    for second in range(1, 120):
        models[0].download.progress(second / 120)
        table.wait(1)
    assert table.notices[1:] == [f"{n} per cent downloaded." for n in (10, 50, 85)]
    models[0].end_download()
    table.until(lambda: table.listening.listener)
    models[1].download.progress(0.95)
    table.wait(2 * round(live_listening.PROGRESS_EVERY_S))
    assert len(table.notices) == 4


def test_a_download_that_is_held_up_is_not_silent(models):
    table = Table()
    table.until(lambda: hasattr(models[0].download, "progress"))
    models[0].download.progress(0.3)
    table.wait(70)
    assert table.notices[1] == "30 per cent downloaded."
    assert "still trying" in table.notices[2]


def test_one_model_is_said_once_with_the_remedy(models):
    fill(models[1].cached)
    models[0].end_download(refused=True)
    table = Table()
    table.until(lambda: table.notices and table.listening.listener)
    table.wait(100)
    (notice,) = table.notices
    assert all(words in notice for words in ("only one", "403", "--first"))


def test_with_no_model_each_cause_is_given(models):
    for model in models:
        model.end_download(refused=True)
    table = Table()
    table.until(lambda: any("cannot hear" in notice for notice in table.notices))
    assert table.listening.hopeless
    with pytest.raises(UserError, match=r"403.*--first.*403.*--second"):
        ready_recognisers({})


def test_a_replay_waits_for_both_and_says_nothing(models, capsys):
    fill(models[0].cached)
    threading.Timer(0.1, models[1].end_download).start()
    assert names(ready_recognisers({})) == ["first", "second"]
    assert capsys.readouterr() == ("", "")


def test_a_silent_host_is_waited_for_briefly_and_less_the_next_time(models, monkeypatch, capsys):
    fill(models[0].cached)
    monkeypatch.setattr(arrival, "PATIENCE_S", 0.05)
    assert names(ready_recognisers({})) == ["first"]
    output, complaint = capsys.readouterr()
    assert (output, complaint.count("only one speech model")) == ("", 1)
    monkeypatch.setattr(arrival, "PATIENCE_S", 3600)
    monkeypatch.setattr(arrival, "PATIENCE_AFTER_A_MISS_S", 0.05)
    assert names(ready_recognisers({})) == ["first"]


def test_a_model_that_is_turned_off_is_neither_fetched_nor_missed(models, capsys):
    fill(models[0].cached)
    assert names(ready_recognisers({models[1]: "none"})) == ["first"]
    assert not hasattr(models[1].download, "progress")
    assert capsys.readouterr() == ("", "")


def test_a_model_whose_package_is_missing_is_not_fetched(models, capsys):
    fill(models[0].cached)
    object.__setattr__(models[1], "packages", ("no_such_runtime",))
    assert names(ready_recognisers({})) == ["first"]
    assert not hasattr(models[1].download, "progress")
    assert "needs no_such_runtime" in capsys.readouterr().err


@pytest.mark.parametrize("error", ["ImportError", "OSError", "AttributeError"])
def test_a_package_that_does_not_load_is_not_blamed_on_the_chosen_folder(
    models, tmp_path, monkeypatch, capsys, error
):
    (tmp_path / "unfit_runtime.py").write_text(f"raise {error}('DLL load failed')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    object.__setattr__(models[1], "packages", ("unfit_runtime",))
    choices = {model: fill(model.cached) for model in models}
    assert names(ready_recognisers(choices)) == ["first"]
    table = Table(choices)
    table.until(lambda: table.notices and table.listening.listener)
    for told in capsys.readouterr().err, table.notices[0]:
        assert "unfit_runtime, which is installed but does not load: DLL load failed" in told


def test_a_model_that_hangs_in_loading_is_given_up(models, monkeypatch):
    for model in models:
        fill(model.cached)
    monkeypatch.setattr(arrival, "TURN_S", 0.05)
    monkeypatch.setitem(listening.LOADERS, models[0], lambda _: models[0].download.ended.wait())
    table = Table()
    table.wait(round(live_listening.FIRST_CHOICE_WAIT_S))
    table.until(lambda: table.joined == ["second"])
    monkeypatch.setattr(arrival, "LOAD_LIMIT_S", 0.0)
    table.until(lambda: table.notices)
    assert "first model did not finish loading" in table.notices[0]


def test_a_damaged_model_ends_the_start_only_if_the_user_chose_it(models, monkeypatch, capsys):
    def damaged(folder):
        raise UserError("It is damaged.")

    for model in models:
        fill(model.cached)
    monkeypatch.setitem(listening.LOADERS, models[0], damaged)
    assert names(ready_recognisers({})) == ["second"]
    assert "damaged" in capsys.readouterr().err
    table = Table({models[0]: models[0].cached})
    table.until(lambda: table.listening.refusal)
    assert table.notices == ["I cannot start. It is damaged."]
