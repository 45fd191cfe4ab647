"""Runs the binary that WINTABLE names."""

import os
import subprocess


def wintable(request, *more, refused=False):
    """What the command prints, or else why it is refused."""
    command = [os.environ["WINTABLE"], *request.split(), *more]
    done = subprocess.run(command, text=True, capture_output=True, check=False)
    assert done.returncode in ((2,) if refused else (0, 3)), done.stderr
    return done.stderr if refused else done.stdout
