"""A server as its host and organisers use it, and the events on it."""
import json
import signal
from datetime import datetime, timezone

from programs import json_of, output_of, wait_for
from wire import column

MAZE = {"algorithm": "backtracker", "size": "4x4"}
RULES = {"step_ms": 10, "countdown": 0, "lag_allowance": 5000}
USUAL = {
    "time-attack": {"closes": "+2h"},
    "heats": {"starts": "+10m, +20m", "check_in": "1h"},
    "knockout": {"best_of": 1, "no_show": "1h"},
    "double-elimination": {"best_of": 1, "no_show": "1h"},
    "swiss": {"best_of": 1, "no_show": "1h"},
}
EDITION = 2


def ini(**sections):
    return "".join(
        f"[{section}]\n" + "".join(f"{key.replace('_', '-')} = {value}\n"
                                   for key, value in keys.items())
        for section, keys in sections.items())


def answer_to(player, kind, fields, answer):
    """The answer or the refusal. Asks again if it was only too soon."""
    def ask():
        player.send(kind, fields)
        while (message := player.receive())[0] not in (answer, "error"):
            pass
        return message[1].get("code") != "too_many_requests" and message
    return wait_for(ask, f"an answer to {kind}")


class Host:
    """Runs a server on a false clock, and holds its admin token."""

    def __init__(self, start_server, dial_to, sign_in_to, clock, data, folder):
        self._start_server, self._dial_to, self._sign_in_to = start_server, dial_to, sign_in_to
        self.clock, self.data, self.folder = clock, data, folder
        self.token_file = ["--token-file", data / "admin.token"]
        self.start()

    def start(self, shutdown_wait=0, grace=None, **options):
        self.server = self._start_server("--shutdown-wait", shutdown_wait,
                                         *["--grace", grace] if grace else [],
                                         env=self.clock.environment, **options)
        self.address = self.server.address
        self.token = (self.data / "admin.token").read_text().strip()
        self.wire = self.dial().hello(admin_token=self.token, edition=EDITION)

    def restart(self, how=signal.SIGKILL, **options):
        assert self.server.stop(how) == (0 if how == signal.SIGTERM else -how)
        self.start(**options)

    def dial(self):
        return self._dial_to(self.server)

    def sign_in(self, name, **fields):
        return self._sign_in_to(self.server, name, **{"edition": EDITION, **fields})

    def turned_away(self, **hello):
        caller = self.dial()
        caller.send("hello", {"version": 1, **hello})
        return caller.last_words()

    def ask(self, kind, answer="report", **fields):
        got, body = answer_to(self.wire, kind, fields, answer)
        assert got == answer, body
        return body

    def table(self, name):
        report = self.ask(f"admin_{name}")
        keys = [key for key, _ in report["columns"]]
        cells = [number if text is None else text for text, number in report["cells"]]
        return [dict(zip(keys, cells[at:])) for at in range(0, len(cells), len(keys))]

    def admin(self, *words):
        """The arguments of an admin's command."""
        return ["admin", self.address, *self.token_file, *words]

    def set_date(self, date):
        self.clock.set(f"{datetime.fromtimestamp(date, timezone.utc):%F %T}")

    def event_file(self, kind="time-attack", roster=None, maze={}, rules={}, **keys):
        if roster:
            (self.folder / "roster.txt").write_text("\n".join(roster))
            keys["roster"] = "roster.txt"
        path = self.folder / "event.ini"
        path.write_text(ini(event={"name": "Cup", "format": kind, **USUAL[kind], **keys},
                            maze=maze if "preset" in maze else {**MAZE, **maze},
                            rules={**RULES, **rules}))
        return path

    def create(self, *kind, asker=None, **keys):
        return Event(self, json.loads(output_of(
            "event", "create", self.address, self.event_file(*kind, **keys), "--json",
            *asker or self.token_file)))


class Event:
    def __init__(self, host, created):
        self.host, self.id, self.commitment = host, created["id"], created["commitment"]
        self.invitations = {row["name"]: row["code"] for row in created.get("invitations", [])}

    def command(self, verb, *words):
        """The arguments of anyone's command."""
        return ["event", verb, self.host.address, self.id, *words]

    def ruling(self, verb, *words):
        return self.command(verb, *words, *self.host.token_file)

    def page(self):
        return self.host.ask("get_event", "event", event=self.id)

    def runs(self):
        """The earliest first."""
        return self.host.ask("get_event_runs", "event_runs", event=self.id)["runs"][::-1]

    def standings(self, *fields):
        return [tuple(map(row.get, ("name", *fields))) for row in self.page()["standings"]]

    def wait_until(self, condition):
        return wait_for(lambda: condition(page := self.page()) and page, self.page)

    def wait_for_close(self):
        return self.wait_until(lambda page: "secret" in page)

    def close(self):
        self.host.ask("event_close", event=self.id)

    def skip_to(self, deadline):
        """The server takes seconds to notice that its clock has jumped, unless a ruling comes."""
        self.host.set_date(deadline + 3)
        answer_to(self.host.wire, "event_extend", {"event": self.id, "seconds": 1}, "report")

    def start_heat(self):
        self.skip_to(self.page()["summary"]["due"])

    def refusal(self, player, **fields):
        return player.refusal("event_play", {"event": self.id, **fields})

    def enter(self, player, **fields):
        player.catch_up()
        kind, body = answer_to(player, "event_play", {"event": self.id, **fields}, "room")
        assert kind == "room", body
        return player

    def begin(self, *racers, **fields):
        """Starts an attempt, a game of a match or a heat. Returns the first racer."""
        for racer in racers:
            self.enter(racer, **fields)
        if racers[0].room.get("event", {}).get("format") == "heats":
            self.start_heat()
        for racer in racers:
            racer.expect("go")
        return racers[0]

    def play(self, lateness, **fields):
        """One game. `lateness` has each racer's ms over par, or None to give up."""
        self.begin(*lateness, **fields)
        return finish(lateness)

    def bundle(self):
        return json.loads(output_of(*self.command("bundle", "-o", "-")))

    def verified_bundle(self):
        bundle, path = self.bundle(), self.host.folder / "bundle.json"
        path.write_text(json.dumps(bundle))
        assert "Verified" in output_of("event", "verify", path, "--commitment", self.commitment)
        assert column(bundle["standings"], "name") == column(
            json_of(*self.command("show"))["standings"], "name")
        return bundle


def finish(lateness):
    """Returns the first racer's `results`."""
    for racer, late_ms in lateness.items():
        if late_ms is None:
            racer.send("forfeit")
        else:
            racer.finish(late_ms)
    return [racer.expect("results") for racer in lateness][0]


def facts(bundle, kind):
    return [fact for fact in bundle["log"] if fact["kind"] == kind]
