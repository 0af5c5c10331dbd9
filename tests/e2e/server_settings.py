"""The server's settings file, as a host writes, checks and reloads it."""
import re
import signal

from programs import SERVER, output_of, wait_for


def settings_in(text):
    return dict(re.findall(r"(?m)^([a-z-]+) = ?(.*)$", text))


def checked(*arguments, **options):
    """Each setting as --check-config prints it."""
    return settings_in(output_of("--check-config", *arguments, program=SERVER, **options))


def reload(server, path, text):
    """Gives the log's new lines, once the last of them is there."""
    before = len(server.errors())
    path.write_text(text)
    server.process.send_signal(signal.SIGHUP)
    wait_for(lambda: re.search("(were reloaded|old settings stay).*\n", server.errors()[before:]),
             server.errors)
    return server.errors()[before:]
