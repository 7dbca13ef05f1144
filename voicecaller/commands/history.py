"""List the saved rounds, oldest first, the unfinished one included, or write the winners."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.files.rounds import SavedRound, read_rounds, round_files
from voicecaller.files.text import notice, write_output
from voicecaller.files.winners import last_evening, winners_csv
from voicecaller.game.round import Result
from voicecaller.printable import printable
from voicecaller.speech.wording import joined

STANDARD_OUTPUT = "-"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--csv",
        nargs="?",
        const=STANDARD_OUTPUT,
        metavar="FILE",
        help="write the last evening's winners as a table, by default to standard output",
    )
    parser.add_argument("--all", action="store_true", help="with --csv: every evening's winners")


def run(args: argparse.Namespace) -> int:
    paths = round_files(folders.home())
    if args.csv is not None:
        rounds = [saved for _, saved in _readable(paths)]
        _write_winners(rounds if args.all else last_evening(rounds), args)
        return 0
    if not paths and not args.json:
        print("No rounds have been played yet.")
    for number, saved in _readable(paths):
        if args.json:
            print(json.dumps(_as_dict(number, saved)), flush=True)
        else:
            print(printable(_as_text(number, saved)))
    return 0


def _readable(paths: list[Path]) -> Iterator[tuple[int, SavedRound]]:
    for path, saved in read_rounds(paths):
        if isinstance(saved, UserError):
            notice(str(saved))
        else:
            yield int(path.stem), saved


def _write_winners(rounds: list[SavedRound], args: argparse.Namespace) -> None:
    table = winners_csv(rounds)
    if args.csv == STANDARD_OUTPUT:
        if args.json:
            raise UserError("With --json, --csv needs the name of a file.")
        sys.stdout.buffer.write(table)
        sys.stdout.flush()
        return
    path = Path(os.path.expanduser(args.csv))
    if path.suffix.lower() != ".csv":
        raise UserError(f"The name of the file {path} must end in .csv.")
    write_output(path, table)
    count = sum(bool(result.wins) for saved in rounds for result in saved.round.results)
    report = {"file": str(path), "count": count}
    said = f"Wrote {count} result{'s' * (count != 1)} to {path}."
    print(json.dumps(report) if args.json else said, flush=True)


def _as_dict(number: int, saved: SavedRound) -> dict[str, object]:
    round_ = saved.round
    return {
        "round": number,
        "started": saved.started.isoformat(),
        "game": round_.game_name,
        "pattern": round_.pattern.name,
        "prize": round_.prize,
        "cage": round_.cage,
        "status": round_.status,
        "balls": round_.called,
        "corrections": [correction.model_dump() for correction in round_.corrections],
        "winners": [name for result in round_.results for name in result.winners],
        "stages": [
            {
                "pattern": result.pattern,
                "calls": result.calls,
                "winners": result.winners,
                "wins": [win.model_dump() for win in result.wins],
            }
            for result in round_.results
        ],
        "score": round_.score,
        "best_score": saved.best_score,
    }


def _as_text(number: int, saved: SavedRound) -> str:
    round_, game = saved.round, saved.round.game
    name = f"{game.title}, {round_.pattern.title}" if game.has_cards else game.title
    lines = [f"Round {number}, {saved.started:%d %B %Y at %H:%M}: {name}, {round_.status}."]
    if round_.prize:
        lines.append(f"Prize: {round_.prize}.")
    lines += map(_result_line, round_.results)
    if round_.score is not None:
        lines.append(f"Score: {round_.score}. Best score: {saved.best_score}.")
    for fix in round_.corrections:
        outcome = f"was corrected to {game.ball_name(fix.ball)}" if fix.ball else "was removed"
        lines.append(f"{game.ball_name(fix.wrong)} {outcome}.")
    lines.append(f"Balls: {', '.join(map(str, round_.called)) or 'none'}.")
    return "\n".join(lines) + "\n"


def _result_line(result: Result) -> str:
    names = [
        f"{name} (by the host's ruling)" if win.ruling else name
        for name, win in zip(result.winners, result.wins, strict=True)
    ]
    return f"Won {result.title} after {result.calls} balls: {joined(names)}."
