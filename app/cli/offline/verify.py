"""`orelog verify`, which audits a match's export or a tournament's archive and needs no server."""

import io
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from app.cli.offline.export_files import UNCONFIRMED, UNREADABLE, UNSOUND, bytes_of, export_in, leave, receipts_in, say
from events.files import export
from events.files.archive import Archive, is_archive
from events.files.export import Export, Unreadable, Unsound
from events.signing import BadSignature, Signed
from games.kit import counted, joined
from orelog.exports import pieces_of
from projections.tournaments.narration import Narrator
from projections.tournaments.standings import standings
from projections.tournaments.state import is_tournament
from projections.views import seat_view
from referee.audit.matches import IrrelevantReceipt, audit, check_receipt
from referee.audit.tournaments import audit_archive, read_export


def _public_key(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    key = text and text.strip().lower()
    if key is not None and (len(key) != 64 or set(key) - set("0123456789abcdef")):
        raise click.BadParameter("a key is 64 hexadecimal digits, as /api/v1/keys shows it.")
    return key


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--key", metavar="HEX", callback=_public_key, help="The server's public key, from /api/v1/keys.")
@click.option("--receipt", "receipts", multiple=True, type=click.Path(path_type=Path), help="One or more receipts.")
@click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), help="Also write an HTML report, with replays."
)
def verify(file: Path, key: str | None, receipts: tuple[Path, ...], report: Path | None) -> None:
    """Audit exports of matches, or a tournament's archive: chains, seals, draws, rules, pairings and standings.

    Exits with 0 if it is sound, 1 if it is not, 2 if a file cannot be read or written, and 3 if all holds but the rules
    cannot be confirmed.
    """
    data = bytes_of(file)
    held = [receipt for path in receipts for receipt in receipts_in(path)]
    try:
        if is_archive(data):
            confirmed = _verify_tournament(Archive(data), key, held, report)
        elif len(many := _several_exports(data)) > 1:
            if held or report:
                raise Unreadable("It holds several exports, and --receipt and --report are for one.")
            confirmed = _verify_several(many, key)
        else:
            confirmed = _verify_match(export_in(file, data), key, held, report)
    except Unsound as error:
        leave(UNSOUND, f"Unsound. {error}")
    except Unreadable as error:
        leave(UNREADABLE, f"Cannot read {file}. {error}")
    except IrrelevantReceipt as error:
        leave(UNREADABLE, f"That receipt proves nothing about this export. {error}")
    raise SystemExit(0 if confirmed else UNCONFIRMED)


def _several_exports(data: bytes) -> list[bytes]:
    """The exports of a file from /exports. None for one export, even if lines have been added after its seal."""
    pieces = list(pieces_of(io.BufferedReader(io.BytesIO(data))))
    return pieces if any(re.match(rb'\s*{"(v":\d+,"seq":1,|left_out")', each) for each in pieces[1:]) else []


def _verify_several(exports: Sequence[bytes], key: str | None) -> bool:
    """Audits each export, and prints what they have in common. Returns whether the rules of all were confirmed."""
    signers, unconfirmed = set(), []
    for number, data in enumerate(exports, start=1):
        try:
            log = export.read(data)
            signers.add(_check_signer(log, key))
            unconfirmed += [f"Match {log.stream}: {why}" for why in [audit(log).unconfirmed] if why]
        except Unsound as error:
            raise Unsound(None, f"Export {number} of {len(exports)}: {error}") from None
    if unconfirmed:
        verdict = f"Intact, but the rules of {len(unconfirmed)} of the {len(exports)} matches cannot be confirmed."
    else:
        verdict = f"Sound. The chains, the seals, the commitments and the rules hold in all {len(exports)} matches."
    for sentence in (verdict, *unconfirmed, *sorted(signers)):
        say(sentence)
    return not unconfirmed


