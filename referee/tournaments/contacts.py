"""The names and addresses that a roster gave. They lie beside the log, so they can be erased."""

import hmac
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, json
from redis import Redis

from events import keys
from projections.tournaments.state import Tournament
from referee.players.directory import FIRST_RETURN_KEY, Players
from referee.support.errors import Forbidden
from referee.support.keyring import Keyring


class Contact(Struct, frozen=True):
    """An invited person, as the organiser gave them."""

    name: str
    email: str | None = None


class Contacts:
    """Stores invited people's contacts, and makes and checks their invitation codes.

    Each is kept under the random `card` that their `entered` event names, so it can be stored before that event.
    """

    def __init__(self, store: Redis, players: Players, keyring: Keyring) -> None:
        self._store = store
        self._players = players
        self._keyring = keyring

    def keep(self, tournament_id: str, people: Mapping[str, Contact]) -> None:
        if people:
            self._store.hset(
                keys.CONTACTS(tournament_id), mapping={card: json.encode(each) for card, each in people.items()}
            )

    def people(self, tournament: Tournament) -> dict[int, Contact]:
        stored: Any = self._store.hgetall(keys.CONTACTS(tournament.id))
        cards = {number: (each.card or "").encode() for number, each in tournament.entrants.items()}
        return {number: json.decode(stored[card], type=Contact) for number, card in cards.items() if card in stored}

    def names(self, tournament: Tournament) -> dict[int, str]:
        """Each entrant's name: as the organiser gave it, or else as they call themselves."""
        entrants, people = tournament.entrants, self.people(tournament)
        accounts = self._players.shown_names(filter(None, (each.player or each.invitee for each in entrants.values())))
        unnamed = {
            number: f"{each.bot.capitalize()} bot {number}"
            if each.bot
            else accounts.get(each.player or each.invitee or "", f"Entrant {number}")
            for number, each in entrants.items()
        }
        claimed = self._players.find(filter(None, (entrants[number].player for number in people)))
        return unnamed | {
            number: player.labelled(each.name) if (player := claimed.get(entrants[number].player or "")) else each.name
            for number, each in people.items()
        }

    def invitation(self, tournament: Tournament, entrant: int) -> str:
        """The code of an entrant's invitation. It is derived, and not stored."""
        reinvited = tournament.entrants[entrant].reinvited
        place = f"{tournament.id}:{entrant}" + (f":{reinvited}" if reinvited else "")
        return f"{entrant}-{self._keyring.derive('entry', place.encode()).hex()[:24]}"

    def mail_code(self, tournament: Tournament, entrant: int) -> str:
        """What only the mailed copy of an invitation has, so that it proves the address. No official sees it."""
        return self._keyring.derive("mailed", f"{tournament.id}:{self.invitation(tournament, entrant)}".encode()).hex()[
            :16
        ]

    def mailed_address(self, tournament: Tournament, entrant: int, code: str) -> str | None:
        """The address that an invitation with this `mail_code` was sent to."""
        is_mailed = hmac.compare_digest(code.encode(), self.mail_code(tournament, entrant).encode())
        return person.email if is_mailed and (person := self.people(tournament).get(entrant)) else None

    def guest_behind_link(self, tournament: Tournament, entrant: int) -> str | None:
        """The guest whom an entrant's used link signs in. None if an official who plays could have seen that link."""
        found = tournament.entrants[entrant]
        have_seen = [found.link_from] if found.link_from else tournament.officials
        is_safe = found.link_signs_in and not any(map(tournament.entrant_of, have_seen))
        return found.player if is_safe and self.needs_link(tournament, entrant) else None

    def needs_link(self, tournament: Tournament, entrant: int) -> bool:
        """Whether an entrant is a guest who has made no other way in: an account, or a new return link."""
        found, is_over = tournament.entrants[entrant], tournament.status in ("closed", "cancelled")
        return bool(
            found.card and found.player and not is_over and self._players.return_key(found.player) == FIRST_RETURN_KEY
        )

    def invited(self, tournament: Tournament, code: str) -> int:
        """The entrant whom an invitation is for."""
        for number in tournament.entrants:
            if code.startswith(f"{number}-") and hmac.compare_digest(
                code.encode(), self.invitation(tournament, number).encode()
            ):
                return number
        raise Forbidden(
            "That invitation is not for this tournament, or has been replaced. Check that the whole link was copied."
        )

    def erase(self, tournament: Tournament, entrant: int) -> None:
        if card := tournament.entrants[entrant].card:
            self._store.hdel(keys.CONTACTS(tournament.id), card)
