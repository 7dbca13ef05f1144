"""Run a game against a recording or a .txt script, on the file's clock."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from voicecaller.audio import Samples
from voicecaller.audio.files import AudioWriter, read_blocks
from voicecaller.commands.game_options import add_game_options, evening, with_flags
from voicecaller.errors import UserError
from voicecaller.events import Event
from voicecaller.files.evenings import Log, is_evening, played_path, read_log
from voicecaller.files.patterns import known_patterns
from voicecaller.files.scripts import is_script, read_script
from voicecaller.folders import home
from voicecaller.game.inputs import Table
from voicecaller.game.settings import Settings
from voicecaller.game.state import State
from voicecaller.hearing.report import Considered
from voicecaller.hosting.ignored_lines import why_ignored
from voicecaller.hosting.loop import Loop, Watcher
from voicecaller.hosting.reporting import Reporter, explanation
from voicecaller.hosting.scripted import run_script
from voicecaller.hosting.sentence_model import understanding_on_demand
from voicecaller.hosting.simulated_output import RenderedOutput, TimedOutput
from voicecaller.models.catalogue import model_choices
from voicecaller.speech.clips import Clips
from voicecaller.speech.voice import Voice
from voicecaller.terminal.lines import JsonLines, PlainLines, print_json, print_timed

EXPLAIN_HELP = "show what became of each sound and ignored line, and why; prints overheard words"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a recording, or a .txt script")
    add_game_options(parser)
    add("--save-audio", type=Path, metavar="OUT.wav", help="write what the table would have heard")
    add("--explain", action="store_true", help=EXPLAIN_HELP)


def run(args: argparse.Namespace) -> int:
    if args.json:
        _replay(args, JsonLines(), print_json)
    else:
        _replay(args, PlainLines(), print_timed)
    return 0


def events(args: argparse.Namespace) -> list[Event]:
    found: list[Event] = []
    _replay(args, Reporter(found.append), found.append)
    return found


def _replay(args: argparse.Namespace, watcher: Watcher, show: Callable[[Event], None]) -> None:
    state, table = opening(args)
    models = model_choices(args)

    def explain(t: float, burst: Considered) -> None:
        if args.explain:
            show(explanation(t, burst))

    def explain_typing(loop: Loop) -> None:
        if args.explain:
            loop.explain_ignored = lambda line, then: show(why_ignored(loop, line, then))

    with ExitStack() as stack:
        if is_script(args.file):
            steps = read_script(args.file)
            keep = _keeper(args, stack)
            output = voiced(args, stack, timed=True) if args.save_audio else TimedOutput()
            loop = Loop(state, table, output, [watcher])
            loop.understanding = understanding_on_demand(models)
            explain_typing(loop)
            loop.begin()
            run_script(loop, steps, lambda: keep(output.played()))
            return

        # Hearing is slow to import, and a script needs none.
        from voicecaller.hosting.recorded import EveningReplay, Replay

        blocks = read_blocks(args.file)
        replay: Replay
        if is_evening(args.file):
            log = evening_log(args)
            replay = EveningReplay(log, played_blocks(args.file), models, watcher, explain)
            keep = _keeper(args, stack)
            replay.keep = lambda heard, played: keep(heard)  # It has the caller's voice already.
            explain_typing(replay.loop)
            replay.run(blocks)
            if log.header.under_way:  # A whole evening ends where it ended at the table.
                replay.answer_the_last_words()
            return

        output = voiced(args, stack, timed=False)
        replay = Replay.listening(Loop(state, table, output, [watcher]), output, models, explain)
        keep = _keeper(args, stack)
        replay.keep = lambda heard, played: keep(heard + played)
        replay.loop.begin()
        replay.run(blocks)
        replay.answer_the_last_words()


def opening(args: argparse.Namespace) -> tuple[State, Table]:
    """The game that the options describe. Cards that are left out are named on standard error."""
    described = evening(args, with_flags(Settings(), args), known_patterns(home())[0])
    for notice in described.notices:
        print(notice, file=sys.stderr)
    return described.state, described.table


def evening_log(args: argparse.Namespace) -> Log:
    log = read_log(args.file)
    log.header.claim_word = args.claim_word or log.header.claim_word
    return log


def played_blocks(evening: Path) -> Iterator[Samples]:
    return read_blocks(played_path(evening))


def voiced(args: argparse.Namespace, stack: ExitStack, timed: bool) -> TimedOutput:
    clips = stack.enter_context(closing(Clips(Voice(args.voice))))
    return RenderedOutput(clips, timed, must_speak=bool(args.save_audio or args.voice))


def _keeper(args: argparse.Namespace, stack: ExitStack) -> Callable[[Samples], None]:
    if not args.save_audio:
        return lambda block: None
    for source in filter(Path.exists, (args.file, played_path(args.file))):
        if args.save_audio.exists() and args.save_audio.samefile(source):
            raise UserError(f"--save-audio would overwrite {source}. Give it another name.")
    return stack.enter_context(AudioWriter(args.save_audio)).write
