"""What the people of the soak do. Each visit opens its own connections, and ends them all."""
import random
import socket
import ssl
import struct
from collections import Counter
from typing import Any

from wire import BRISK, Player, maze, start_race, token_for

TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname = False
TLS.verify_mode = ssl.CERT_NONE
RULES = {rule: BRISK[rule] for rule in ("step_ms", "lag_allowance_ms")}


class Party:
    """Names, seeds and lines of chat never repeat, so whatever is kept for each would pile up."""

    def __init__(self, server: Any, seed: int) -> None:
        self.server = server
        self.random = random.Random(seed)
        self.counts: Counter[str] = Counter()
        self.present: list[Any] = []

    def word(self) -> str:
        return f"w{self.random.getrandbits(64):x}"

    def dial(self) -> Any:
        player = Player(self.server)
        self.counts["Connections"] += 1
        if self.random.random() < 0.5:
            player.socket = TLS.wrap_socket(player.socket)
            self.counts["TLS handshakes"] += 1
        self.present.append(player)
        return player

    def guest(self) -> Any:
        return self.dial().hello(self.word())

    def member(self) -> Any:
        name = self.word()
        player = self.dial().hello(name, token=token_for(name))
        assert not player.welcome["guest"], player.welcome
        self.counts["Names claimed"] += 1
        return player

    def drop(self, player: Any) -> None:
        if self.random.random() < 0.5:  # With a reset.
            player.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.present.remove(player)
        player.close()
        self.counts["Drops"] += 1

    def go_home(self) -> None:
        for player in list(self.present):
            if hasattr(player, "welcome") and self.random.random() < 0.5:
                player.send("bye")
                while player.receive():
                    pass
                player.close()
            else:
                self.drop(player)
        self.present.clear()

    def chat(self, player: Any) -> None:
        text = self.word()
        player.send("say", {"text": text})
        player.expect("chat", text=text)
        self.counts["Lines of chat"] += 1

    def watch(self, host: Any) -> Any:
        self.counts["Spectators"] += 1
        return self.guest().join(host.code, spectate=True)

    def saved_run(self, player: Any) -> str:
        run: str = player.expect("results")["run"]
        self.counts["Games saved"] += 1
        return run

    def race(self) -> None:
        """One racer drops and resumes, and another gives up."""
        host = self.member().create(maze=maze(4, self.word()), fog=self.random.choice([0, 2]))
        dropper, quitter = self.member().join(host.code), self.guest().join(host.code)
        spectator = self.watch(host)
        start_race(host, dropper, quitter, spectator)
        self.chat(spectator)
        self.drop(dropper)
        back = self.dial().hello(session=dropper.welcome["session"])
        back.expect("go")
        self.counts["Resumptions"] += 1
        quitter.leave()
        for racer in host, back:
            self.chat(racer)
            if racer.go["rules"]["fog"]:
                racer.send("forfeit")
            else:
                racer.finish()
        if host.go["rules"]["fog"]:
            spectator.expect("results")
        else:
            self.saved_run(spectator)

    def trial(self) -> None:
        player = self.member().begin_trial(maze=maze(4, self.word()))
        player.restart()
        player.finish()
        player.get("replay", run=self.saved_run(player))
        player.get("board", board={**RULES, "id": player.all_of("results")[-1]["maze"]})
        player.get("history")
        player.get("boards")

    def abandoned_race(self) -> None:
        """Everyone goes in mid-race, on a large maze."""
        host = self.guest().create(maze=maze(self.random.randint(16, 96), self.word()))
        start_race(host, self.guest().join(host.code), self.watch(host))
        host.send("list")
        host.expect("rooms")

    def strays(self) -> None:
        """They never say hello: silence, part of a message, and nonsense."""
        self.dial()
        self.dial().socket.sendall(b"\x92\xa5hel")
        lost = self.dial()
        lost.socket.sendall(b"GET / HTTP/1.1\r\n\r\n")
        lost.last_words()

    def visit(self) -> None:
        self.random.choice([self.race, self.race, self.trial, self.abandoned_race, self.strays])()
        self.go_home()
