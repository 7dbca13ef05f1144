"""The words of english.toml, which ships with the package."""

import tomllib
from importlib.resources import files

ENGLISH = tomllib.loads(files(__package__).joinpath("english.toml").read_text("utf-8"))
