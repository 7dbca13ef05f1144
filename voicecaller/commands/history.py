"""List the saved rounds, oldest first, the unfinished one included, or their winners or people."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.files.rounds import SavedRound, read_rounds, round_files
from voicecaller.files.text import notice, write_output
from voicecaller.files.winners import (
    Person,
    last_evening,
    people_csv,
    people_of,
    places_won,
    winners_csv,
)
from voicecaller.game.round import LateMiscall, Result, Round
from voicecaller.printable import printable
from voicecaller.speech.wording import joined

STANDARD_OUTPUT = "-"
DECISIONS = {
    True: "The host let it stand.",
    False: "The host took it away.",
    None: "The host gave no decision, so it stands.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--csv",
        nargs="?",
        const=STANDARD_OUTPUT,
        metavar="FILE",
        help="write the last evening's winners, or --people, as a table; by default it is printed",
    )
    parser.add_argument("--all", action="store_true", help="with --csv: every evening's winners")
    parser.add_argument("--people", action="store_true", help="each player's attendance and wins")


def run(args: argparse.Namespace) -> int:
    paths = round_files(folders.home())
    if args.people:
        _show_people(people_of(saved for _, saved in _readable(paths)), args)
    elif args.csv is not None:
        rounds = [saved for _, saved in _readable(paths)]
        rounds = rounds if args.all else last_evening(rounds)
        count = sum(len(places_won(saved)) for saved in rounds)
        _write_table(winners_csv(rounds), count, _counted(count, "result"), args)
    elif not paths and not args.json:
        print("No rounds have been played yet.")
    else:
        for number, saved in _readable(paths):
            if args.json:
                print(json.dumps(_as_dict(number, saved)), flush=True)
            else:
                print(printable(_as_text(number, saved)))
    return 0


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _show_people(people: list[Person], args: argparse.Namespace) -> None:
    if args.csv is not None:
        _write_table(people_csv(people), len(people), _counted(len(people), "player"), args)
        return
    if not people and not args.json:
        print("No named player has played yet. Give the names by voice, or with --players.")
    for person in people:
        counts = {"evening": person.evenings, "game": person.games, "win": person.wins}
        figures = ", ".join(_counted(count, noun) for noun, count in counts.items())
        text = f"{person.name}: {figures}. Last played on {person.last_played}."
        print(json.dumps(asdict(person)) if args.json else text, flush=True)


def _readable(paths: list[Path]) -> Iterator[tuple[int, SavedRound]]:
    for path, saved in read_rounds(paths):
        if isinstance(saved, UserError):
            notice(str(saved))
        else:
            yield int(path.stem), saved


def _write_table(table: bytes, count: int, contents: str, args: argparse.Namespace) -> None:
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
    report = {"file": str(path), "count": count}
    print(json.dumps(report) if args.json else f"Wrote {contents} to {path}.", flush=True)


def _theme(round_: Round) -> dict[str, object]:
    if not (theme := round_.game.theme):
        return {}
    return {"theme": theme.name, "items": list(map(round_.game.ball_name, round_.called))}


def _one_prize(round_: Round) -> str | None:
    """None where the stages had different prizes, or a jackpot: see each stage's own."""
    prizes = {round_.prize_of(stage) for stage in range(len(round_.prizes) or 1)}
    prize = prizes.pop()
    return None if prizes or prize.within is not None else prize.text


def _as_dict(number: int, saved: SavedRound) -> dict[str, object]:
    round_ = saved.round
    return {
        "round": number,
        "started": saved.started.isoformat(),
        "game": round_.game_name,
        "pattern": round_.pattern.name,
        "prize": _one_prize(round_),
        "cage": round_.cage,
        "status": round_.status,
        "balls": round_.called,
        **_theme(round_),
        "corrections": [correction.model_dump() for correction in round_.corrections],
        "winners": [name for result in round_.results for name in result.winners],
        "stages": [
            {
                "pattern": result.pattern,
                "place": result.rank,
                "calls": result.calls,
                "prize": result.prize,
                "jackpot": result.jackpot,
                "winners": result.winners,
                "wins": [win.model_dump() for win in result.wins],
            }
            for result in round_.results
        ],
        "late_miscalls": [
            {
                "wrong": miscall.wrong,
                "ball": miscall.ball,
                "pattern": round_.results[miscall.result].pattern,
                "winners": _rested_on(round_, miscall).winners,
                "stands": miscall.stands,
            }
            for miscall in round_.late_miscalls
        ],
        "players": round_.present,
        "score": round_.score,
        "best_score": saved.best_score,
    }


def _as_text(number: int, saved: SavedRound) -> str:
    round_, game = saved.round, saved.round.game
    name = f"{game.title}, {round_.pattern.title}" if game.has_cards else game.title
    lines = [f"Round {number}, {saved.started:%d %B %Y at %H:%M}: {name}, {round_.status}."]
    lines += map(_result_line, round_.results)
    if round_.wins:
        lines.append(f"{_result_line(round_.open_result)} It was checked, but not closed.")
    elif not round_.places and (prize := round_.prize_of(round_.stage).text):
        lines.append(f"Not won: {prize}.")
    lines += (_miscall_line(round_, miscall) for miscall in round_.late_miscalls)
    if round_.score is not None:
        lines.append(f"Score: {round_.score}. Best score: {saved.best_score}.")
    for fix in round_.corrections:
        outcome = f"was corrected to {game.ball_name(fix.ball)}" if fix.ball else "was removed"
        lines.append(f"{game.ball_name(fix.wrong)} {outcome}.")
    called = ", ".join(map(game.square_text, round_.called))
    lines.append(f"{'Items' if game.themed else 'Balls'}: {called or 'none'}.")
    return "\n".join(lines) + "\n"


def _result_line(result: Result) -> str:
    names = [
        f"{name} (by the host's ruling)" if win.ruling else name
        for name, win in zip(result.winners, result.wins, strict=True)
    ]
    place = f", in place {result.rank}," if result.rank > 1 else ""
    line = f"Won {result.title}{place} after {result.calls} balls: {joined(names) or 'nobody'}."
    if result.wins and result.jackpot:
        return f"{line} Jackpot: {result.prize}." if result.prize else f"{line} It was a jackpot."
    return f"{line} Prize: {result.prize}." if result.wins and result.prize else line


def _rested_on(round_: Round, miscall: LateMiscall) -> Result:
    """The result with only those wins that rested on the wrong ball."""
    return round_.results[miscall.result].model_copy(update={"wins": miscall.wins})


def _miscall_line(round_: Round, miscall: LateMiscall) -> str:
    result = _rested_on(round_, miscall)
    return (
        f"After closing, {round_.game.ball_name(miscall.wrong)} was found to be a miscall. "
        f"The win of {joined(result.winners)}, for {result.title}, rested on it. "
        f"{DECISIONS[miscall.stands]}"
    )
