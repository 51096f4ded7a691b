import json
import os
import queue
import subprocess
import threading

from harness import BINARY, CALLER, CLEAN, FAULTY, PROJECTION, ProjectTest
from lsp_client import PATIENCE


class Watch(ProjectTest):
    def watch(self, *paths):
        process = subprocess.Popen(
            [BINARY, "check", "--watch", "--output-format", "json", *paths],
            cwd=self.root,
            env=self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.lines = queue.Queue()
        reader = threading.Thread(target=lambda: [self.lines.put(line) for line in process.stdout])
        reader.start()
        for step in (process.stdout.close, process.wait, reader.join, process.kill):
            self.addCleanup(step)

    def save(self, name, content):
        """In one step, so that no report is about half a file."""
        (self.root / name).parent.mkdir(exist_ok=True)
        self.write(self.outside / "draft", content).replace(self.root / name)

    def await_faults(self, *files):
        while True:
            line = self.lines.get(timeout=PATIENCE)
            if line.startswith("{"):
                found = [os.path.relpath(d["file"], self.root) for d in json.loads(line)["diagnostics"]]
                if found == list(files):
                    return

    def test_files_that_change_come_and_go(self):
        self.write("net.py", FAULTY)
        self.watch()
        self.await_faults("net.py")
        self.save("net.py", CLEAN)
        self.await_faults()
        self.save("new/other.py", FAULTY)
        self.await_faults("new/other.py")
        (self.root / "new/other.py").unlink()
        self.await_faults()

    def test_imports_that_were_not_named(self):
        self.write("main.py", CALLER)
        self.watch("main.py")
        self.await_faults()
        self.save("layers.py", PROJECTION)
        self.await_faults("layers.py")
        self.save("layers.py", PROJECTION.replace("5", "4"))
        self.await_faults()

    def test_a_broken_configuration_is_named_and_a_mended_one_applied(self):
        self.write("net.py", FAULTY)
        self.watch()
        self.await_faults("net.py")
        self.save("tensorls.toml", "[rule]")
        self.assertIn("tensorls.toml:1: unknown key `rule`", self.lines.get(timeout=PATIENCE))
        self.save("tensorls.toml", "[rules]\nshape-mismatch = 'ignore'")
        self.await_faults()

    def test_cannot_be_combined_with_fix(self):
        self.assert_refused(self.tensorls("check", "--watch", "--fix"), "--watch", "--fix")
