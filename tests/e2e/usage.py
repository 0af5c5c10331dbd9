"""What a running process holds, from Linux's /proc."""
import os
import re
from pathlib import Path


def kib_of(pid, field):
    """A field of its status, such as VmRSS."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"^{field}:\s*(\d+) kB", status, re.M)[1])


def descriptors_of(pid):
    return len(os.listdir(f"/proc/{pid}/fd"))


def cpu_seconds_of(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
