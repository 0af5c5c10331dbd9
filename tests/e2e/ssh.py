"""A server with an ssh gateway, and visitors who come with OpenSSH or with paramiko."""
import os
import socket
import subprocess
from pathlib import Path

import paramiko

from programs import PATIENCE, is_running, output_of, run, wait_for
from tmux import ARROWS, Terminal


def children_of(pid):
    return [int(child) for child in run("-P", pid, program="pgrep").stdout.split()]


class SshTerminal(Terminal):
    program, status_when_ended = "ssh", 255

    def run_once(self):
        """A key runs to the next junction. Gives the maze as it is there, or False at the exit."""
        self.expect("give up")
        board = self.board()
        route, steps = board.route(), 1
        while steps < len(route) and bin(board.walls[board.after(route[:steps])]).count("1") == 2:
            steps += 1
        self.press(ARROWS[route[0]])
        return steps < len(route) and self.expect_at(board.after(route[:steps]))

    def finish_running(self):
        while self.run_once():
            pass


class Gateway:
    def __init__(self, server, folder, cleanup):
        self.server, self.folder, self.cleanup = server, folder, cleanup
        self.port = server.ssh_port

    @property
    def pid(self):
        return int(wait_for(self.server.children, "the gateway")[0])

    def clients(self):
        return [client for visit in children_of(self.pid) for client in children_of(visit)]

    def wait_until_empty(self):
        wait_for(lambda: not children_of(self.pid), "the visitors' processes to end")

    def key(self, name):
        path = self.folder / f"{name}.key"
        if not path.exists():
            output_of("-q", "-t", "ed25519", "-N", "", "-f", path, program="ssh-keygen")
        return path

    def arguments(self, user, *words, key=None, options=(), source=None):
        """No file or agent of whoever runs the tests is used. With no user, `config` has one."""
        settings = {"UserKnownHostsFile": self.folder / "known", "GlobalKnownHostsFile": os.devnull,
                    "StrictHostKeyChecking": "accept-new", "LogLevel": "error",
                    "IdentityAgent": "none", "IdentityFile": self.key(key) if key else "none",
                    "BindAddress": source or "127.0.0.1"}
        who = ["-F", os.devnull, "-l", user] if user else ["-F", self.folder / "config"]
        return [*who, *(f"-o{name}={value}" for name, value in settings.items()),
                "-p", self.port, *options, "127.0.0.1", *words]

    def run(self, user, *words, term="xterm", **how):
        """Runs ssh with no terminal of its own, and gives its status and all that it said."""
        done = run(*self.arguments(user, *words, **how), program="ssh",
                   env={**os.environ, "TERM": term})
        return done.returncode, done.stdout + done.stderr

    def terminal(self, user, *words, size=(80, 24), **how):
        terminal = SshTerminal(*self.arguments(user, *words, options=["-t"], **how), size=size)
        self.cleanup.callback(terminal.close)
        return terminal

    def hold(self, user, options=(), **how):
        """A visitor in the lobby, whose keys and screen are pipes."""
        visitor = subprocess.Popen(
            ["ssh", *map(str, self.arguments(user, options=["-tt", *options], **how))],
            bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            env={**os.environ, "TERM": "xterm"})
        self.cleanup.enter_context(visitor)
        self.cleanup.callback(visitor.kill)
        seen = b""
        while b"Quick race" not in seen:
            seen += (piece := visitor.stdout.read(4096))
            assert piece, seen
        return visitor

    def transport(self):
        """A connection that has exchanged keys, for what OpenSSH will not send."""
        transport = paramiko.Transport(socket.create_connection(("127.0.0.1", self.port), PATIENCE))
        self.cleanup.callback(transport.close)
        transport.start_client(timeout=PATIENCE)
        return transport


def wait_until_gone(*pids):
    wait_for(lambda: not any(map(is_running, pids)), f"the processes {pids} to end")


def read_proc(pid, name):
    return Path(f"/proc/{pid}/{name}").read_text()
