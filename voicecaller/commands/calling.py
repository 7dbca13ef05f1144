"""Read a command's options from Python or a file of cases, with the command's own parser."""

import argparse
import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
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
    if not _is_path(path):
        raise UserError(f"path must be a string or a Path, not {type(path).__name__}.")
    defaults = vars(with_words(command, path, []))
    actions = {action.dest: action for action in _Parser(command)._actions}
    words = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        if name not in defaults:
            known = ", ".join(sorted(set(defaults) - {"file", "json"}))
            raise UserError(f"There is no option {name!r}. Choose from: {known}.")
        if value is None or value is defaults[name] is False:
            continue
        if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
            value = list(value)
        _check_kind(name, value, actions[name])
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        elif name in REPEATABLE and isinstance(value, list):
            words += [f"--{flag}={_as_typed(each)}" for each in value]
        else:
            words.append(f"--{flag}={_as_typed(value)}")
    return with_words(command, path, words)


def _check_kind(name: str, value: object, action: argparse.Action) -> None:
    flag, given = f"--{name.replace('_', '-')}", type(value).__name__
    if action.nargs == 0:
        if not isinstance(value, bool):
            raise UserError(f"{name} ({flag}) must be True or False, not {given}.")
        return
    for each in value if isinstance(value, list) else [value]:
        if isinstance(each, bool) or not (isinstance(each, Real) or _is_path(each)):
            given = f"a list that holds {type(each).__name__}" if each is not value else given
            raise UserError(f"{name} ({flag}) takes text, a number or a Path, not {given}.")


def _is_path(value: object) -> bool:
    return isinstance(os.fspath(value) if isinstance(value, os.PathLike) else value, str)


def _as_typed(value: object) -> str:
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, list):
        return ",".join(map(_as_typed, value))
    return str(value)
