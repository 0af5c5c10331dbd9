"""What saving a game costs. Many races are brought to their last step, and all end at once."""
import time
from contextlib import ExitStack, closing
from typing import Any

from large_database import RULES, counting, dearest_statements, fastest_players, slowest_players
from records import sign_in
from report import progress
from rig import Figures
from wire import Player

ROOM_SIZE, STEPS_IN_A_MOVE = 8, 3
GUESTS, NAMES, BESTS, RATED = "Guests", "Names, no new best", "8 new bests", "8 new bests, rated"

Room = list[Any]


def open_room(players: Room) -> Room:
    host = players[0].create(**RULES)
    for player in players[1:]:
        player.join(host.code)
    return players


def queue_up(players: list[Any]) -> list[Room]:
    for player in players:
        player.send("queue")
    rooms: dict[str, Room] = {}
    for player in players:
        player.expect("room")
        rooms.setdefault(player.code, []).append(player)
    return list(rooms.values())


def answer_pings(players: list[Any]) -> None:
    for player in players:
        player.catch_up()
        player.history.clear()


def approach_exits(rooms: list[Room]) -> None:
    """Leaves each racer one step from the exit, with that step as its `way`."""
    players = [player for room in rooms for player in room]
    for room in rooms:
        for player in room:
            player.expect("go")
        way = room[0].route()
        for player in room:
            player.way = list(way)
    pace, rested = RULES["step_ms"], time.monotonic()
    while walking := [player for player in players if len(player.way) > 1]:
        time.sleep(STEPS_IN_A_MOVE * pace / 1000)
        for player in walking:
            count = min(STEPS_IN_A_MOVE, len(player.way) - 1, int(player.clock() // pace))
            first = int(player.clock()) - (count - 1) * pace
            player.move(*([player.way.pop(0), first + step * pace] for step in range(count)))
        if time.monotonic() > rested + 2:
            for player in players:
                player.send("ping", {"id": 0})
            rested = time.monotonic()
    time.sleep(pace / 1000)
    answer_pings(players)


def take_last_step(player: Any) -> None:
    player.move([player.way[0], int(player.clock())])


def end_together(database: Any, rooms: list[Room], kind: str) -> Figures:
    for room in rooms:
        for player in room[1:]:
            take_last_step(player)
    time.sleep(1)  # The rooms are saved with these finishes first.
    answer_pings([room[0] for room in rooms])
    with counting(database) as figures:
        for room in rooms:
            take_last_step(room[0])
        results = [room[0].expect("results", lambda fields: "run" in fields) for room in rooms]
    for result in results:
        for racer in result["racers"]:
            assert racer["status"] == "finished", result
            assert bool(racer.get("personal_best")) == (kind in (BESTS, RATED)), result
            assert bool(racer.get("rating")) == (kind == RATED), result
    progress(f"{kind}: {dearest_statements(database)}")
    return {name: total / len(rooms) for name, total in figures.items()}


def measure_games(database: Any, servers: list[Any], games: int) -> dict[str, Figures]:
    """The figures are for one game. The rated queue is on the oldest server."""
    slow = slowest_players(database, 2 * games * ROOM_SIZE)
    names = {NAMES: fastest_players(database, games * ROOM_SIZE), BESTS: slow, RATED: slow}
    with ExitStack() as stack:
        def seat(server: Any, kind: str) -> Any:
            player = sign_in(server, names[kind].pop()) if kind in names else Player(server).hello()
            return stack.enter_context(closing(player))

        rooms: dict[str, list[Room]] = {GUESTS: [], NAMES: [], BESTS: []}
        everyone: list[Any] = []
        for game in range(games):
            for kind in rooms:
                server = servers[game % len(servers)]
                rooms[kind].append(open_room([seat(server, kind) for _ in range(ROOM_SIZE)]))
                everyone += rooms[kind][-1]
        answer_pings(everyone)
        rated = [seat(servers[0], RATED) for _ in range(games * ROOM_SIZE)]
        rooms[RATED] = queue_up(rated)
        answer_pings(everyone)
        time.sleep(4)  # Most of the rated races' countdown.
        for room in rooms[GUESTS] + rooms[NAMES] + rooms[BESTS]:
            room[0].send("start")
        approach_exits([room for kind in rooms for room in rooms[kind]])
        figures = {}
        for kind in list(rooms):
            figures[kind] = end_together(database, rooms.pop(kind), kind)
            answer_pings([player for left in rooms.values() for room in left for player in room])
    return figures
