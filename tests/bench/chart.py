"""A bar chart as SVG, readable on a light page and a dark one."""
from html import escape

WIDTH, LABELS, ROW, HEAD = 720, 250, 30, 44
STYLE = ("text{font:14px system-ui,sans-serif;fill:#1f2328}.page{fill:#fff}.other{fill:#8c959f}"
         ".ours{fill:#0969da}@media(prefers-color-scheme:dark){text{fill:#e6edf3}"
         ".page{fill:#0d1117}.ours{fill:#4493f8}}")


def bar_chart(title: str, bars: list[tuple[str, float, bool]]) -> str:
    """Each bar is a label, a value, and whether to bring it out."""
    height = HEAD + ROW * len(bars) + 8
    scale = (WIDTH - LABELS - 70) / max(value for _, value, _ in bars)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
             f'width="{WIDTH}" role="img"><title>{escape(title)}</title><style>{STYLE}</style>',
             '<rect class="page" width="100%" height="100%"/>',
             f'<text x="12" y="26" style="font-weight:600">{escape(title)}</text>']
    for row, (label, value, ours) in enumerate(bars):
        top, length = HEAD + ROW * row, value * scale
        lines.append(f'<text x="{LABELS - 10}" y="{top + 16}" text-anchor="end">{escape(label)}'
                     f'</text><rect class="{"ours" if ours else "other"}" x="{LABELS}" y="{top}" '
                     f'width="{length:.1f}" height="22" rx="2"/>'
                     f'<text x="{LABELS + length + 8:.1f}" y="{top + 16}">{value:.1f}</text>')
    return "\n".join([*lines, "</svg>\n"])
