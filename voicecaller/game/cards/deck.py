"""A collection of known cards. It may hold ten thousand, so it is indexed once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import count

from pydantic import BaseModel, ConfigDict

from voicecaller.rules.cards import Card


class Deck(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    given: tuple[Card, ...] = ()  # From --cards.
    kept: tuple[Card, ...] = ()  # Enrolled by voice, on this evening or an earlier one.
    aside: frozenset[str] = frozenset()  # Labels of those that sit this evening out.

    def __bool__(self) -> bool:
        return bool(self.given or self.kept)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return self.given + self.kept

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(card.label for card in self.cards)

    @cached_property
    def holders(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(card.player for card in self.cards if card.player))

    @cached_property
    def hosts(self) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.hosts)

    def card(self, label: str | None) -> Card | None:
        return self._by_label.get(label.casefold()) if label else None

    def held_by(self, player: str) -> tuple[Card, ...]:
        """A card that is labelled with a name is that player's too."""
        return tuple(self._by_holder.get(player.casefold(), ()))

    @cached_property
    def ordinals(self) -> dict[str, int]:
        """By label: which of her cards it is, where someone has several for one game."""
        hands: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for card in self.cards:
            if card.player or card.hosts:
                hands[card.game, (card.player or "").casefold()].append(card.label)
        several = (hand for hand in hands.values() if len(hand) > 1)
        return {label: nth for hand in several for nth, label in enumerate(hand, 1)}

    def without(self, away: tuple[str, ...]) -> "Deck":
        """Without the cards of these people."""
        if not away:
            return self
        if away not in self._by_absence:
            out = frozenset(card.label for name in away for card in self.held_by(name))
            given, kept = (
                tuple(card for card in cards if card.label not in out)
                for cards in (self.given, self.kept)
            )
            self._by_absence[away] = Deck(given=given, kept=kept)
        return self._by_absence[away]

    def hosted_by(self, name: str, old_name: str = "") -> "Deck":
        """The host's cards go by her name, and those under her name are the host's."""
        hers = {*self.held_by(name), *(c for c in self.hosts if c.player in (None, old_name))}
        given, kept = (
            tuple(
                replace(card, player=name, hosts=True) if card in hers else card for card in cards
            )
            for cards in (self.given, self.kept)
        )
        return Deck(given=given, kept=kept, aside=self.aside)

    def including(self, card: Card) -> "Deck":
        """With this card in place of the one that has its numbers, or else added."""
        twin = next((each for each in self.cards if each.squares == card.squares), None)
        return (
            self.changing(twin, replace(card, label=twin.label)) if twin else self.keeping([card])
        )

    def in_play(self, game: str) -> "Deck":
        if game not in self._by_game:
            given, kept = (
                tuple(card for card in cards if card.game == game and card.label not in self.aside)
                for cards in (self.given, self.kept)
            )
            self._by_game[game] = Deck(given=given, kept=kept)
        return self._by_game[game]

    def keeping(self, cards: Iterable[Card], aside: Iterable[str] = ()) -> "Deck":
        """With these kept cards too. One whose label is taken gets the lowest free number."""
        cards, aside, kept = tuple(cards), set(aside), list(self.kept)
        taken = {label.casefold() for label in self.labels}
        spoken_for = taken | {card.label for card in cards}
        free = (str(number) for number in count(1) if str(number) not in spoken_for)
        put_aside = set(self.aside)
        for card in cards:
            clash = not card.label or card.label.casefold() in taken
            kept.append(replace(card, label=next(free)) if clash else card)
            if card.label in aside:
                put_aside.add(kept[-1].label)
        return Deck(given=self.given, kept=tuple(kept), aside=frozenset(put_aside))

    def changing(self, card: Card, new: Card | None) -> "Deck":
        """With this card replaced, or forgotten."""
        given, kept = (
            tuple(filter(None, (new if each == card else each for each in cards)))
            for cards in (self.given, self.kept)
        )
        return Deck(given=given, kept=kept, aside=self.aside if new else self.aside - {card.label})

    def with_aside(self, labels: frozenset[str]) -> "Deck":
        return Deck(given=self.given, kept=self.kept, aside=labels)

    @cached_property
    def _by_label(self) -> dict[str, Card]:
        return {card.label.casefold(): card for card in self.cards}

    @cached_property
    def _by_game(self) -> dict[str, "Deck"]:
        return {}

    @cached_property
    def _by_absence(self) -> dict[tuple[str, ...], "Deck"]:
        return {}

    @cached_property
    def _by_holder(self) -> dict[str, list[Card]]:
        hands: dict[str, list[Card]] = {}
        for card in self.cards:
            hands.setdefault((card.player or card.label).casefold(), []).append(card)
        return hands
