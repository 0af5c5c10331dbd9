"""Reading what a server has kept, as its players do."""
import json

from programs import json_of, output_of
from quest import chart_of

BRISK_RULES = {"step_ms": 10, "lag_allowance_ms": 5000}


def ranking(rows):
    return [(row["place"], row["name"]) for row in rows]


def ranking_on(player, board):
    return ranking(player.get("board", board=board)["rows"])


def time_of(results, racer=0):
    return results["racers"][racer]["time_ms"]


def replay_of(server, run):
    return output_of("replay", "get", server.address, run, "-o", "-", text=False)


def verdict_on(*source):
    return json.loads(output_of("replay", "verify", *source, "--json"))


def verified(server, run):
    return verdict_on(server.address, run)


def chart_with_id(maze_id, *options):
    return chart_of(json_of("maze", "--id", maze_id, *options))
