"""A program that tries hard to leave processes behind."""

from evaluating import is_running, wait_until

DAEMON = """\
import os, signal, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
if os.fork() == 0:
    os.setsid()
    if os.fork() == 0:
        print(os.getpid(), flush=True)
        time.sleep(600)
"""


def lingering_program(test, then=""):
    """It writes the ids of a daemon, itself, and the worker's other two processes."""
    test.write("daemon.py", DAEMON)
    return f"""\
import os, subprocess, sys
daemon = subprocess.Popen([sys.executable, {str(test.root / "daemon.py")!r}], stdout=subprocess.PIPE)
warden = int(open(f"/proc/{{os.getppid()}}/stat").read().rpartition(")")[2].split()[1])
ids = [int(daemon.stdout.readline()), os.getpid(), os.getppid(), warden]
print(*ids, file=open({str(test.root / "ids")!r}, "w"), flush=True)
{then}
"""


def written_ids(test):
    path = test.root / "ids"
    wait_until(lambda: path.exists() and path.read_text().endswith("\n"))
    return [int(word) for word in path.read_text().split()]


def wait_for_end(processes):
    wait_until(lambda: not any(map(is_running, processes)))
