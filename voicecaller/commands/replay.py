"""Run a game against a recording or a .txt script, on the file's clock."""

import argparse
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from voicecaller.audio import Samples
from voicecaller.audio.files import AudioWriter, read_blocks
from voicecaller.commands.game_options import add_game_options, evening, with_flags
from voicecaller.errors import UserError
from voicecaller.events import Event
from voicecaller.files.evenings import is_evening, played_path, read_log
from voicecaller.files.patterns import known_patterns
from voicecaller.files.scripts import read_script
from voicecaller.folders import home
from voicecaller.game.settings import Settings
from voicecaller.hearing.report import Considered
from voicecaller.hosting.listening import ready_recognisers
from voicecaller.hosting.loop import Loop, Watcher
from voicecaller.hosting.reporting import Reporter, explanation
from voicecaller.hosting.scripted import run_script
from voicecaller.hosting.sentence_model import understanding_on_demand
from voicecaller.hosting.simulated_output import RenderedOutput, TimedOutput
from voicecaller.models.catalogue import model_choices
from voicecaller.speech.clips import Clips
from voicecaller.speech.voice import Voice
from voicecaller.terminal.lines import JsonLines, PlainLines, print_json, print_timed

EXPLAIN_HELP = "show each sound that was considered, overheard words included, and its fate"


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
    state, table, _ = evening(args, with_flags(Settings(), args), known_patterns(home())[0])
    models = model_choices(args)
    with ExitStack() as stack:
        if args.file.suffix.lower() == ".txt":
            steps = read_script(args.file)
            keep = _keeper(args, stack)
            output = _voiced(args, stack, timed=True) if args.save_audio else TimedOutput()
            loop = Loop(state, table, output, [watcher])
            loop.understanding = understanding_on_demand(models)
            loop.begin()
            run_script(loop, steps, lambda: keep(output.played()))
            return

        # Hearing is slow to import, and a script needs none.
        from voicecaller.hosting.recorded import run_evening, run_recording
        from voicecaller.hosting.rehearing import Rehearing

        def explain(t: float, burst: Considered) -> None:
            if args.explain:
                show(explanation(t, burst))

        blocks = read_blocks(args.file)
        if is_evening(args.file):
            log = read_log(args.file)
            log.header.claim_word = args.claim_word or log.header.claim_word
            run_evening(args.file, log, blocks, models, watcher, explain, _keeper(args, stack))
            return

        recognisers = ready_recognisers(models)
        output = _voiced(args, stack, timed=False)
        loop = Loop(state, table, output, [watcher])
        loop.understanding = understanding_on_demand(models)
        rehearing = Rehearing(loop, recognisers, [(0, each.name) for each in recognisers], explain)
        keep = _keeper(args, stack)
        loop.begin()
        run_recording(rehearing, blocks, output, keep)


def _voiced(args: argparse.Namespace, stack: ExitStack, timed: bool) -> TimedOutput:
    clips = stack.enter_context(closing(Clips(Voice(args.voice))))
    return RenderedOutput(clips, timed, must_speak=bool(args.save_audio or args.voice))


def _keeper(args: argparse.Namespace, stack: ExitStack) -> Callable[[Samples], None]:
    if not args.save_audio:
        return lambda block: None
    for source in filter(Path.exists, (args.file, played_path(args.file))):
        if args.save_audio.exists() and args.save_audio.samefile(source):
            raise UserError(f"--save-audio would overwrite {source}. Give it another name.")
    return stack.enter_context(AudioWriter(args.save_audio)).write
