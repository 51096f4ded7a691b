"""A launcher through a real sshd, which listens on loopback with keys and a user of its own."""

import os
import shlex
import socket
import subprocess

from evaluating import ENVIRONMENTS, EvaluationTest, texts, wait_until
from harness import BINARY
from lingering import lingering_program, wait_for_end, written_ids

TOOLS = ENVIRONMENTS / "openssh/bin"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Ssh(EvaluationTest):
    def setUp(self):
        super().setUp()
        here, port = self.outside, free_port()
        for key in ("host", "client"):
            subprocess.run(
                [TOOLS / "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", here / key], check=True
            )
        (here / "known_hosts").write_text(f"[127.0.0.1]:{port} {(here / 'host.pub').read_text()}")
        self.start_sshd(port)
        options = ["BatchMode=yes", "IdentitiesOnly=yes", f"UserKnownHostsFile={here}/known_hosts"]
        words = [
            TOOLS / "ssh",
            "-F",
            "none",
            "-p",
            port,
            "-i",
            here / "client",
            *("-o" + each for each in options),
        ]
        self.ssh = shlex.join(map(str, words))
        self.launcher = self.ssh + " guest@127.0.0.1"

    def start_sshd(self, port):
        here = self.outside
        users = f"guest:x:{os.getuid()}:{os.getgid()}::{here}:/bin/sh\nsshd:x:65533:65533::/:/bin/false\n"
        (here / "passwd").write_text(users)
        (here / "group").write_text(f"guest:x:{os.getgid()}:\n")
        variables = {"LD_PRELOAD": "libnss_wrapper.so"}
        variables |= {"NSS_WRAPPER_PASSWD": here / "passwd", "NSS_WRAPPER_GROUP": here / "group"}
        if os.getuid() == 0:
            os.makedirs("/var/empty", 0o755, exist_ok=True)  # Where sshd, as root, confines its helper.
        options = [f"ListenAddress=127.0.0.1:{port}", f"AuthorizedKeysFile={here}/client.pub", "PidFile=none"]
        options += ["StrictModes=no", "AuthenticationMethods=publickey", "DisableForwarding=yes"]
        log = here / "sshd.log"
        command = [TOOLS / "sshd", "-D", "-f", "none", "-h", here / "host", "-E", log]
        sshd = subprocess.Popen([*command, *("-o" + each for each in options)], env=variables)
        self.addCleanup(sshd.wait)
        self.addCleanup(sshd.terminate)
        wait_until(lambda: sshd.poll() is not None or (log.exists() and "listening" in log.read_text()))
        self.assertIsNone(sshd.poll(), log.read_text())

    def test_evaluations_with_the_editors_modules(self):
        self.write("parts/sizes.py", "# coding: latin-1\nname = 'é'\n".encode("latin-1"))
        self.start(launcher=self.launcher)
        source = (
            "import os\nfrom parts import sizes\nx = os.environ['SSH_CLIENT'][:9], sizes.name\nprint('hi')"
        )
        answer = self.evaluate(source)
        self.assertEqual((texts(answer)["x"], answer["stdout"]), ("('127.0.0.1', 'é')", "hi\n"))
        self.assertEqual(self.evaluate("import os\nos.abort()")["status"], "crashed")
        self.assertEqual(texts(self.evaluate("x = 1")), {"x": "1"})

    def test_nothing_there_outlives_a_killed_command(self):
        arguments = self.eval_arguments(
            lingering_program(self, "while True: pass"), "--launcher", self.launcher
        )
        with subprocess.Popen([BINARY, *arguments], cwd=self.root, env=self.variables) as process:
            ids = written_ids(self)
            process.kill()
        wait_for_end(ids)

    def test_failures_are_named(self):
        for launcher, words in [
            (self.launcher + " /nowhere/python3", "/nowhere/python3"),
            (self.ssh + " stranger@127.0.0.1", "Permission denied"),
        ]:
            self.assert_refused(self.tensorls(*self.eval_arguments("x = 1", "--launcher", launcher)), words)
