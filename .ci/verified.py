"""Gives both checkers seeded mutations of some proofs. They must print the same claims, and end alike."""

import argparse
import os
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HEADER_SIZE = 8
# The Lean checker reads this many bytes at a time.
PIECE = 65536
# A section about the graph with no vertices, which claims nothing.
FILLER = bytes([1, 0, 0])


def mutate(proof: bytes, rng: random.Random) -> bytes:
    data = bytearray(proof)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        # The claims and the graphs are at the ends.
        near = rng.randrange(min(len(data), 40))
        at = rng.choice([rng.randrange(len(data)), rng.randrange(len(data)), near, len(data) - 1 - near])
        match rng.randrange(8):
            case 0 | 1:
                data[at] = (data[at] + rng.choice([-2, -1, 1, 2])) % 256
            case 2:
                data[at] ^= 1 << rng.randrange(8)
            case 3:
                data[at] = rng.randrange(rng.choice([8, 256]))
            case 4:
                del data[at : at + rng.randint(1, 3)]
            case 5:
                source = rng.randrange(len(data))
                data[at:at] = data[source : source + rng.randint(1, 8)]
            case 6:
                data[at : at + 2] = data[at : at + 2][::-1]
            case _:
                # If this byte ends a number, that gets a longer form.
                data[at : at + 1] = [data[at] | 128, *[128] * rng.choice([0, 0, 7, 8]), 0]
    if rng.randrange(32) == 0:
        del data[rng.randrange(len(data)) :]
    if rng.randrange(8) == 0:
        # A piece then ends within the proof.
        data[HEADER_SIZE:HEADER_SIZE] = FILLER * ((PIECE - rng.randrange(len(proof))) // len(FILLER))
    return bytes(data)


def verdict(command: list[str], proof: bytes) -> tuple[int, bytes]:
    run = subprocess.run([*command, "-"], input=proof, capture_output=True, timeout=600, check=False)
    return run.returncode, run.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wintable")
    parser.add_argument("verified")
    parser.add_argument("proofs", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=4000)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    proofs = [path.read_bytes() for path in args.proofs]

    def compare(seed: int) -> int:
        index = seed % len(proofs)
        mutant = mutate(proofs[index], random.Random(seed))
        rust, lean = verdict([args.wintable, "check", "--json"], mutant), verdict([args.verified], mutant)
        if rust != lean or rust[0] not in (0, 1):
            sys.exit(f"verified: seed {seed} of {args.proofs[index]} gives {rust} in Rust, {lean} in Lean")
        return rust[0]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        codes = Counter(pool.map(compare, range(args.first_seed, args.first_seed + args.count)))
    if not codes[0] or not codes[1]:
        sys.exit("verified: some mutations should be accepted, and some rejected")
    print(f"verified: both checkers accept {codes[0]} mutations, and reject {codes[1]}")


if __name__ == "__main__":
    main()