def _verify_match(log: Export, key: str | None, held: Sequence[Signed], report: Path | None) -> bool:
    """Audits an export and prints the findings. Returns whether its rules were confirmed."""
    if is_tournament(log.stream):
        raise Unreadable(
            "It is a tournament's log, which can be checked only with its matches. Give the whole archive."
        )
    signer, findings = _check_signer(log, key), audit(log)
    checked, match = f"{counted(len(log.events), 'event')} and {counted(findings.draws, 'draw')}", findings.match
    if match and match.result:
        outcome = (
            f"{seat_view.verdict(match.result, match.game, match.void)}, {'–'.join(map(str, match.result.scores))}"
        )
        sentences = [
            f"Sound. The chain, the seal, the commitment and the rules hold, over {checked}.",
            f"{match.game.name}, match {match.id}: {outcome}. {match.result.reason}",
        ]
        if parent := match.origin.parent:
            sentences += [
                f"It is a branch: its opening position, from event {parent.seq} of {parent.match}, is taken as given."
            ]
    else:
        sentences = [f"Intact, but the rules cannot be confirmed. {findings.unconfirmed}"]
        sentences += [f"The chain, the seal and the commitment hold, over {checked}. The result is unchecked."]
    sentences += [*(f"The receipt for event {check_receipt(log, receipt)} agrees." for receipt in held), signer]
    for sentence in sentences:
        say(sentence)
    if report:
        from app.report import Replay  # imported late, as it loads the whole web application
        from app.report import report as render_report

        seats = [f"{each.bot.capitalize()} bot" if each.bot else "A player" for each in match.seats] if match else []
        title = f"A match of {match.game.name}" if match else f"Match {log.stream}"
        _save(
            report, render_report(title, sentences, [], [Replay(log.stream, f"Match {log.stream}", seats, log.lines)])
        )
    return not findings.unconfirmed


def _verify_tournament(archive: Archive, key: str | None, held: Sequence[Signed], report: Path | None) -> bool:
    """Audits an archive and prints the findings. Returns whether its rules were confirmed."""
    findings = audit_archive(archive)
    tournament, signer = findings.tournament, _check_signer(findings.log, key)
    matches = [match for table in tournament.tables for match in table.matches]
    events, draws = counted(findings.events, "event"), counted(findings.draws, "draw")
    checked = f"{counted(len(matches), 'match', 'matches')}, with {events} and {draws}"
    if findings.unconfirmed:
        sentences = [
            f"Intact, but not all its rules can be confirmed. The chains, seals and draws hold, over {checked}.",
            *findings.unconfirmed,
        ]
    else:
        sentences = [f"Sound. The pairings, results, rulings and standings follow from the log and its {checked}."]
    names = findings.names
    entered = {each.player: names.entrants.get(number) for number, each in tournament.entrants.items()}
    players = {player: name for player, name in entered.items() if player and name} | names.players
    narrator = Narrator(tournament, names.entrants, players, findings.texts)
    first = joined(narrator.name(row.entrant) for row in standings(tournament) if row.rank == 1) or "nobody"
    state = "final" if tournament.status == "closed" else "still open to appeal"
    sentences += [f"{tournament.terms.name}: first is {first}. The standings are {state}. Names are not signed."]
    sentences += [*_receipts(archive, matches, held), signer]
    for sentence in sentences:
        say(sentence)
    if report:
        from app.cli.offline.tournament_report import tournament_report  # late, as it loads the whole web application

        say(f"Drawing {counted(len(matches), 'replay')}…", err=True)
        _save(report, tournament_report(archive, findings, narrator, sentences))
    return not findings.unconfirmed


def _save(path: Path, report: str) -> None:
    try:
        path.write_text(report, "utf-8")
    except OSError as error:
        leave(UNREADABLE, f"Cannot write {path}: {error.strerror}.")
    say(f"The report is in {path}.", err=True)


def _check_signer(log: Export, key: str | None) -> str:
    """Checks the seal's key against `key`, if one is given, and returns a sentence on that."""
    if key and key != log.key:
        raise Unsound(None, f"It was sealed by the key {log.key}, not by the one you gave.")
    return "It was sealed by the key you gave." if key else f"The signer is unchecked: pass --key to pin {log.key}."


def _receipts(archive: Archive, matches: Sequence[str], held: Sequence[Signed]) -> Iterator[str]:
    for receipt in held:
        try:
            match = receipt.statement().match
            if match not in matches:
                raise IrrelevantReceipt(f"It is for match {match}, which is not of this tournament.")
            seq = check_receipt(read_export(archive, f"{match}.jsonl"), receipt)
            yield f"The receipt for event {seq} of {match} agrees."
        except BadSignature as error:
            raise IrrelevantReceipt(f"It is not valid: {error}.") from None
        except Unsound as error:
            raise Unsound(None, f"matches/{match}.jsonl: {error}") from None
