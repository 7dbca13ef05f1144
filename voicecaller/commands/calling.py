"""Read a command's options from Python or a file of cases, with the command's own parser."""

import argparse
import os
from collections.abc import Iterable, Mapping, Sequence
from types import ModuleType
from typing import NoReturn

from voicecaller.errors import UserError

REPEATABLE = ("cards",)  # Every other list is one value, with commas between.


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: ModuleType) -> None:
        name = command.__name__.rpartition(".")[2]
        super().__init__(f"voicecaller {name}", add_help=False, allow_abbrev=False)
        command.add_arguments(self)
        self.add_argument("--json", action="store_true")

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. For the options, run: {self.prog} --help")


def with_words(
    command: ModuleType, path: str | os.PathLike[str], words: Sequence[str]
) -> argparse.Namespace:
    arguments = [os.path.join(os.curdir, path), *words]  # The name may begin with a hyphen.
    if any("\0" in argument for argument in arguments):
        raise UserError("A file name or an option holds a null character.")
    return _Parser(command).parse_args(arguments)


def with_keywords(
    command: ModuleType, path: str | os.PathLike[str], options: Mapping[str, object]
) -> argparse.Namespace:
    defaults = vars(with_words(command, path, []))
    words = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        if name not in defaults:
            known = ", ".join(sorted(set(defaults) - {"file", "json"}))
            raise UserError(f"There is no option {name!r}. Choose from: {known}.")
        if value is None or value is defaults[name] is False:
            continue
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        elif name in REPEATABLE and isinstance(value, list | tuple):
            words += [f"--{flag}={_as_typed(each)}" for each in value]
        else:
            words.append(f"--{flag}={_as_typed(value)}")
    return with_words(command, path, words)


def _as_typed(value: object) -> str:
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, Iterable) and not isinstance(value, str):
        return ",".join(map(_as_typed, value))
    return str(value)
