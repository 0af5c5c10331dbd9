"""The pages' modules for motion and for decoding, under Node, with no browser."""
import json

import msgpack
import pytest

from programs import GOLDEN, json_of
from quest import chart_of
from wire import without_deltas


@pytest.mark.needs("node")
def test_tokens_keep_to_the_passages_and_make_room_for_each_other(under_node):
    printed = json_of("maze", "--algorithm", "backtracker", "--size", "20x20", "--seed", "e2e")
    under_node("motion.js", json.dumps({**chart_of(printed), "height": 20}).encode())


EDGES = [sign * (2 ** bits + nudge) for bits in (0, 5, 7, 8, 15, 16, 31, 32, 52)
         for nudge in (-1, 0, 1) for sign in (1, -1)]
SHORT = [None, True, False, *EDGES, 0.1, -1e300, "", "\ufeffé迷🙂", "x" * 31, "x" * 32, "x" * 256,
         b"", bytes(range(256)), [], {}, [0] * 15, [0] * 16, {str(n): n for n in range(16)},
         {"__proto__": {"a": [1, {"b": b"c"}]}}, [[[[[[[[1]]]]]]]]]
# A float of 32 bits, and the widest headers on short values, which the packer would not write.
WIDE = bytes.fromhex("ca3fc00000 db0000000161 c60000000107 dd0000000101 df00000001a16102")
LONG = ["x" * 65536, bytes(65536), [1] * 65536]


@pytest.mark.parametrize("values", [SHORT, LONG], ids=["short", "long"])
@pytest.mark.needs("node")
def test_the_decoder_agrees_with_pythons_however_the_stream_is_split(under_node, values):
    stream = b"".join(map(msgpack.packb, values)) + WIDE
    unpacker = msgpack.Unpacker()
    unpacker.feed(stream)
    expected = json.dumps({"values": list(unpacker)}, default=lambda raw: {"binary": list(raw)})
    assert json.loads(under_node("decode.js", stream)) == json.loads(expected)


@pytest.mark.needs("node")
def test_the_decoder_builds_what_the_golden_deltas_stand_for(under_node):
    stream = (GOLDEN / "wire-v1-delta-replies.msgpack").read_bytes()
    unpacker = msgpack.Unpacker()
    unpacker.feed(stream)
    values = json.loads(under_node("decode.js", stream))["values"]
    assert values == list(without_deltas(unpacker))
    assert [fields["standings"][1]["final"] for _, fields in values] == [False, False, True]


MISFIT = "a delta does not fit the message before it"


@pytest.mark.parametrize("stream, fault", [
    (b"\xc1", "the MessagePack type 0xc1 is not in use"),
    (b"\xd4\x01\x00", "the MessagePack type 0xd4 is not in use"),
    (b"\x91" * 9 + b"\x00", "a message is nested more than 8 deep"),
    (b"\xc6\xff\xff\xff\xff" + bytes(1 << 20), "a message is over 1 MiB"),
    (msgpack.packb(["delta", "room", []]), MISFIT),
    (msgpack.packb(["room"]) + msgpack.packb(["delta", "room", [[1, 6, None]]]), MISFIT),
    (msgpack.packb(["room"]) + msgpack.packb(["delta", "room", [[0, 5, b"t"]]]), MISFIT),
], ids=["reserved", "extension", "deep", "large", "first", "past", "other"])
@pytest.mark.needs("node")
def test_the_decoder_refuses_what_no_server_sends(under_node, stream, fault):
    assert json.loads(under_node("decode.js", stream)) == {"fault": fault}
