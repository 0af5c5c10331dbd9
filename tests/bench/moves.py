"""What a move costs the server, beside the floor and Colyseus, and as rooms and audiences grow."""
from pathlib import Path

from chart import bar_chart
from report import DOCS, publish, table
from rig import Figures, Trial, measure_in_turn

FLOOR = Trial("The floor: libuv and an ack", "floor")
OURS = Trial("mazerace")
COLYSEUS = Trial("Colyseus 0.17", "colyseus")
COMPARED = [FLOOR, OURS, Trial("mazerace in fog", options=("--fog", "6")),
            Trial("mazerace over TLS", options=("--tls",)), COLYSEUS]

FEW, MANY = Trial("200 racers", racers=200), Trial("2,000 racers", racers=2000)
LARGE_ROOMS = Trial("1,024 racers in rooms of 64", racers=1024, options=("--room-size", "64"))
ONE_RACE = Trial("One race", racers=8)
WATCHED = Trial("One race, 1,000 spectators", racers=8, options=("--spectators", "1000"))
BATCHED = [Trial(f"Up to {steps} steps", options=("--batch", str(steps))) for steps in (2, 4, 8)]

Results = dict[Trial, Figures]


def costs(trials: list[Trial], results: Results) -> str:
    columns = {"CPU µs a move": "{cpu_us:,.1f}", "Writes a move": "{writes:.2f}",
               "Bytes a move": "{bytes:,.0f}", "Ack ms, median": "{ack_p50_ms:.2f}",
               "Ack ms, 99th: typical (raw)": "{ack_typical_p99_ms:.1f} ({ack_p99_ms:.1f})",
               "Errors": "{errors:.0f}"}
    return table([["", *columns, "Age ms, 99th"], *(
        [trial.title, *(form.format(**results[trial]) for form in columns.values()),
         f"{results[trial]['age_p99_ms']:.0f}" if "age_p99_ms" in results[trial] else ""]
        for trial in trials)])


def batches(results: Results) -> str:
    rows = [["In one move", "Mean steps", "CPU µs a step", "Against the floor", "Against Colyseus",
             "Age ms: median (99th)"]]
    for trial in [OURS, *BATCHED]:
        run = results[trial]
        rows.append(["One step" if trial is OURS else trial.title,
                     f"{run['moves'] / run['messages']:.1f}", f"{run['cpu_us']:.1f}",
                     *(f"{run['cpu_us'] / results[other]['cpu_us']:.2f}×"
                       for other in (FLOOR, COLYSEUS)),
                     f"{run['age_p50_ms']:.0f} ({run['age_p99_ms']:.0f})"])
    return table(rows)


def main(build: Path) -> None:
    grown = [FEW, MANY, LARGE_ROOMS, ONE_RACE, WATCHED]
    results = measure_in_turn(build, [*COMPARED, *grown, *BATCHED])
    publish("moves", costs(COMPARED, results))
    publish("growth", costs(grown, results))
    publish("batches", batches(results))
    (DOCS / "pictures" / "moves.svg").write_text(bar_chart(
        "Server CPU for one move, in µs: 1,000 racers in rooms of 8, at 10 moves a second",
        [(trial.title, results[trial]["cpu_us"], trial.server == "mazerace")
         for trial in COMPARED]))
