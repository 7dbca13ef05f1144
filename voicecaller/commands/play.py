"""Host a live evening with a microphone and a speaker. Typed lines work like spoken ones."""

import argparse
import os
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

from voicecaller import folders
from voicecaller.audio import tones
from voicecaller.audio.devices import Devices
from voicecaller.commands.game_options import (
    add_game_options,
    evening,
    remembered_flags,
    with_flags,
)
from voicecaller.errors import UserError
from voicecaller.files.evenings import Header
from voicecaller.files.patterns import known_patterns
from voicecaller.files.settings import SettingsFile
from voicecaller.game.events import BoardReady
from voicecaller.game.inputs import Table
from voicecaller.game.state import State
from voicecaller.hosting.device_news import DeviceNews
from voicecaller.hosting.live import Live
from voicecaller.hosting.live_listening import LiveListening
from voicecaller.hosting.loop import Loop, Watcher
from voicecaller.hosting.recorder import LoggedOutput, Recorder
from voicecaller.hosting.speaker_output import SpeakerOutput
from voicecaller.hosting.store import DiskStore
from voicecaller.models.catalogue import model_choices
from voicecaller.terminal.big import BigView
from voicecaller.terminal.keyboard import Keyboard
from voicecaller.terminal.lines import JsonLines, PlainLines
from voicecaller.terminal.output import output_that_never_waits

if TYPE_CHECKING:  # Its server is slow to import.
    from voicecaller.board.server import Board


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_options(parser)
    add = parser.add_argument
    add("--microphone", metavar="NAME", help="any part of its name")
    add("--speaker", metavar="NAME", help="any part of its name")
    add("--big", action="store_true", help="fill the terminal with a high-contrast view")
    add("--board", action="store_true", help="serve a large-print page to this computer")
    add("--share", action="store_true", help="serve it to the home network, behind a random key")
    add("--new-key", action="store_true", help="share it under a new key, which ends the old link")
    add("--port", type=int, metavar="N", help="the board's port")
    add("--record", type=Path, metavar="FILE", help="keep the evening's audio, as WAV or FLAC")
    add("--stay", action="store_true", help='after "quit", wait for "start"; for a service')


def run(args: argparse.Namespace) -> int:
    with output_that_never_waits():
        return _host(args)


def _host(args: argparse.Namespace) -> int:
    if args.big and args.json:
        raise UserError("--big and --json both need standard output. Choose one.")
    home = folders.home()
    settings_file = SettingsFile(home)
    first_run = not os.path.exists(settings_file.path)
    settings = with_flags(settings_file.load(), args)
    patterns, problems = known_patterns(home)
    state, table, unusable = evening(args, settings, patterns)
    notices: SimpleQueue[str] = SimpleQueue()

    with ExitStack() as stack:
        last = stack.enter_context(ExitStack())  # For what may be slow to close.
        store = stack.enter_context(closing(DiskStore(home)))
        if flags := remembered_flags(args, state):
            store.remember(flags)
        state = store.restored(state, table.programme)
        table = replace(table, stay=args.stay)
        for problem in (*settings_file.problems, *problems, *unusable, *store.problems):
            notices.put(problem)
        output = stack.enter_context(closing(SpeakerOutput(settings.voice, notices.put)))
        device_news = DeviceNews(home, notices.put)
        devices = Devices(
            settings.microphone, settings.speaker, last_microphone=device_news.last_microphone
        )
        output.devices = stack.enter_context(closing(devices))
        devices.play(tones.ready())

        board = _board(args, state, table, notices.put)
        watchers: list[Watcher] = [stack.enter_context(closing(board))] if board else []
        recorder = None
        if args.record:
            recorder = Recorder(args.record, Header.of(state, table), notices.put)
            stack.callback(recorder.close)
        view = stack.enter_context(closing(BigView())) if args.big else None
        watchers.append(view or (JsonLines() if args.json else PlainLines()))
        keyboard = stack.enter_context(closing(Keyboard(view.show_typing if view else None)))
        logged = LoggedOutput(output, recorder.note) if recorder else output
        loop = Loop(state, table, logged, watchers, store)
        if board:
            loop.report([BoardReady(board.url)])
        listening = last.enter_context(
            closing(LiveListening(model_choices(args), loop, notices.put))
        )
        buttons = board.pressed if board else None
        live = Live(
            loop,
            store,
            devices,
            device_news,
            output,
            listening,
            keyboard,
            notices,
            buttons,
            recorder,
            first_run,
            [each.show_hearing for each in (view, board) if each],
        )
        _stop_on_signals(live)
        live.run()
    if loop.state.in_round and not args.json:
        print("The round is saved." if store.all_saved else "The round could not be saved.")
    return 0


def _board(
    args: argparse.Namespace, state: State, table: Table, notify: Callable[[str], None]
) -> "Board | None":
    share = args.share or args.new_key
    if not (args.board or share or args.port is not None):
        return None
    try:
        from voicecaller.board.key import kept_key
        from voicecaller.board.server import Board

        key = kept_key(folders.home(), args.new_key, notify) if share else None
        return Board(state, table, args.port, key)
    except (ImportError, OSError) as error:
        notify(f"The board could not start: {error}. Play goes on without it.")
        return None


def _stop_on_signals(live: Live) -> None:
    """Between blocks, so that a save is never cut in two."""

    def stop(*_: object) -> None:
        live.interrupted = True

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, stop)
