"""What a column's heading says that it holds."""

import re
import unicodedata
from typing import NamedTuple

KINDS = {  # in order, as "e-mail of player" and "last name" also hold words for a name
    "email": "e ?mails?|mail|courriel|corre(?:i?o)(?: ele(?:c)?tronico)?|e ?post",
    "rating": "ratings?|rtg|elo|dwz|wertung|classement",
    "division": "divisions?|div|section|group|pool|flight|gruppe|groupe|grupo",
    "name": "full ?name|(?:first|given)(?: name)? (?:and )?(?:last|family|sur) ?name|name (?:and )?surname"
    "|(?:last|family|sur) ?name (?:and )?(?:first |given )?name|nom(?:e|bre)? complet[o]?|nom (?:et )?prenom"
    "|nom(?:e|bre) [ey] (?:sobrenome|cognome|apellidos?)|imie i nazwisko|jmeno a prijmeni|ad[ı]? soyad[ı]?|фио",
    "surname": "surnames?|(?:last|family) ?names?|last$|nachname|nom de famille|apellidos?|cognome|achternaam"
    "|sobrenome|apelido|nazwisko|prijmeni|priezvisko|prezime|efternamn|e[ft]ternavn|sukunimi|vezeteknev|soyadı?"
    "|фамилия|прізвище|επωνυμο|שם משפחה|اسم العايلة",
    "given": "(?:first|given|fore) ?names?|first$|vorname|prenom|voornaam|primeiro nome|imie|fornamn|fornavn"
    "|etunimi|keresztnev|שם פרטי|الاسم الاول",
    "plain": "names?|nom|nombre|nome|naam|jmeno|meno|namn|navn|nimi|имя|ονομα|שם|الاسم",
    "player": "players?|entrants?|participants?|competitors?|nickname|user ?name|handle|spieler|teilnehmer|joueur",
}
PADDING = re.compile(
    r"\b(?:what|which|is|s|your|the|of|please|enter|current|address|adresse|list|display|preferred|optional|required)\b"
)
SOMETHING_ELSE = re.compile(
    r"\b(?:team|club|school|event|tournament|parent|guardian|emergency|partner|opponent|middle|age|id|number|date)\b"
)


class Meaning(NamedTuple):
    """The kind of field that a heading names."""

    kind: str
    exact: bool
    """The heading says nothing else, unlike "Blitz rating" or an entrant called "Player One"."""


def meaning(heading: str) -> Meaning | None:
    if "@" in heading or heading.startswith("#"):
        return None
    # A form numbers a question that has the title of one of its own columns: "Name2".
    words = _words(re.sub(r"\([^()]*\)|(?<=ame|ail)[0-9]$", " ", heading[:200]))
    if is_about_something_else(heading):
        return None
    for kind, pattern in KINDS.items():
        rest, found = re.subn(rf"\b(?:{pattern})\b", "", words)
        if found:
            rest = re.sub(KINDS["player"], "", rest)
            return Meaning(kind, exact=not rest.strip() and not re.search(r"[,;\t]", heading))
    return None


def is_about_something_else(heading: str) -> bool:
    return bool(SOMETHING_ELSE.search(_words(heading[:200]).replace("club rating", "rating")))


def _words(heading: str) -> str:
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", heading) if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", PADDING.sub(" ", bare.casefold().replace("_", " "))))
