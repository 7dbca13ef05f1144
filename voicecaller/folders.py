"""Where the caller finds its data and keeps its files."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent
# A wheel carries the grammars inside the package; a checkout keeps them beside it.
GRAMMARS = PACKAGE / "grammars" if (PACKAGE / "grammars").is_dir() else PACKAGE.parent / "grammars"


def home() -> Path:
    """Settings, saved rounds and the user's own patterns."""
    moved = os.environ.get("VOICECALLER_HOME")
    return Path(moved).expanduser() if moved else platformdirs.user_data_path("voicecaller", False)


def cache() -> Path:
    """Downloaded models, which can always be fetched again."""
    moved = os.environ.get("VOICECALLER_CACHE")
    return Path(moved).expanduser() if moved else platformdirs.user_cache_path("voicecaller", False)
