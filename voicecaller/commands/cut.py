"""Cut a stretch of a recording into a small case that `check` can run."""

import argparse
import json
import re
import shlex
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from voicecaller.audio import BLOCK, RATE
from voicecaller.audio.files import read_blocks
from voicecaller.checking.comparing import results
from voicecaller.checking.cutting import (
    Run,
    Stretch,
    run_evening,
    run_ordinary,
    seconds,
    write_case,
)
from voicecaller.checking.outcome import plain
from voicecaller.commands import replay
from voicecaller.commands.game_options import add_game_options
from voicecaller.errors import UserError
from voicecaller.files.cases import draft_case
from voicecaller.files.evenings import Log, is_evening, log_path, played_path, read_log
from voicecaller.files.scripts import is_script
from voicecaller.models.catalogue import model_choices

LONGEST_STRETCH = 600.0
LEAD_IN, LONGEST_LEAD_IN = 10.0, 120.0
ENDINGS = (".flac", ".wav", ".toml")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a file written by play --record, or any recording")
    add("--from", dest="start", type=_time, required=True, metavar="TIME", help="seconds, or M:SS")
    add("--to", dest="end", type=_time, required=True, metavar="TIME", help="seconds, or M:SS")
    add("--out", type=Path, required=True, metavar="NAME", help="the case's files begin with this")
    settle = f"earlier sound to keep, for the listener to settle on; default {LEAD_IN:g}"
    add("--lead-in", type=_time, default=LEAD_IN, metavar="SECONDS", help=settle)
    add_game_options(parser)  # A recorded evening brings its own game.
    parser.set_defaults(save_audio=None)


def run(args: argparse.Namespace) -> int:
    if is_script(args.file):
        raise UserError(f"{args.file} is a script, which check can run as it is. Cut a recording.")
    log = replay.evening_log(args) if is_evening(args.file) else None
    stretch = _stretch(args, log)
    files = case, *_, cases = _new_files(args.out)
    then = _replay_to_its_end(args, log, stretch)
    try:
        write_case(then, stretch, case)
        whole = Stretch(0, stretch.start - stretch.first, stretch.end - stretch.first)
        sound = read_blocks(case), replay.played_blocks(case)
        got = results(run_evening(read_log(case), *sound, whole, model_choices(args)).seen.events)
        cases.write_text(draft_case(case, got), encoding="utf-8")
    except BaseException as error:
        for file in files:
            file.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise UserError(f"Cannot write {error.filename or case}: {error.strerror}.") from None
        raise
    faithful, names = got == results(then.seen.events), then.seen.names
    if args.json:
        report = {"files": list(map(str, files)), "results": got, "faithful": faithful}
        print(json.dumps(report | {"names": names}))
        return 0
    print(f"Wrote {case}, with {seconds(whole.start):g} seconds from before the stretch.")
    if not faithful:
        print("It goes otherwise than the recording. Try an earlier --from or a longer --lead-in.")
    if names:
        listed = plain(", ".join(names))
        print(f"The case holds people's names: {listed}. Ask them before you share it.")
    print(
        f"State the right results in {cases}, then run: voicecaller check {shlex.quote(str(cases))}"
    )
    return 0


def _replay_to_its_end(args: argparse.Namespace, log: Log | None, stretch: Stretch) -> Run:
    blocks, models = read_blocks(args.file), model_choices(args)
    shape = "Replaying up to there: {percentage:.0f}%, {remaining} left"
    with ExitStack() as stack:
        progress = tqdm(blocks, total=stretch.end, bar_format=shape, delay=5, mininterval=5)
        heard = stack.enter_context(progress)
        if log:
            return run_evening(log, heard, replay.played_blocks(args.file), stretch, models)
        state, table = replay.opening(args)
        output = replay.voiced(args, stack, timed=False)
        return run_ordinary(state, table, heard, output, stretch, models)


def _time(text: str) -> float:
    if not re.fullmatch(r"([0-9]{1,4}:){0,2}[0-9]{1,6}([.,][0-9]+)?s?", text):
        raise argparse.ArgumentTypeError(f"give seconds, M:SS or H:MM:SS, not {text[:40]!r}")
    parts = text.removesuffix("s").replace(",", ".").split(":")
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts)))


def _stretch(args: argparse.Namespace, log: Log | None) -> Stretch:
    # A case can be cut again, but its game does not reach back into its lead-in.
    earliest = log.header.under_way.lead_in if log and log.header.under_way else 0.0
    start, end, lead_in = (
        round(t * RATE / BLOCK) for t in (max(args.start, earliest), args.end, args.lead_in)
    )
    if end <= start:
        raise UserError(
            f"--to must be later than {seconds(start):g} seconds, where the cut begins."
        )
    if args.lead_in > LONGEST_LEAD_IN:
        raise UserError(f"--lead-in takes up to {LONGEST_LEAD_IN:g} seconds.")
    if seconds(end - start) > LONGEST_STRETCH:
        raise UserError(f"A stretch may last up to {LONGEST_STRETCH / 60:g} minutes.")
    end = sum(1 for _ in islice(read_blocks(args.file), end))
    if end <= start:
        raise UserError(f"--from is past the end of {args.file}, at {seconds(end):g} seconds.")
    return Stretch(max(0, start - lead_in), start, end)


def _new_files(out: Path) -> list[Path]:
    """The microphone's file comes first, and the file of cases last."""
    if out.name in ("", ".."):
        raise UserError("--out needs a name, such as cases/missed-claim.")
    name = out.stem if out.suffix.lower() in ENDINGS else out.name
    case = out.with_name(name + (".wav" if out.suffix.lower() == ".wav" else ".flac"))
    files = [case, played_path(case), log_path(case), case.with_suffix(".toml")]
    try:
        case.parent.mkdir(parents=True, exist_ok=True)
        if taken := next(filter(Path.exists, files), None):
            raise UserError(f"{taken} exists already. Give --out a new name.")
    except OSError as error:
        raise UserError(f"Cannot write {case}: {error.strerror}.") from None
    return files
