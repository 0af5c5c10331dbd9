"""What a move costs the server, beside the floor and Colyseus, and as rooms and audiences grow."""
from pathlib import Path

import ssh_moves
from chart import bar_chart
from report import DOCS, publish, table
from rig import Figures, Trial, measure, measure_in_turn

FLOOR = Trial("The floor: libuv and an ack", "floor", seconds=4)
PLAIN = Trial("mazerace, plain", seconds=4)
COLYSEUS = Trial("Colyseus 0.17, plain", "colyseus", seconds=4)
CHARTED = [Trial("mazerace over TLS", options=("--tls",), seconds=4), PLAIN,
           Trial("mazerace, plain, in fog", options=("--fog", "6"), seconds=4),
           Trial("mazerace by WebSocket", "websocket", seconds=4), FLOOR, COLYSEUS]
SSH = Trial("mazerace by ssh, 64 visitors", "ssh", racers=64, seconds=4)

FEW, MANY = Trial("200 racers", racers=200), Trial("2,000 racers", racers=2000)
LARGE_ROOMS = Trial("1,024 racers in rooms of 64", racers=1024, options=("--room-size", "64"))
ONE_RACE = Trial("One race", racers=8)
WATCHED = Trial("One race, 1,000 spectators", racers=8, options=("--spectators", "1000"))
BATCHED = [Trial(f"Up to {steps} steps", options=("--batch", str(steps))) for steps in (2, 4, 8)]

Results = dict[Trial, Figures]


def cell(form: str, run: Figures) -> str:
    """Empty for a figure that this kind of run does not give."""
    try:
        return form.format(**run)
    except KeyError:
        return ""


def costs(trials: list[Trial], results: Results) -> str:
    columns = {"CPU µs a move": "{cpu_us:,.1f}", "Writes a move": "{writes:.2f}",
               "Bytes a move": "{bytes:,.0f}", "Ack ms, median": "{ack_p50_ms:.2f}",
               "Ack ms, 99th: typical (raw)": "{ack_typical_p99_ms:.1f} ({ack_p99_ms:.1f})",
               "Errors": "{errors:.0f}", "Age ms, 99th": "{age_p99_ms:.0f}"}
    return table([["", *columns], *(
        [trial.title, *(cell(form, results[trial]) for form in columns.values())]
        for trial in trials)])


def ssh_costs(run: Figures) -> str:
    columns = {"Server": "{server_us:,.0f}", "Gateway": "{gateway_us:,.0f}",
               "Kiosks": "{kiosks_us:,.0f}", "Keys timed": "{keys:.0f}",
               "Slowest key, ms": "{ack_max_ms:.1f}"}
    return table([["", *columns],
                  ["By ssh, CPU µs a move", *(form.format(**run) for form in columns.values())]])


def batches(results: Results) -> str:
    rows = [["In one move", "Mean steps", "CPU µs a step", "Against the floor", "Against Colyseus",
             "Age ms: median (99th)"]]
    for trial in [PLAIN, *BATCHED]:
        run = results[trial]
        rows.append(["One step" if trial is PLAIN else trial.title,
                     f"{run['moves'] / run['messages']:.1f}", f"{run['cpu_us']:.1f}",
                     *(f"{run['cpu_us'] / results[other]['cpu_us']:.2f}×"
                       for other in (FLOOR, COLYSEUS)),
                     f"{run['age_p50_ms']:.0f} ({run['age_p99_ms']:.0f})"])
    return table(rows)


def measure_any(build: Path, trial: Trial) -> Figures:
    return (ssh_moves.measure if trial.server == "ssh" else measure)(build, trial)


def publish_comparison(results: Results) -> None:
    publish("moves", costs([*CHARTED, SSH], results), ssh_costs(results[SSH]))
    (DOCS / "pictures" / "moves.svg").write_text(bar_chart(
        "Server CPU for one move, in µs: 1,000 racers in rooms of 8, at 10 moves a second",
        [(trial.title, results[trial]["cpu_us"], trial not in (FLOOR, COLYSEUS))
         for trial in CHARTED]))


def main(build: Path) -> None:
    grown = [FEW, MANY, LARGE_ROOMS, ONE_RACE, WATCHED]
    results = measure_in_turn(build, [*CHARTED, SSH, *grown, *BATCHED], measure_any)
    publish_comparison(results)
    publish("growth", costs(grown, results))
    publish("batches", batches(results))
