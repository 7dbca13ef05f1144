"""Find themes: those shipped, those in the user's folder, and any list or folder by its path."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator

from voicecaller import folders
from voicecaller.errors import UserError
from voicecaller.files import theme_lists
from voicecaller.files.tables import TableError
from voicecaller.files.text import notice
from voicecaller.files.theme_lists import TOO_MANY, Placed, read_list
from voicecaller.files.theme_media import CLIPS, PICTURES, check_media
from voicecaller.phrases.items import item_key
from voicecaller.phrases.names import sayable
from voicecaller.printable import one_line
from voicecaller.rules.layouts import Layout, themed_layout
from voicecaller.rules.themes import (
    FEWEST_ITEMS,
    LONGEST_CLUE,
    LONGEST_NAME,
    MOST_ITEMS,
    SIDES,
    Item,
    Theme,
    usual_side,
)

MOST_PROBLEMS_SHOWN = 5
_SIZE = re.compile(r"(?i)(.+?)[ ,]+\(?(\d) ?(?:x|\u00d7|by) ?\2\)?")
_NOT_THE_USERS = ("thumbs.db", "desktop.ini")
_UNNAMED = re.compile(r"(?i)(img|dsc[fn]?|pxl|image|photo|screenshot|track)[\d\s.-]*\d.{0,20}")

# In a stored file it must come before whatever names its game, which is unknown until then.
StoredTheme = Annotated[Theme, AfterValidator(lambda theme: themed_layout(theme).theme)]


def load_theme(choice: str, side: int | None = None) -> Layout:
    """What `--theme` asks for."""
    if found := find_theme(choice, Path(), side):
        return found
    names = ", ".join(sorted(map(_name_of, _listed(folders.home()).values())))
    raise UserError(f"There is no theme, file or folder called {choice[:200]!r}. Themes: {names}.")


def find_theme(name: str, folder: Path, side: int | None = None) -> Layout | None:
    """A list or folder in this folder, or else a known theme. "4x4" may follow either."""
    if not (name := name.strip()):
        return None
    known = _listed(folders.home()).get(_key(name))
    path = folder / os.path.expanduser(name)
    # A folder that merely shares a known theme's name does not hide it.
    if os.path.isfile(path) or (os.path.isdir(path) and not (known and name.isalpha())):
        return read_theme(path, side)
    if known:
        return read_theme(known, side)
    sized = _SIZE.fullmatch(name)
    return find_theme(sized[1], folder, side or int(sized[2])) if sized else None


def known_themes(home: Path) -> tuple[list[Layout], list[str]]:
    """Those that may be chosen by voice, and what is wrong with any that was left out."""
    themes, problems = [], []
    for path in _listed(home).values():
        try:
            themes.append(read_theme(path, with_checks=False))
        except UserError as error:
            problems.append(str(error))
    return themes, problems


def _listed(home: Path) -> dict[str, Path]:
    """The user's own replace shipped ones of the same name."""
    paths = (path for top in (folders.PACKAGE, home) for path in sorted(top.glob("themes/[!.~]*")))
    return {
        _key(_name_of(path)): path
        for path in paths
        if path.suffix.lower() in theme_lists.SUFFIXES or path.is_dir()
    }


def _key(name: str) -> str:
    return item_key(re.sub(r"(?i)\b(bingo|theme)\b", "", name.replace("_", " ")))


def _name_of(path: Path) -> str:
    words = re.sub(r"[_-]", " ", path.name if path.is_dir() else path.stem)
    return one_line(re.sub(r"(?i)\b(bingo|theme)\b", "", words))[:LONGEST_NAME] or "themed"


def read_theme(path: Path, side: int | None = None, with_checks: bool = True) -> Layout:
    """`with_checks` opens every picture and clip, which takes a moment."""
    path = path.resolve()
    try:
        if path.suffix.lower() in (*PICTURES, *CLIPS) and path.is_file():
            raise TableError("Give the folder that holds all the pictures or clips.")
        if path.suffix.lower() in (".doc", ".docx", ".odt", ".rtf", ".pdf", ".pages", ".numbers"):
            raise TableError("Save the list as plain text, CSV or Excel, and give that file.")
        placed = _in_folder(path) if path.is_dir() else read_list(path)
        _check_count(len(placed), side)
        if problems := _problems(placed, with_checks):
            raise TableError("\n".join(problems))
    except TableError as error:
        raise UserError(f"The theme {path} cannot be used. {error}") from None
    items = tuple(item for _, item in placed)
    return themed_layout(Theme(_name_of(path), items, side or usual_side(len(items))))


