"""Another program that writes to the journal "g", and may die as it does."""

import subprocess
import sys

WRITER = """
import os, sys
from assistant.cluedo.play import CluedoPlay
from assistant.storage.files import Files
import filelock

name, entries, dies_at = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
steps = 0

def count(frame, event, argument):
    global steps
    if frame.f_code.co_filename.endswith(("files.py", "disk.py", "store.py")):
        steps += frame.f_code.co_name in ("locked", "replace_file", "_beside", "_move", "_save")
        if steps == dies_at:
            os._exit(9)
        return count

sys.settrace(count if dies_at > 0 else None)
for n in range(entries):
    CluedoPlay(Files(), "g").add(f"Bob lacks rope # {name} {n}")
"""


def writer(name, entries, dies_at=0):
    return subprocess.Popen([sys.executable, "-c", WRITER, str(name), str(entries), str(dies_at)])
