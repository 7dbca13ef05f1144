"""The command line. Each command is a module of commands/, imported only when it is used."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from voicecaller.errors import UserError
from voicecaller.models.memory import share_one_heap
from voicecaller.terminal.output import OutputError, guarded_streams

COMMANDS = {
    "play": "host a live evening (the default)",
    "replay": "run a game against a recording or a script",
    "hear": "print what the listener accepts from a recording",
    "cut": "cut a stretch of a recorded evening into a case for check",
    "check": "check that recordings and scripts give the expected results",
    "cards": "write cards as PDF, CSV or JSON",
    "odds": "print the odds of a pattern or the race",
    "programme": "show how a programme is read",
    "history": "list past rounds, winners or people",
    "doctor": "check the model, voice, speaker and microphone",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """A screen reader would read the whole usage text before the cause."""
        raise UserError(f"{message}. For the options, run: {self.prog} --help")


def main(arguments: Sequence[str] | None = None) -> int:
    with guarded_streams():
        try:
            try:
                return _run(list(sys.argv[1:] if arguments is None else arguments))
            finally:
                sys.stdout.flush()
        except (UserError, OutputError) as error:
            if isinstance(error, OutputError) and error.reader_left:
                return 141
            print(f"voicecaller: {error}", file=sys.stderr)
            return 2
        except KeyboardInterrupt:
            return 130


def _run(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"], ["help"]):
        print("Usage: voicecaller [COMMAND] [OPTIONS]\n\nAn offline, hands-free bingo caller.\n")
        print("\n".join(f"  {name:11}{purpose}" for name, purpose in COMMANDS.items()))
        print("\nFor a command's options, run: voicecaller COMMAND --help")
        return 0
    if arguments == ["--version"]:
        print("voicecaller", importlib.import_module("importlib.metadata").version("voicecaller"))
        return 0
    if arguments[:1] == ["--json"] and arguments[1:2] and arguments[1] in COMMANDS:
        arguments[:2] = arguments[1::-1]
    name = arguments.pop(0) if arguments and not arguments[0].startswith("-") else "play"
    if name not in COMMANDS:
        raise UserError(f"There is no command {name!r}. Choose from: {', '.join(COMMANDS)}.")
    # The matrices are small, and spare threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    share_one_heap()
    command = importlib.import_module(f"voicecaller.commands.{name}")
    # An abbreviation would stop working once a later option shared its start.
    parser = _Parser(prog=f"voicecaller {name}", description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON only, one object a line")
    return int(command.run(parser.parse_args(arguments)))