def _check_count(count: int, side: int | None) -> None:
    if count > MOST_ITEMS:
        raise TableError(TOO_MANY)
    if side is not None and side not in SIDES:
        raise TableError(f"Cards are 3x3, 4x4 or 5x5, not {side}x{side}.")
    if count < (needed := side**2 if side else FEWEST_ITEMS):
        size = side or SIDES[0]
        raise TableError(
            f"It has too few items: {count}. A {size}x{size} card needs at least {needed}."
        )


def _problems(placed: list[Placed], with_checks: bool) -> list[str]:
    problems, seen = [], dict[str, Placed]()
    for place, item in placed:
        first_place, first = seen.setdefault(item_key(item.name), (place, item))
        if len(item.name) > LONGEST_NAME:
            problems.append(
                f"The item at {place} is longer than {LONGEST_NAME} characters. "
                "If it has a clue, put a colon between them."
            )
        elif len(item.clue) > LONGEST_CLUE:
            problems.append(f"The clue at {place} is longer than {LONGEST_CLUE} characters.")
        elif not sayable(item.name):
            problems.append(f"The item at {place} has no letter or digit to call it by.")
        elif re.search("[\ud800-\udfff]", item.picture + item.clip):
            problems.append(f"The path of {item.name!r} is in an old encoding. Rename it.")
        elif first is not item:
            problems.append(
                f"{item.name!r} ({place}) is a duplicate of {first.name!r} ({first_place})."
            )
        elif with_checks:
            try:
                check_media(item)
            except UserError as error:
                problems.append(str(error))
        if len(problems) == MOST_PROBLEMS_SHOWN:
            return [*problems, "The rest was not checked."]
    return problems


def _in_folder(folder: Path) -> list[Placed]:
    """Files are named for their items. A picture and a clip of one name are one item."""
    try:
        paths = sorted(folder.iterdir(), key=_in_counting_order)
    except OSError as error:
        raise TableError(f"It cannot be read: {error.strerror}.") from None
    paths = [
        each for each in paths if each.name[0] != "." and each.name.lower() not in _NOT_THE_USERS
    ]
    media = [each for each in paths if each.suffix.lower() in (*PICTURES, *CLIPS)]
    if len(media) > 2 * MOST_ITEMS:
        raise TableError(TOO_MANY)
    if not media:
        raise TableError("The folder holds no pictures or sound clips.")
    items: dict[str, Placed] = {}
    for path, name in zip(media, _item_names(media), strict=True):
        kind = "clip" if path.suffix.lower() in CLIPS else "picture"
        place, item = items.get(key := item_key(name), (path.name, Item(name)))
        if getattr(item, kind):
            raise TableError(f"{path.name} is a duplicate of {place}. Remove or rename one.")
        items[key] = place, replace(item, **{kind: str(path)})
    others = [each for each in paths if each not in media]
    for path in [each for each in others if each.stem.lower() == "clues"]:
        others.remove(path)
        for line, clued in read_list(path):
            if (key := item_key(clued.name)) not in items:
                raise TableError(f"No file is named for {clued.name!r:.70}, {line} of {path.name}.")
            items[key] = items[key][0], replace(items[key][1], clue=clued.clue)
    if others:
        names = ", ".join(each.name for each in others[:MOST_PROBLEMS_SHOWN])
        notice(f"In {folder.name}, what is neither a picture nor a clip is left out: {names}.")
    return list(items.values())


def _in_counting_order(path: Path) -> str:
    """The same on every system, since a printed set depends on it."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), one_line(path.name).casefold())


def _item_names(paths: list[Path]) -> list[str]:
    names = [one_line(path.stem.replace("_", " ")) for path in paths]
    bare = [re.sub(r"^\d{1,3}(?:\s*[-.)]\s*|\s+)(?=\S)", "", name) for name in names]
    # Most have track numbers, so this is not "101 Dalmatians".
    if 2 * sum(map(str.__ne__, names, bare)) > len(names):
        names = bare
    for path, name in zip(paths, names, strict=True):
        if _UNNAMED.fullmatch(name):
            raise TableError(
                f"Name each file for its item, such as Kettle{path.suffix}: {path.name} is not."
            )
    return [
        name.replace("-", " ") if name.islower() and " " not in name else name for name in names
    ]
