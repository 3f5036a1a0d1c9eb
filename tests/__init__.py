"""The tests and benchmarks. Every process that they start runs this checkout's code.

Without the path below, a process that starts in a temporary folder would import whichever copy of
the bot is installed.
"""

import os
from pathlib import Path

os.environ["PYTHONPATH"] = str(Path(__file__).resolve().parents[1])
