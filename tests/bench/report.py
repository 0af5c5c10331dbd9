"""Markdown tables on standard output, and progress on standard error."""
import statistics
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"


def progress(doing: str) -> None:
    print(f"{doing}...", file=sys.stderr)


def table(rows: list[list[str]]) -> str:
    """The first row is the head."""
    ruled = [rows[0], ["---"] + ["--:"] * (len(rows[0]) - 1), *rows[1:]]
    return "".join(map(line_of, ruled))


def pairs_table(costs: dict[str, list[float]]) -> str:
    """Two costs of a move that were measured in pairs, and their ratio."""
    rows = {f"{title}, CPU µs a move": (values, "{:.1f}") for title, values in costs.items()}
    rows["Ratio in a pair"] = [a / b for a, b in zip(*costs.values())], "{:.2f}×"
    return table([["", "Median", "Least", "Most"], *(
        [title, *map(form.format, (statistics.median(values), min(values), max(values)))]
        for title, (values, form) in rows.items())])


def line_of(cells: list[str]) -> str:
    return "| " + " | ".join(cells) + " |\n"


def print_row(cells: list[str]) -> None:
    print(line_of(cells), end="", flush=True)


def print_head(titles: list[str]) -> None:
    print(table([titles]), end="", flush=True)


def publish(name: str, *tables: str, page_name: str = "performance.md") -> None:
    """Prints the tables, and puts them between their two marks in a page of the docs."""
    text = "\n".join(tables)
    print(text, flush=True)
    page = DOCS / page_name
    before, begin, rest = page.read_text().partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->\n")
    if not end:
        sys.exit(f"run: {page} has no place marked for '{name}'")
    page.write_text(before + begin + text + end + after)
