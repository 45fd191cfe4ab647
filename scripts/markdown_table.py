"""Prints the Markdown tables of the benchmarks, a row at a time."""


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: object) -> None:
    row(*cells)
    row(*["---"] * len(cells))
