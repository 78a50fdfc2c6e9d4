"""Drives the kernel with Jupyter's own client. The program is in the variable LIFE."""

import base64
import json
import os
import pathlib
import signal
import subprocess
import tempfile
import time
import unittest

import jupyter_kernel_test
import nbclient
import nbformat
from jupyter_client.manager import start_new_kernel
from jupyter_client.session import Session

LIFE = os.environ["LIFE"]
TOUR = pathlib.Path(__file__).resolve().parents[2] / "examples" / "tour.ipynb"
PATIENCE = 60


def setUpModule():
    home = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(home.cleanup)
    for name in ("JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "XDG_CONFIG_HOME"):
        os.environ[name] = os.path.join(home.name, name)
    os.chdir(home.name)
    subprocess.run([LIFE, "kernel", "--install"], check=True, stdout=subprocess.DEVNULL)


class Conformance(jupyter_kernel_test.KernelTests):
    kernel_name = "life"
    language_name = "lua"
    file_extension = ".lua"
    code_hello_world = 'print("hello, world")'
    code_stderr = 'io.stderr:write("oops");'
    code_generate_error = 'error("oops")'
    code_inspect_sample = "life.pattern"
    completion_samples = [{"text": "life.patt", "matches": {"pattern", "patterns"}}]
    complete_code_samples = ["1", "x = 1", "xq4_153", "x = 3, y = 1\n3o!", "OO.\nO.O\n"]
    incomplete_code_samples = ["if x then", "f(1,", "x = 3, y = 1", "OO."]
    invalid_code_samples = ["x = = 1"]
    code_execute_result = [{"code": "6 * 7", "result": "42"}]
    code_display_data = [{"code": 'life.show(life.pattern("glider"))', "mime": "image/png"}]


class KernelCase(unittest.TestCase):
    """Each test has a kernel of its own."""

    def setUp(self):
        self.manager, self.client = start_new_kernel(kernel_name="life", stderr=subprocess.DEVNULL)
        self.addCleanup(self.manager.shutdown_kernel, now=True)
        self.addCleanup(self.client.stop_channels)

    def run_cell(self, code, status="ok", **options):
        """The cell's outputs, each as its kind and its content."""
        outputs = []
        reply = self.client.execute_interactive(
            code, timeout=PATIENCE, output_hook=outputs.append, **options
        )
        self.assertEqual(status, reply["content"]["status"], reply["content"])
        routine = ("status", "execute_input")
        return [(m["msg_type"], m["content"]) for m in outputs if m["msg_type"] not in routine]

    def text_of(self, code, media="text/plain", **options):
        outputs = self.run_cell(code, **options)
        return "".join(c.get("text") or c.get("data", {}).get(media, "") for _, c in outputs)

    def await_output(self, kind):
        while (message := self.client.get_iopub_msg(timeout=PATIENCE))["msg_type"] != kind:
            pass
        return message["content"]

    def await_reply(self):
        return self.client.get_shell_msg(timeout=PATIENCE)["content"]


class Cells(KernelCase):
    def test_a_cell_is_an_entry_of_the_repl(self):
        self.run_cell('local p = life.pattern("acorn")')
        self.assertEqual("5206", self.text_of("local q = p\nq:lifespan() -- long\n"))
        self.assertEqual('5207\t"a"', self.text_of('_ + 1, "a"'))
        self.assertEqual("", self.text_of("p;"))
        self.assertEqual("7", self.text_of(":countAlive()"))
        self.assertTrue(self.text_of("x = 3, y = 1\n3o!\n_:countAlive()").endswith("OOO3"))
        self.assertIn("Try:", self.text_of("help"))

    def run_as(self, cell, code):
        """Runs code as JupyterLab does, which says what cell it stands in."""
        request = self.client.session.msg(
            "execute_request", {"code": code}, metadata={"cellId": cell}
        )
        self.client.shell_channel.send(request)
        self.assertEqual("ok", self.await_reply()["status"])

    def test_a_cell_that_runs_again_changes_the_locals_that_it_declared(self):
        self.run_as("a", "local n, k <const> = 1, 2 local function f() return 3 end local u = 4")
        self.run_as("b", "function g() return n, k, f(), u end")
        self.run_as("c", "local n = 0")
        self.assertEqual("1\t2\t3\t4", self.text_of("g()"))
        self.run_as(
            "a", "local new, n, k <const> = 9, 5, 6 local function f() return 7 end local u"
        )
        self.assertEqual("9\t5\t5\t6\t7\tnil", self.text_of("new, n, g()"))

    def test_a_cell_that_runs_again_keeps_its_own_meaning(self):
        for _ in range(2):
            self.run_as("a", "local f = function() return 1 end")
            self.run_as("b", "local f = function() return f() + 1 end")
            self.run_as("c", "local n = 3 local function g() return n end local n = 4")
            self.assertEqual("2\t3\t4", self.text_of("f(), g(), n"))

    def test_a_comment_may_begin_any_cell(self):
        self.assertIn("3 alive", self.text_of("-- A blinker\nx = 3, y = 1\n3o!\n-- Its end"))
        self.assertIn("3 alive", self.text_of("-- c\nxp2_7"))
        self.assertEqual("3", self.text_of("-- Its cells\n:countAlive()"))
        self.assertIn("3 x 3", self.text_of("--O\n-O-\nOOO\nprint()"))

    def test_an_error_has_its_hint_and_the_number_of_its_cell(self):
        self.run_cell("-- nothing")
        self.run_cell("function f(p)\n  p:stpe()\nend")
        [(_, error)] = self.run_cell("f(life.Plane())", status="error")
        self.assertIn("did you mean 'step'", error["evalue"])
        frames = ["  at input#2:2 in f: p:stpe()", "  at input#3:1: f(life.Plane())"]
        self.assertEqual(frames, error["traceback"][1:])

    def test_an_error_aborts_the_cells_that_wait(self):
        self.client.execute('io.read() error("x")')
        self.client.execute("ran = true")
        self.client.get_stdin_msg(timeout=PATIENCE)
        time.sleep(0.2)
        self.client.input("")
        self.assertEqual(["error", "aborted"], [self.await_reply()["status"] for _ in range(2)])
        self.assertEqual("nil", self.text_of("ran"))

    def test_expressions_are_evaluated_after_the_cell(self):
        asked = {"good": "n * 2", "bad": "n.x"}
        reply = self.client.execute(
            "local n = 21", user_expressions=asked, reply=True, timeout=PATIENCE
        )
        answers = reply["content"]["user_expressions"]
        self.assertEqual({"text/plain": "42"}, answers["good"]["data"])
        self.assertEqual("error", answers["bad"]["status"])

    def test_a_silent_cell_shows_nothing(self):
        self.assertEqual([], self.run_cell("print(1) return 2", silent=True))

    def test_completion_and_help_count_characters(self):
        code = '"é😀", life.pattern("glider"):countA'
        reply = self.client.complete(code, reply=True, timeout=PATIENCE)["content"]
        self.assertEqual((["countAlive"], len(code) - 6), (reply["matches"], reply["cursor_start"]))
        for code, cursor in (('"é", life.soup(1, {', None), ('"é", life.soup', 12)):
            reply = self.client.inspect(code, cursor, reply=True, timeout=PATIENCE)["content"]
            self.assertIn("life.soup(id", reply["data"]["text/plain"])

    def test_watch_points_to_animate(self):
        [(_, error)] = self.run_cell("life.watch()", status="error")
        self.assertRegex(error["evalue"], "terminal.*life.animate")

    def test_the_startup_file_runs_first(self):
        path = pathlib.Path(os.environ["XDG_CONFIG_HOME"], "life", "init.lua")
        path.parent.mkdir(parents=True)
        path.write_text("early = 5 error('oops')")
        self.addCleanup(path.unlink)
        self.assertRegex(self.text_of("early"), "oops(?s:.*)5$")


class Output(KernelCase):
    def test_text_and_pictures_keep_their_order(self):
        outputs = self.run_cell('for i = 1, 50 do io.write(i) life.show("x") end')
        expected = [text for i in range(1, 51) for text in (str(i), '"x"')]
        self.assertEqual(expected, [c.get("text") or c["data"]["text/plain"] for _, c in outputs])

    def test_workers_and_programs_are_heard_while_they_run(self):
        for code in (
            'life.map(1, function() io.write("a") while 1 do end end)',
            'os.execute("printf a; sleep 1000")',
        ):
            self.client.execute(code)
            self.assertEqual("a", self.await_output("stream")["text"])
            self.manager.interrupt_kernel()
            self.assertEqual("Interrupt", self.await_reply()["ename"])

    def test_bytes_become_text(self):
        code = 'io.write("\\xFF\\xC3") os.execute("sleep 0.2") io.write("\\xA9");'
        self.assertEqual("\ufffdé", self.text_of(code))

    def test_a_flood_is_cut_but_for_its_end(self):
        text = self.text_of('for i = 1, 3e5 do print(("%9d"):format(i)) end')
        self.assertLess(len(text), 1.2e6)
        self.assertRegex(text, r" 100000\n(?s:.*)\[Some output is left out(?s:.*) 300000\n$")
        outputs = self.run_cell("for i = 1, 1100 do life.show(i) end return 7")
        self.assertEqual(1002, len(outputs))
        self.assertIn("100 more outputs", outputs[-2][1]["text"])
        self.assertEqual("1\n", self.text_of("print(1)"))

    def test_slow_text_still_streams_after_a_megabyte(self):
        self.client.execute('print(("x"):rep(1e6)) os.execute("sleep 0.3; echo late; sleep 1000")')
        while "late" not in (text := self.await_output("stream")["text"]):
            self.assertNotIn("left out", text)

    def test_progress_is_one_output(self):
        code = 'local bar = life.progress(3) for _ = 1, 3 do os.execute("sleep 0.25") bar:add() end'
        kinds, contents = zip(*self.run_cell(code))
        self.assertEqual(("display_data",) + ("update_display_data",) * 3, kinds)
        self.assertEqual(1, len({c["transient"]["display_id"] for c in contents}))
        self.assertIn("66%", contents[1]["data"]["text/plain"])

    def test_a_picture_is_a_png(self):
        png = base64.b64decode(self.text_of("xq4_153", "image/png"))
        self.assertTrue(png.startswith(b"\x89PNG"))


class Input(KernelCase):
    def answering(self, *lines):
        lines = list(lines)
        return {"allow_stdin": True, "stdin_hook": lambda _: self.client.input(lines.pop(0))}

    def test_lines_come_from_the_user(self):
        answers = self.answering("é" * 5000, "1", "2 rest")
        self.assertEqual(
            "10000\t1\t2", self.text_of('#io.read(), io.stdin:read("n", "n")', **answers)
        )
        self.assertEqual('"a\\n"', self.text_of('io.read("a")', **self.answering("a", "\x04")))

    def test_the_input_cannot_be_closed(self):
        self.assertIn("cannot close", self.text_of("io.stdin:close()"))
        self.assertEqual('"b"', self.text_of("io.read()", **self.answering("b")))

    def test_there_is_none_if_the_front_end_cannot_ask(self):
        self.assertEqual("nil", self.text_of("io.read()", allow_stdin=False))

    def test_a_question_can_be_interrupted(self):
        self.client.execute("io.read()")
        self.client.get_stdin_msg(timeout=PATIENCE)
        self.manager.interrupt_kernel()
        self.assertEqual("Interrupt", self.await_reply()["ename"])
        self.assertEqual('"b"', self.text_of("io.read()", **self.answering("b")))


class Control(KernelCase):
    def start(self, code):
        self.client.execute('print("begun") ' + code)
        self.await_output("stream")

    def test_an_interrupt_stops_any_call_and_keeps_the_variables(self):
        self.run_cell("local kept = 4711")
        self.manager.interrupt_kernel()  # while nothing runs
        for code in (
            "while true do pcall(string.rep, 'a', 9) end",
            "life.Board(999, 999):randomize():step(1e15)",
            "life.searchSoups({ seed = 'a', count = 1e12 })",
            "while true do life.show(1) end",
            "while true do print(1) end",
        ):
            self.start(code)
            self.manager.interrupt_kernel()
            self.assertEqual("Interrupt", self.await_reply()["ename"])
            self.assertEqual("4711", self.text_of("kept"))

    def test_a_second_interrupt_does_not_end_the_kernel(self):
        self.start(
            "local _ <close> = setmetatable({}, { __close = function() io.popen("
            "\"trap '' INT; sleep 0.6\"):close() end }) while true do end"
        )
        for _ in range(2):
            self.manager.interrupt_kernel()
            time.sleep(0.2)
        self.assertEqual("Interrupt", self.await_reply()["ename"])

    def test_a_busy_kernel_has_a_heartbeat_and_obeys_the_control_socket(self):
        self.start("while true do end")
        heart = self.manager.connect_hb()
        self.addCleanup(heart.close)
        heart.send(b"ping")
        self.assertTrue(heart.poll(PATIENCE * 1000))
        self.assertEqual(b"ping", heart.recv())
        self.client.control_channel.send(self.client.session.msg("interrupt_request", {}))
        self.assertEqual("Interrupt", self.await_reply()["ename"])

    def test_a_restart_closes_files_and_forgets_variables(self):
        self.start('file = io.open("kept.txt", "w"):write("kept") while true do end')
        process = self.manager.provisioner.process
        self.manager.restart_kernel()
        self.client.wait_for_ready(PATIENCE)
        self.assertEqual((0, "kept"), (process.returncode, pathlib.Path("kept.txt").read_text()))
        self.assertEqual("nil", self.text_of("file"))

    def test_a_cell_that_ends_the_kernel_gets_an_error(self):
        outputs = self.run_cell('print("last") os.exit(3)', status="error")
        self.assertEqual("last\n", outputs[0][1]["text"])
        self.assertIn("has ended", outputs[1][1]["evalue"])

    def test_the_kernel_ends_with_whoever_started_it(self):
        self.manager.shutdown_kernel()
        self.manager.write_connection_file()
        jupyter = subprocess.Popen(["sleep", "1000"])
        environment = {**os.environ, "JPY_PARENT_PID": str(jupyter.pid)}
        kernel = subprocess.Popen([LIFE, "kernel", self.manager.connection_file], env=environment)
        self.client.kernel_info(reply=True, timeout=PATIENCE)
        jupyter.send_signal(signal.SIGKILL)
        jupyter.wait()
        self.assertEqual(0, kernel.wait(PATIENCE))

    def test_only_new_and_signed_messages_are_obeyed(self):
        self.run_cell("runs = 0")
        socket, content = self.client.shell_channel.socket, {"code": "runs = runs + 1"}
        for key in (b"wrong", b""):
            Session(key=key).send(socket, "execute_request", content)
        socket.send_multipart([b"<IDS|MSG>", b"short"])
        frames = self.client.session.serialize(self.client.session.msg("execute_request", content))
        socket.send_multipart(frames)
        socket.send_multipart(frames)
        self.assertEqual("1", self.text_of("runs"))

    def test_ports_that_are_taken_are_named(self):
        command = [LIFE, "kernel", self.manager.connection_file]
        result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual(1, result.returncode)
        self.assertIn("cannot listen on tcp://127.0.0.1:", result.stderr)


class Tour(unittest.TestCase):
    def test_every_cell_runs_and_each_kind_of_output_is_there(self):
        notebook = nbformat.read(TOUR, as_version=4)
        nbclient.execute(notebook, timeout=PATIENCE)
        nbformat.validate(notebook)
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        self.assertEqual([], [output for output in outputs if output.get("name") == "stderr"])
        for expected in ("image/png", "image/svg+xml", "data:image/gif", "<table", "<h1>"):
            self.assertIn(expected, json.dumps(outputs))


if __name__ == "__main__":
    unittest.main(warnings="ignore")
