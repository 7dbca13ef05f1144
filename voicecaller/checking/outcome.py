"""How a case went, as plain lines, JSON and JUnit XML."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from voicecaller.checking.comparing import Difference


@dataclass(frozen=True)
class Outcome:
    file: Path
    case: str
    seconds: float
    differences: Sequence[Difference] = ()
    error: str | None = None  # Why it could not be run.

    @property
    def passed(self) -> bool:
        return not (self.differences or self.error)

    def lines(self) -> list[str]:
        return [
            f"  {difference.key} {side} {json.dumps(value, ensure_ascii=False)}"
            for difference in self.differences
            for side, value in (("expected:", difference.expected), ("got:     ", difference.got))
        ]

    def as_json(self) -> str:
        return json.dumps({**asdict(self), "file": str(self.file), "passed": self.passed})


def junit_xml(outcomes: Sequence[Outcome]) -> str:
    root = ElementTree.Element("testsuites", _counts(outcomes))
    for file, group in groupby(outcomes, lambda outcome: outcome.file):
        members = list(group)
        suite = ElementTree.SubElement(root, "testsuite", _counts(members), name=plain(str(file)))
        for outcome in members:
            names = {"name": plain(outcome.case), "classname": plain(file.stem)}
            case = ElementTree.SubElement(suite, "testcase", names, time=f"{outcome.seconds:.2f}")
            if outcome.error:
                ElementTree.SubElement(case, "error", message=plain(outcome.error))
            elif outcome.differences:
                keys = ", ".join(difference.key for difference in outcome.differences)
                failure = ElementTree.SubElement(case, "failure", message=f"Unexpected {keys}")
                failure.text = "\n".join(map(plain, outcome.lines()))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def plain(text: str) -> str:
    """Control characters would steer a terminal, and XML forbids them."""
    return "".join(filter(str.isprintable, text))


def _counts(outcomes: Sequence[Outcome]) -> dict[str, str]:
    return {
        "tests": str(len(outcomes)),
        "failures": str(sum(bool(outcome.differences) for outcome in outcomes)),
        "errors": str(sum(bool(outcome.error) for outcome in outcomes)),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.2f}",
    }
