"""Keep a live evening on disk, and find it again."""

import errno
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from voicecaller.errors import UserError
from voicecaller.files import rounds
from voicecaller.files.cards import load_cards
from voicecaller.files.kept_cards import Kept, load_kept, save_kept
from voicecaller.files.programme_place import note_skip, progress
from voicecaller.files.round_cards import read_deck, write_deck
from voicecaller.files.rounds import DamagedError, SavedRound
from voicecaller.files.settings import SettingsFile
from voicecaller.files.text import set_aside
from voicecaller.game.cards.deck import Deck
from voicecaller.game.events import Changed, Event, Started
from voicecaller.game.round import Result
from voicecaller.game.state import RESULTS_REMEMBERED, State
from voicecaller.rules.programme import Programme, Won

MOST_ROUNDS_READ = 100  # At start-up, in search of the latest winners.
EVENING = timedelta(hours=6)  # A round saved since then belongs to this evening.


class DiskStore:
    """Holds a lock until it is closed, so that a second caller cannot write here too."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._lock = FileLock(home / "caller.lock", timeout=1)
        self._path: Path | None = None
        self._latest: SavedRound | None = None
        self._unwritten: dict[Path, SavedRound] = {}
        self._unwritten_settings: dict[str, object] | None = None
        self._failing = False
        self._deck: tuple[Deck, str | None] = Deck(), None  # The last one written, and its name.
        self._kept, self._kept_unwritten = Kept(), False
        self._game = ""
        self._programme: Programme = ()
        self._place, self._won, self._place_unwritten = 0, Won(), False
        self._past: tuple[Result, ...] = ()
        self._tonight: tuple[Result, ...] = ()
        self.problems: list[str] = []
        try:
            self._take_lock()
        except Timeout:
            raise UserError(
                "Another voicecaller is already running with these saved games. "
                "Quit that one, or set VOICECALLER_HOME to another folder."
            ) from None
        except OSError:
            pass  # The first save fails too, and that is announced.
        self._read_latest()

    @property
    def unfinished(self) -> SavedRound | None:
        latest = self._latest
        return latest if latest and latest.round.status == "unfinished" else None

    def restored(self, state: State, programme: Programme = ()) -> State:
        """The opening state, with all that earlier runs left for it."""
        now, latest = rounds.clock(), self._latest
        if programme:
            self._programme = programme
            self._place, self._won = progress(self._home, programme, now)
        deck = state.deck
        try:
            kept = load_kept(self._home)
            deck = deck.keeping(kept.cards, kept.aside)
        except UserError as error:
            self.problems.append(str(error))
        self._kept, self._game = _kept(deck), state.settings.game
        # An abandoned round is not offered, but can be resumed for the rest of its evening.
        if latest and latest.round.status == "abandoned" and now - latest.saved < EVENING:
            saved: SavedRound | None = latest
        else:
            saved = self.unfinished
        if saved:
            self._read_cards(saved)
        away = latest.round.away if latest and now - latest.saved < EVENING else ()
        return state.model_copy(
            update={
                "deck": deck,
                "place": self._place,
                "won": self._won,
                "away": tuple(name for name in away if name not in state.settings.players),
                "past": self._past,
                "tonight": self._tonight,
                "best_score": latest and latest.best_score,
                "round": saved and saved.round,
                "saved_age": (now - saved.saved).total_seconds() if saved else 0.0,
            }
        )

    def _read_cards(self, saved: SavedRound) -> None:
        try:
            if saved.deck:
                saved.round.deck = read_deck(self._home, saved.deck)
                self._deck = saved.round.deck, saved.deck
            elif saved.cards:
                saved.round.deck = Deck(given=tuple(load_cards(saved.cards, saved.round.game_name)))
        except UserError as error:
            self.problems.append(str(error))

    def remember(self, changes: dict[str, object]) -> None:
        """Settings to write with the next save. With none, the file is only created."""
        self._unwritten_settings = (self._unwritten_settings or {}) | changes

    def save(self, state: State, events: Sequence[Event]) -> str | None:
        for event in events:
            if isinstance(event, Changed):
                self.remember({event.setting: event.value})
        self._note_round(state, any(isinstance(event, Started) for event in events))
        if state.settings.game != self._game:
            self._game = state.settings.game
            self.remember({"game": self._game})
        if _kept(state.deck) != self._kept:
            self._kept, self._kept_unwritten = _kept(state.deck), True
        if state.place != self._place:
            self._place, self._won, self._place_unwritten = state.place, state.won, True
        others = self._kept_unwritten or self._place_unwritten
        if not (self._unwritten or others) and self._unwritten_settings is None:
            return None
        was_failing = self._failing
        try:
            self._write()
        except OSError as error:
            self._failing = True
            return None if was_failing else _explain(error)
        except UserError as error:
            self._kept_unwritten = False
            return f"{error} Changes to the cards will last only for this evening."
        self._failing = False
        return "The game is being saved again." if was_failing else None

    @property
    def all_saved(self) -> bool:
        return not self._unwritten

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release()

    def _take_lock(self) -> None:
        if not self._lock.is_locked:
            self._home.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()

    def _note_round(self, state: State, started: bool) -> None:
        latest, now = self._latest, rounds.clock()
        if not state.round or (latest and not started and latest.round == state.round):
            return
        if started or not (latest and self._path):
            if self._path and (skipped := self.unfinished):
                given_up = skipped.round.given_up()
                self._unwritten[self._path] = skipped.model_copy(update={"round": given_up})
            self._path = self._next_path()
        self._latest = self._unwritten[self._path] = SavedRound.model_construct(
            started=latest.started if latest and not started else now,
            saved=now,
            cards=latest.cards if latest and not started else None,
            deck=latest.deck if latest and not started else None,
            best_score=state.best_score,
            round=state.round,
        )

    def _next_path(self) -> Path:
        path = rounds.next_round_file(self._home)
        while path in self._unwritten:
            path = path.with_stem(f"{int(path.stem) + 1:06}")
        return path

    def _write(self) -> None:
        self._lock.timeout = 0
        self._take_lock()  # Timeout is an OSError.
        for path, saved in list(self._unwritten.items()):
            if saved.round.deck or saved.deck:
                saved.deck, saved.cards = self._deck_name(saved.round.deck), None
            rounds.write_round(path, saved)
            del self._unwritten[path]
        if self._unwritten_settings is not None:
            SettingsFile(self._home).save(self._unwritten_settings)
            self._unwritten_settings = None
        if self._place_unwritten:
            note_skip(self._home, self._programme, self._place, self._won, rounds.clock())
            self._place_unwritten = False
        if self._kept_unwritten:
            save_kept(self._home, self._kept)
            self._kept_unwritten = False

    def _deck_name(self, deck: Deck) -> str | None:
        if deck is not self._deck[0]:
            self._deck = deck, write_deck(self._home, deck)
        return self._deck[1]

    def _read_latest(self) -> None:
        newest_first = rounds.round_files(self._home)[::-1][:MOST_ROUNDS_READ]
        for path, saved in rounds.read_rounds(newest_first):
            if isinstance(saved, UserError):
                self.problems.append(_set_aside(path, saved))
                continue
            if not self._latest:
                self._path, self._latest = path, saved
            if rounds.clock() - saved.saved < EVENING:
                self._tonight = saved.round.results + self._tonight
                continue
            self._past = (saved.round.results + self._past)[-RESULTS_REMEMBERED:]
            if self._tonight or len(self._past) == RESULTS_REMEMBERED:
                break


def _kept(deck: Deck) -> Kept:
    return Kept(deck.kept, deck.aside & {card.label for card in deck.kept})


def _set_aside(path: Path, error: UserError) -> str:
    with suppress(OSError):
        if isinstance(error, DamagedError):
            return f"A saved round was damaged. I have set it aside, as {set_aside(path).name}."
    return str(error)


def _explain(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The disk is full, so the game cannot be saved. Play goes on. Free some space."
    cause = error.strerror or "another caller is using its folder"
    return f"The game cannot be saved: {cause}. Play goes on. Later, run voicecaller doctor."
