"""Runs many bot matches on all cores, for the commands that measure them."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

import click
import msgspec
from msgspec import json
from rich.console import Console
from rich.progress import track

T = TypeVar("T")
R = TypeVar("R")

seed_option = click.option("--seed", default="0", show_default=True, help="The same seed gives the same matches.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1), default=os.cpu_count() or 1, help="Processes. Default: one per core."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON in place of tables.")
game_option = click.option(
    "--option", "options", multiple=True, metavar="K=V", help="Such as monoliths=true or fleet=1,2,3."
)


def options_in(texts: Sequence[str]) -> dict[str, Any]:
    """Reads the game's options, as `--option` gives them."""
    return dict(map(_option, texts))


def _option(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise click.BadParameter(f"write it as NAME=VALUE, not {text!r}.", param_hint="--option")
    for attempt in (value, f"[{value}]"):
        try:
            return name, json.decode(attempt)
        except msgspec.DecodeError:
            continue
    return name, value


def run_all(trial: Callable[[T], R], inputs: Sequence[T], jobs: int, title: str) -> list[R]:
    """Runs `trial` on each input in `jobs` processes, with a progress bar, and returns the outcomes in order."""
    console, outcomes = Console(stderr=True), _outcomes(trial, inputs, jobs)
    return list(track(outcomes, title, len(inputs), console=console, transient=True, disable=not console.is_terminal))


def _outcomes(trial: Callable[[T], R], inputs: Sequence[T], jobs: int) -> Iterator[R]:
    if jobs == 1:
        yield from map(trial, inputs)
        return
    # After a trial's fault, `multiprocessing.Pool` would kill its workers, and hang if one was just sending a result.
    end_quietly = (signal.SIGINT, signal.SIG_DFL)
    with ProcessPoolExecutor(min(jobs, len(inputs)), initializer=signal.signal, initargs=end_quietly) as pool:
        yield from pool.map(trial, inputs)
