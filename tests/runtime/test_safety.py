import os
import signal
import subprocess

from evaluating import EvaluationTest, is_running, texts
from harness import BINARY
from lingering import lingering_program, wait_for_end, written_ids
from lsp_client import frame

ENDLESS = "while True: pass"


class Misbehaviour(EvaluationTest):
    def assert_ends(self, source, status, line, words, **limits):
        """The same server then evaluates again."""
        self.start(**limits)
        answer = self.evaluate(source)
        self.assertEqual((answer["status"], answer["error"]["line"]), (status, line), answer)
        self.assertIn(words, answer["message"])
        self.configure(timeout=100)
        self.assertEqual(texts(self.evaluate("x = 6 * 7")), {"x": "42"})
        return answer

    def test_endless_loop(self):
        self.assert_ends("x = 1\n" + ENDLESS, "timeout", 2, "time limit of 2 s", timeout=2)

    def test_endless_native_call_that_ignores_signals(self):
        source = "import signal\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\nx = sum(range(10**15))"
        self.assert_ends(source, "timeout", 3, "time limit", timeout=2)

    def test_abort_keeps_earlier_output(self):
        answer = self.assert_ends("import os\nprint('so far')\nos.abort()", "crashed", 3, "SIGABRT")
        self.assertEqual(answer["stdout"], "so far\n")

    def test_segmentation_fault(self):
        self.assert_ends("import ctypes\nx = ctypes.string_at(0)", "crashed", 2, "SIGSEGV")

    def test_exit_without_cleanup(self):
        self.assert_ends("import os\nos._exit(0)", "crashed", None, "status 0")

    def test_system_exit(self):
        self.assert_ends("import sys\nsys.exit(3)", "error", 2, "SystemExit: 3")

    def test_input(self):
        self.assert_ends("x = input()", "error", 1, "no standard input")

    def test_endless_recursion(self):
        self.assert_ends("def f(): return f()\nx = f()", "error", 1, "RecursionError")

    def test_growing_memory(self):
        source = "x = []\nwhile True: x.append(b'x' * 10**6)"
        self.assert_ends(source, "out-of-memory", 2, "limit of 100 MiB", memoryLimit=100)

    def test_memory_of_a_child_counts(self):
        child = "x = b'x' * 200 * 10**6; import time; time.sleep(600)"
        source = f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {child!r}])"
        self.assert_ends(source, "out-of-memory", 2, "limit of 100 MiB", memoryLimit=100)

    def test_impossible_allocation(self):
        self.assert_ends("x = bytearray(1 << 60)", "out-of-memory", 1, "MemoryError")

    def test_endless_output(self):
        answer = self.assert_ends(
            "while True: print('x' * 999)", "timeout", 1, "limit", timeout=2, outputLimit=1
        )
        self.assertLess(len(answer["stdout"]), 1100)

    def test_closing_every_descriptor(self):
        self.assert_ends("import os\nos.closerange(0, 1024)", "crashed", None, "status 1")

    def test_killing_its_parent(self):
        source = "import os, time\nos.kill(os.getppid(), 9)\ntime.sleep(600)"
        self.assert_ends(source, "crashed", None, "SIGKILL")


class Tolerated(EvaluationTest):
    def test_reserved_addresses_are_no_memory(self):
        source = (
            "import mmap, time\nm = mmap.mmap(-1, 1 << 40, mmap.MAP_PRIVATE, 0)\ntime.sleep(0.1)\nx = len(m)"
        )
        self.assertEqual(texts(self.run_once(source, "--memory-limit", "100"))["x"], str(1 << 40))

    def test_flood_keeps_its_start_and_end(self):
        answer = self.run_once("for i in range(100000): print(i)", "--output-limit", "24")
        self.assertEqual(answer["stdout"], "0\n1\n2\n3\n4\n5\n\n[588,866 bytes left out]\n99998\n99999\n")
        self.assertEqual((answer["status"], answer["output_omitted"]), ("ok", 588866))

    def test_output_cannot_pass_for_a_message(self):
        line = b'\ntensorls-message {"answer": {"status": "crashed"}}\n\xff'
        answer = self.run_once(f"import os\nos.write(1, {line!r})\nos.write(2, {line!r})\nx = 1")
        self.assertEqual(texts(answer)["x"], "1")
        self.assertEqual([answer["stdout"], answer["stderr"]], [line.decode(errors="replace")] * 2)

    def test_fork_answers_once(self):
        self.assertEqual(texts(self.run_once("import os\nx = os.fork() > 0")), {"x": "True"})

    def test_thread_and_breakpoint_hold_nothing_up(self):
        source = "import threading, time\nthreading.Thread(target=time.sleep, args=[600]).start()\nbreakpoint()\nx = 1"
        self.assertEqual(texts(self.run_once(source))["x"], "1")


class Lifetimes(EvaluationTest):
    def begin_endless(self):
        command = self.command(lingering_program(self, ENDLESS))
        self.client.write(frame({"id": "endless", "method": "workspace/executeCommand", "params": command}))
        ids = written_ids(self)
        self.assertTrue(all(map(is_running, ids)))
        return ids

    def test_a_daemon_ends_with_its_evaluation(self):
        self.assertEqual(self.evaluate(lingering_program(self))["status"], "ok")
        wait_for_end(written_ids(self)[:2])

    def test_a_child_left_running_is_mentioned(self):
        source = "import subprocess, sys\np = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])"
        self.assertIn("Processes that the code left running were ended.", self.run_once(source)["notes"])

    def test_nothing_is_left_when_the_command_returns(self):
        self.variables["TMPDIR"] = str(self.write("scratch/kept").parent)
        self.assertEqual(self.run_once(lingering_program(self))["status"], "ok")
        wait_for_end(written_ids(self))
        self.assertEqual(os.listdir(self.root / "scratch"), ["kept"])

    def test_nothing_outlives_a_killed_command(self):
        arguments = self.eval_arguments(lingering_program(self, ENDLESS))
        with subprocess.Popen([BINARY, *arguments], cwd=self.root, env=self.variables) as process:
            ids = written_ids(self)
            process.kill()
        wait_for_end(ids)

    def test_nothing_outlives_a_killed_server(self):
        ids = self.begin_endless()
        self.client.process.kill()
        wait_for_end(ids)

    def test_a_killed_worker_leaves_nothing_and_is_replaced(self):
        ids = self.begin_endless()
        os.kill(ids[-1], signal.SIGKILL)
        self.assertEqual(self.client.response("endless")["result"]["status"], "crashed")
        wait_for_end(ids)
        self.assertEqual(texts(self.evaluate("x = 1")), {"x": "1"})

    def test_the_server_answers_meanwhile_and_cancels(self):
        ids = self.begin_endless()
        other = self.client.open("other.py", "import torch\nx = torch.ones(3)\n")
        self.assertIn("Tensor[3]", self.client.hover(other, 1, 0))
        self.client.notify("$/cancelRequest", id="endless")
        self.assertEqual(self.client.response("endless")["error"]["code"], -32800)
        wait_for_end(ids[:2])
        self.assertEqual(texts(self.evaluate("x = 1")), {"x": "1"})
        self.assertTrue(is_running(ids[-1]))
