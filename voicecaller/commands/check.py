"""Run files of cases, and check that each recording or script gives the expected results."""

import argparse
import importlib
import os
import sys
import time
from pathlib import Path

from voicecaller.checking.comparing import Difference, differences
from voicecaller.checking.outcome import Outcome, junit_xml, plain
from voicecaller.commands.calling import with_words
from voicecaller.errors import UserError
from voicecaller.files.cases import Case, read_cases
from voicecaller.files.evenings import is_evening
from voicecaller.models.catalogue import MODELS, add_model_options

MAY_NAME_FILES = ("cards", "pattern", "programme", "theme", *(model.option for model in MODELS))
WRITE_FILES = ("save_audio", "plot")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE.toml", help="a file of cases")
    add("--case", action="append", metavar="NAME", help="run only this case; may be repeated")
    add("--junit", type=Path, metavar="OUT.xml", help="also write the results as JUnit XML")
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    cases = _chosen_cases(args)
    if args.junit:
        if args.junit.suffix.lower() != ".xml":
            raise UserError(f"Cannot write {args.junit}: the name must end in .xml.")
        _write(args.junit, "")  # A bad place fails at once, and no old result is left there.
    outcomes = []
    for number, (path, name, case) in enumerate(cases, 1):
        if not args.json:
            print(f"{number} of {len(cases)}, {plain(name)}: ", end="", flush=True)
        outcomes.append(_outcome(path, name, case, args))
        _print(outcomes[-1], args.json)
    if args.junit:
        _write(args.junit, junit_xml(outcomes))
    failed = [plain(outcome.case) for outcome in outcomes if not outcome.passed]
    if not args.json:
        ending = f" Failed: {', '.join(failed)}." if failed else ""
        print(f"{len(cases) - len(failed)} of {len(cases)} passed.{ending}")
    return 1 if failed else 0


def _chosen_cases(args: argparse.Namespace) -> list[tuple[Path, str, Case]]:
    cases = [(path, *named) for path in args.files for named in read_cases(path).items()]
    names = [name for _, name, _ in cases]
    if unknown := [name for name in args.case or () if name not in names]:
        known = plain(", ".join(names))
        raise UserError(f"There is no case {unknown[0]!r}. Choose from: {known}.")
    return [each for each in cases if not args.case or each[1] in args.case]


def _outcome(path: Path, name: str, case: Case, args: argparse.Namespace) -> Outcome:
    began = time.monotonic()
    try:
        found, error = _differences(path.parent, name, case, args), None
    except UserError as refusal:
        found, error = [], str(refusal)
    return Outcome(path, name, round(time.monotonic() - began, 2), found, error)


def _differences(folder: Path, name: str, case: Case, args: argparse.Namespace) -> list[Difference]:
    command = importlib.import_module(f"voicecaller.commands.{case.command}")
    recording = case.recording(name, folder)
    options = with_words(command, recording, case.words)
    if any(getattr(options, option, None) for option in WRITE_FILES):
        raise UserError("A case writes no files, so it cannot take --save-audio or --plot.")
    for option, value in vars(options).items():
        if value is None:  # The models that `check` was given serve every case.
            setattr(options, option, getattr(args, option, None))
        elif option != "file":
            setattr(options, option, _beside(folder, option, value))
    timed = case.command == "replay" and options.pace != "manual" and not options.cage
    return differences(case, command.events(options), timed and not is_evening(recording))


def _beside(folder: Path, option: str, value: object) -> object:
    """The files that a case's options name are looked for beside the file of cases."""

    def found(name: str | Path) -> str:
        return str(folder / name if name and os.path.exists(folder / name) else name)

    if isinstance(value, list):
        return [_beside(folder, option, each) for each in value]
    if isinstance(value, Path):
        return Path(found(value))
    if isinstance(value, str) and option in MAY_NAME_FILES:
        return ",".join(map(found, [value] if found(value) != value else value.split(",")))
    return value


def _print(outcome: Outcome, as_json: bool) -> None:
    if as_json:
        print(outcome.as_json(), flush=True)
    else:
        verdict = "passed" if outcome.passed else "could not be run" if outcome.error else "FAILED"
        print(verdict, *map(plain, outcome.lines()), sep="\n", flush=True)
    if outcome.error:
        print(plain(f"voicecaller: {outcome.case}: {outcome.error}"), file=sys.stderr)


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
