"""`python -m wintable` is the command, for those whose PATH lacks pip's scripts."""

import os
import subprocess
import sys

from wintable._command import binary

if __name__ == "__main__":
    words = [str(binary()), *sys.argv[1:]]
    if os.name == "posix":
        os.execv(words[0], words)
    sys.exit(subprocess.call(words))
