"""List the saved rounds, oldest first, the unfinished one included."""

import argparse
import json
import sys

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.files.rounds import SavedRound, read_rounds, round_files
from voicecaller.game.round import Result
from voicecaller.rules.games import RACE
from voicecaller.speech.wording import joined


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> int:
    paths = round_files(folders.home())
    if not paths and not args.json:
        print("No rounds have been played yet.")
    for path, saved in read_rounds(paths):
        if isinstance(saved, UserError):
            print(f"voicecaller: {saved}", file=sys.stderr)
        elif args.json:
            print(json.dumps(_as_dict(int(path.stem), saved)), flush=True)
        else:
            print(_as_text(int(path.stem), saved))
    return 0


def _as_dict(number: int, saved: SavedRound) -> dict[str, object]:
    round_ = saved.round
    return {
        "round": number,
        "started": saved.started.isoformat(),
        "game": round_.game_name,
        "pattern": round_.pattern.name,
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
    name = "the race" if game is RACE else f"{game.name}-ball, {round_.pattern.title}"
    lines = [f"Round {number}, {saved.started:%d %B %Y at %H:%M}: {name}, {round_.status}."]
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
