"""Imports point inwards. Those inside functions, and those for types alone, count too."""

import ast
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import voicecaller

ROOT = Path(voicecaller.__file__).parent
# From the inside out. A package may import only those of the layers before its own.
LAYERS = (
    ("printable", "folders", "events"),
    ("errors",),
    ("rules", "audio", "models"),
    ("phrases",),
    ("game", "hearing"),
    ("files", "speech"),
    ("photo",),
    ("hosting",),
    ("terminal", "board", "checking"),
    ("commands",),
    ("cli", "__init__"),
    ("__main__",),
)
DEPTH = {package: depth for depth, layer in enumerate(LAYERS) for package in layer}
# All that the game may know. None of these libraries reaches a device, a file or a clock.
FOR_THE_GAME = {
    *("voicecaller.game", "voicecaller.phrases", "voicecaller.rules"),
    *("abc", "bisect", "collections", "contextlib", "copy", "dataclasses", "difflib", "enum"),
    *("fractions", "functools", "itertools", "math", "operator", "pydantic", "re", "typing"),
}


@cache
def imports():
    """Each module, with the modules that it imports."""
    files = {
        ".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path
        for path in sorted(ROOT.rglob("*.py"))
    }

    def module(name):
        """Of a name in the project, the module that holds it."""
        holders = (
            name,
            f"{name}.__init__",
            parent := name.rpartition(".")[0],
            f"{parent}.__init__",
        )
        return next((each for each in holders if each in files), name)

    def names(path):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)

    return {name: set(map(module, names(path))) for name, path in files.items()}


def package(module):
    return module.split(".")[1]


def test_every_package_has_a_layer():
    assert set(map(package, imports())) == set(DEPTH)


def test_packages_import_only_those_further_in():
    outwards = [
        f"{module} imports {other}"
        for module, others in imports().items()
        for other in others & imports().keys()
        if package(other) != package(module) and DEPTH[package(other)] >= DEPTH[package(module)]
    ]
    assert not outwards


def circle_in(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return " imports ".join(reversed(error.args[1]))
    return None


def test_no_modules_import_each_other_in_a_circle():
    assert circle_in({"a": {"b"}, "b": {"c"}, "c": {"a"}}) == "a imports b imports c imports a"
    assert circle_in(imports()) is None


def test_the_game_knows_only_rules_and_phrases_and_does_no_input_or_output():
    beyond = [
        f"{module} imports {other}"
        for module, others in imports().items()
        for other in others
        if package(module) == "game"
        and not any(f"{other}.".startswith(f"{known}.") for known in FOR_THE_GAME)
    ]
    assert not beyond
