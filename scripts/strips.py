"""Proves and checks the theorem of one strip with the command, for the scripts about strips."""

import argparse
import json
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Row = dict[str, str]
EDGES = ["inside", "next", "first", "last", "every"]
INCOMPLETE = 3


@dataclass
class Attempt:
    is_closed: bool
    sentence: str
    seconds: float
    proof_bytes: int = 0
    checking_seconds: float = 0.0
    claims: list[dict[str, Any]] = field(default_factory=list)

    def winner(self, length: int) -> str | None:
        """By the claims that `wintable check` has verified."""
        for claim in self.claims:
            distance = length - claim.get("from", 0)
            if claim.get("length") == length or (
                "step" in claim and distance >= 0 == distance % claim["step"]
            ):
                return str(claim["winner"])
        return None


def add_options(parser: argparse.ArgumentParser, timeout: float) -> None:
    parser.add_argument("--wintable", default="target/release/wintable", help="default: %(default)s")
    parser.add_argument(
        "--timeout", type=float, default=timeout, help="for each strip; default: %(default)s s"
    )
    parser.add_argument("--threads", type=int, default=2, help="default: %(default)s")


def flags(strip: Row) -> list[str]:
    """The family's words for a row that has `width`, and perhaps `ring` and each kind of edge."""
    edges = [f"--{name}={strip[name]}" for name in EDGES if strip.get(name)]
    return ["strip", "--width", strip["width"], *edges, *["--ring"] * (strip.get("ring") == "true")]


def prove(strip: Row, options: argparse.Namespace) -> Attempt:
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder, "strip.proof")
        command = [options.wintable, "col", "prove", *flags(strip), "--length", strip.get("from", "1") + ".."]
        command += ["--timeout", str(options.timeout), "--threads", str(options.threads), "-q", "-o", proof]
        start = time.perf_counter()
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if done.returncode != INCOMPLETE:
            done.check_returncode()
        attempt = Attempt(done.returncode == 0, done.stdout.strip(), time.perf_counter() - start)
        if proof.exists():
            start = time.perf_counter()
            lines = subprocess.check_output([options.wintable, "check", "--json", "-q", proof], text=True)
            attempt.checking_seconds, attempt.proof_bytes = time.perf_counter() - start, proof.stat().st_size
            attempt.claims = [json.loads(line) for line in lines.splitlines()]
        return attempt
