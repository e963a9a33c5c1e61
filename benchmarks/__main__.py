"""`python -m benchmarks [PART]...` prints a table in Markdown, a row as soon as it is measured."""

import os
import platform
import sys

from benchmarks import bystander, calls, crowd, games, history, length, reveal, table, throughput

PARTS = {
    each.__name__.rpartition(".")[2]: each.measure
    for each in (throughput, calls, length, reveal, games, table, crowd, history, bystander)
}


def main(wanted: list[str]) -> None:
    if unknown := set(wanted) - set(PARTS):
        sys.exit(f"There is no benchmark called {unknown.pop()}. There are: {', '.join(PARTS)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Measure | Orelog | Beside it | Target | Met |\n|---|---|---|---|---|")
    for name in wanted or PARTS:
        for row in PARTS[name]():
            verdict = {True: "Yes", False: "**No**", None: ""}[row.met]
            print(f"| {row.measure} | {row.orelog} | {row.beside} | {row.target} | {verdict} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
