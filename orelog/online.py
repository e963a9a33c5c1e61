"""Plays a bot on a server: it follows the account's stream, and answers whatever comes."""

import logging
import secrets
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

import msgspec
from msgspec import json

from games.kit import Bot
from games.kit.catalogue import find
from orelog.client import Client, Refused
from orelog.outside_bots import BadMove, guarded

Message = Mapping[str, Any]

logger = logging.getLogger(__name__)


@dataclass
class OnlineBot:
    client: Client
    name: str
    bot: Bot
    games: Collection[str]
    """The games that it plays."""
    opened: str | None = None
    """The match that it has opened itself, and is playing."""

    def run(self, most_results: int | None, open_next: Callable[[], str] | None = None) -> None:
        """Plays until it has had so many results. `open_next` opens one match at a time, and only those count."""
        self.opened, results = open_next and open_next(), set()
        for message in self.client.follow("/me/stream"):
            if message["type"] == "result" and message["match"] not in results:
                logger.info("%s: %s. %s", self._link(message), message["outcome"], message["result"]["reason"])
                if self.opened in (None, message["match"]):
                    results.add(message["match"])
                    if len(results) == most_results:
                        return
                    self.opened = open_next and open_next()
            if message["type"] == "declined" and message["match"] == self.opened:
                raise Refused(None, "The challenge was declined.")
            self._answer(message)

    def withdraw(self) -> None:
        """Cancels its own challenge, if nobody has taken that up."""
        if self.opened:
            with suppress(Refused):
                self.client.post(f"/matches/{self.opened}/cancel", {})

    def _answer(self, message: Message) -> None:
        answers = {
            "challenge": self._challenge,
            "turn": self._turn,
            "consent": self._consent,
            "check_in": self._check_in,
        }
        try:
            if answer := answers.get(message["type"]):
                answer(message)
        except Refused as refused:
            if refused.status == 401:
                raise
            if refused.status != 409:  # which only means that the match has moved on
                logger.warning("The server refused the answer to a %s. %s", message["type"], refused)

    def _challenge(self, message: Message) -> None:
        by = next((each["name"] for each in message["seats"] if each["player"] == message["by"]), "somebody")
        if message["game"] in self.games:
            self.client.post(f"/matches/{message['match']}/join", {"entropy": secrets.token_hex(16)})
            logger.info("%s: accepted a challenge from %s.", self._link(message), by)
        else:
            self.client.post(f"/matches/{message['match']}/leave", {})
            logger.info("Declined a challenge to %s from %s.", message["game"], by)

    def _turn(self, message: Message) -> None:
        path, prompt = f"/matches/{message['match']}/moves", message["prompt"]
        if message["game"] not in self.games:
            logger.warning("%s: this turn is left, since it is in %s.", self._link(message), message["game"])
            return
        try:
            self.client.post(path, {"prompt": prompt["id"], "action": self._choose(message) or prompt["default"]})
        except Refused as refused:
            if refused.status != 422:
                raise
            logger.warning("%s: %s The default is played.", self._link(message), refused)
            self.client.post(path, {"prompt": prompt["id"], "action": prompt["default"]})

    def _choose(self, message: Message) -> object:
        """The bot's action. None if it fails, so that its fault does not keep the others waiting."""
        try:
            game = find(message["game"])
            view = game.codec.state.decode(json.encode(message["view"]))
            agenda = game.codec.agenda.decode(json.encode(message["agenda"]))
            return guarded(game, self.name, self.bot)(view, agenda, message["seat"], Random())
        except BadMove as error:
            logger.warning("%s: %s\nThe default is played.", self._link(message), error)
        except msgspec.ValidationError as error:
            logger.warning("The server has another version of the game (%s). The default is played.", error)
        return None

    def _consent(self, message: Message) -> None:
        path = f"/matches/{message['match']}/proposals/{message['proposal']}/answers"
        self.client.post(path, {"agree": not message["rated"]})

    def _check_in(self, message: Message) -> None:
        self.client.post(f"/tournaments/{message['tournament']}/entrants/{message['entrant']}/check-in", {})
        logger.info("Checked in to %s/tournaments/%s.", self.client.server, message["tournament"])

    def _link(self, message: Message) -> str:
        return f"{self.client.server}/matches/{message['match']}"
