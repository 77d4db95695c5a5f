"""As in a browser: no threads, no signals, no psutil and no ipywidgets."""

import subprocess
import sys

BARE = """
import sys, threading
sys.modules.update(dict.fromkeys("psutil signal ctypes ipywidgets traitlets IPython".split()))
def refuse(thread): raise RuntimeError("can't start new thread")
threading.Thread.start = refuse

import tracemalloc
from nimlib import ImpartialGame, LimitError, Nim, Wythoff, exercise, limits, nim_sum
from nimlib.checking import program
from nimlib.course.questions import drilling
from nimlib.widgets import editor, playing, session, stepper

def refusal(work):
    try: work()
    except LimitError as error: return error.limit

class Growing(ImpartialGame):
    def options(self, p): return [(p[0] + 1, "x" * (10**5 + p[0]))] * (p[0] < 5000)

def endless(heaps):
    while True: heaps = heaps[:1]

print(Wythoff().grundy((29, 47)) == 0)
board = session.Session(playing.Playing.start(Nim(), (2, 3)))
board.click("cut:0:1", 0)
print(board.state.match.position == (1, 1))
print(exercise("nim-sum").check(nim_sum).status)
program.CALL_SECONDS = 0.2
print("still running" in repr(exercise("nim-sum").check(endless)))
limits.megabytes = 20
print(refusal(lambda: Growing().first_wins((0, ""))))
limits.seconds, limits.megabytes = 0.1, 400
print(refusal(lambda: Wythoff().grundy((10**9, 10**9))))
print(tracemalloc.is_tracing(), sys.gettrace())
"""


def test_searches_widgets_and_checks_run_and_are_limited():
    lines = subprocess.check_output([sys.executable, "-c", BARE], text=True).splitlines()
    assert lines == ["True", "True", "correct", "True", "megabytes", "seconds", "False None"]
