"""Hosts in network namespaces of their own, joined by links that delay and lose packets.

A host's only device is a tun, and this process carries each packet from one to another. So nothing
can leave them, and nothing is added to the machine's own namespace. The namespaces have no names,
so the kernel removes them with their last process, however a test ends.
"""
import ctypes
import fcntl
import heapq
import itertools
import os
import random
import select
import shutil
import struct
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from ipaddress import ip_address

import pytest

from programs import Server

CLONE_NEWNET, TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x40000000, 0x400454ca, 0x1, 0x1000
IP = shutil.which("ip", path=f"{os.environ['PATH']}:/usr/sbin:/sbin")
LIBC = ctypes.CDLL(None, use_errno=True)


class NoNamespaces(Exception):
    pass


@dataclass(frozen=True)
class Link:
    """Each way, a packet takes half the round trip, give or take the jitter, or is lost."""
    round_trip_ms: float = 0
    jitter_ms: float = 0
    loss: float = 0


def call(function, *arguments):
    if function(*arguments) != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def open_namespace():
    return os.open("/proc/thread-self/ns/net", os.O_RDONLY)


class Machine:
    """Within `with machine:`, this thread's new sockets and programs are on that machine."""

    def __init__(self, network, address, link, drops):
        self.link = link
        self.drops = drops  # Sees each packet that comes or goes, and says whether to lose it.
        self.lost = 0
        self._network, self._outer = network, []
        self._random = random.Random(len(network.machines))
        self._dark_until = 0
        self._last_due = {}
        with ExitStack() as stack:
            outer = open_namespace()
            stack.callback(os.close, outer)
            call(LIBC.setns, outer, CLONE_NEWNET)  # A container's root may leave but not return.
            call(LIBC.unshare, CLONE_NEWNET)
            stack.callback(call, LIBC.setns, outer, CLONE_NEWNET)
            self._namespace = network.keep(open_namespace())
            self.tun = network.keep(os.open("/dev/net/tun", os.O_RDWR))
            fcntl.ioctl(self.tun, TUNSETIFF, struct.pack("16sH22x", b"tun0", IFF_TUN | IFF_NO_PI))
        self._take(address or network.new_address(), "link set lo up", "link set tun0 up")

    def __enter__(self):
        self._outer.append(open_namespace())
        call(LIBC.setns, self._namespace, CLONE_NEWNET)
        return self

    def __exit__(self, *_):
        call(LIBC.setns, self._outer[-1], CLONE_NEWNET)
        os.close(self._outer.pop())

    def _take(self, address, *commands):
        self.address = address
        self._network.machines[ip_address(address).packed] = self
        if ":" in address:
            commands += f"address add {address}/32 dev tun0 nodad",
        else:  # Cubic is Linux's usual congestion control, whatever this machine's is.
            commands += (f"address add {address}/16 dev tun0",
                         "route replace 198.18.0.0/16 dev tun0 congctl cubic")
        with self:
            subprocess.run([IP, "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def change_address(self):
        """As on moving to another network: the old connections go silent, and are not reset."""
        self._take(self._network.new_address(), f"address del {self.address}/16 dev tun0")

    def black_out(self, seconds):
        self._dark_until = time.monotonic() + seconds

    def cross_link(self, packet, way, now):
        """Returns when the packet is at the link's other end, or None. Packets stay in order."""
        link = self.link
        if (now < self._dark_until or self.drops(packet)
                or link.loss and self._random.random() < link.loss):
            self.lost += 1
            return None
        delay_ms = link.round_trip_ms / 2 + self._random.uniform(-link.jitter_ms, link.jitter_ms)
        self._last_due[way] = max(now + delay_ms / 1000, self._last_due.get(way, 0))
        return self._last_due[way]


class Network:
    """Its addresses are in 198.18.0.0/16 and 2001:db8::/32, which are set aside for tests."""

    def __init__(self):
        if sys.platform != "linux" or not IP:
            raise NoNamespaces("network namespaces need Linux and the program ip")
        self.machines = {}
        self.most_late_s = 0  # How far a busy machine has held a packet beyond its time.
        self._numbers = itertools.count(1)
        self._files = ExitStack()
        self._poll = self._files.enter_context(select.epoll())
        self._senders = {}
        self._is_open = True
        self._router = threading.Thread(target=self._route, daemon=True)
        self._router.start()

    def close(self):
        self._is_open = False
        self._router.join()
        self._files.close()

    def keep(self, descriptor):
        self._files.callback(os.close, descriptor)
        return descriptor

    def new_address(self):
        return str(ip_address("198.18.0.0") + next(self._numbers))

    def add(self, address=None, link=Link(), drops=lambda packet: False):
        try:
            machine = Machine(self, address, link, drops)
        except (OSError, subprocess.CalledProcessError) as error:
            raise NoNamespaces("cannot make a network namespace with a tun device, which needs "
                               f"root: {error}") from error
        self._senders[machine.tun] = machine
        self._poll.register(machine.tun, select.EPOLLIN)
        return machine

    def _route(self):
        on_the_way, order = [], itertools.count()
        while self._is_open:
            wait_s = on_the_way[0][0] - time.monotonic() if on_the_way else 0.05
            for tun, _ in self._poll.poll(min(max(wait_s, 0), 0.05)):
                packet = os.read(tun, 2048)
                receiver = self.machines.get(packet[16:20] if packet[0] >> 4 == 4
                                             else packet[24:40])
                sender = self._senders[tun]
                due = receiver and sender.cross_link(packet, (sender, receiver), time.monotonic())
                if due and (due := receiver.cross_link(packet, (sender, receiver), due)):
                    heapq.heappush(on_the_way, (due, next(order), receiver.tun, packet))
            while on_the_way and (late_s := time.monotonic() - on_the_way[0][0]) >= 0:
                self.most_late_s = max(self.most_late_s, late_s)
                with suppress(OSError):
                    os.write(*heapq.heappop(on_the_way)[2:])


@pytest.fixture(name="network")
def network_fixture(cleanup):
    """Puts the test itself on the machine `network.home`, so it cannot reach a real address."""
    try:
        network = Network()
        cleanup.callback(network.close)
        network.home = cleanup.enter_context(network.add())
    except NoNamespaces as reason:
        pytest.skip(str(reason))
    return network


@pytest.fixture
def remote_server(network, cleanup):
    """Starts a server that the other machines can reach. Its records are always in SQLite."""
    def stop(server):
        assert server.process.returncode is not None or server.stop() == 0, server.errors()

    def start(*arguments, host=network.home.address, port=0):
        server = Server(*arguments, listen=f"[{host}]:{port}" if ":" in host else f"{host}:{port}")
        cleanup.callback(stop, server)
        return server
    return start
