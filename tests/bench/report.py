"""Markdown tables on standard output, and progress on standard error."""
import sys


def progress(doing: str) -> None:
    print(f"{doing}...", file=sys.stderr)


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_head(titles: list[str]) -> None:
    print_row(titles)
    print_row(["---"] + ["--:"] * (len(titles) - 1))
