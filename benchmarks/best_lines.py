"""The goals `moves` and `score` on one core, beside other searches' lines and, if given, MinimalKlondike.

Every time is processor time. MinimalKlondike's includes starting .NET, and its lines are replayed and counted
as ours are, so that turning the waste over is a move.
"""

import argparse
import re
import resource
import subprocess
import time
from collections import defaultdict

import solitaire
from solitaire import exchange
from tests.support.vectors import rows

PEER_STATES = 10_000_000
NO_NODE_LIMIT = 10**12


def families():
    """The reference lines, by goal and rules."""
    grouped = defaultdict(list)
    for row in rows("best-lines.jsonl"):
        grouped[row["goal"], tuple(row["rules"].items())].append(row)
    return grouped


def dealt(row):
    return solitaire.deal("klondike", row["seed"], **row["rules"])


def ours(row, **options):
    """The solution, its number of moves or its score, and the seconds that it took."""
    started = time.process_time()
    solution = solitaire.solve(dealt(row), goal=row["goal"], **options)
    result = len(solution.moves) if row["goal"] == "moves" else solution.score
    return solution, result, time.process_time() - started


def peers(row, executable):
    """MinimalKlondike's number of moves, or None if it found no win, and its seconds."""
    game = dealt(row)
    command = [
        executable,
        "-D",
        str(row["rules"]["draw"]),
        "-S",
        str(PEER_STATES),
        exchange.write_deal(game, "digits"),
    ]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.check_output(command, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    exchange.apply_line(game, re.search(r"^Moves: (.*)", output, re.MULTILINE)[1], "minimal-klondike")
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return game.move_count if game.status == "won" else None, seconds


def title(known):
    return f"{known[0]['goal']}, {' '.join(map(str, known[0]['rules'].values()))}, {len(known)} deals"


def at_default_effort(known):
    solutions, results, seconds = zip(*(ours(row, max_nodes=NO_NODE_LIMIT) for row in known), strict=True)
    reference = sum(row["result"][row["goal"]] for row in known)
    proven = sum(solution.proven for solution in solutions)
    print(
        f"{title(known)}: {sum(results):,} in all (reference {reference:,}), {proven} proven, "
        f"{sum(seconds) / len(known):.2f} s a deal, {max(seconds):.2f} s at most",
        flush=True,
    )


def proofs(known):
    solutions, results, seconds = zip(*(ours(row, prove=True, timeout=30) for row in known), strict=True)
    proven = sum(solution.proven for solution in solutions)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(
        f"{title(known)}: {proven} proven, {sum(results):,} in all, "
        f"{sum(seconds) / len(known):.1f} s a deal, {max(seconds):.1f} s at most, {peak} MiB at most so far",
        flush=True,
    )


def beside_peer(known, executable):
    """The three searches take turns on each deal, so that a busy machine slows them alike."""
    moves, seconds = defaultdict(int), defaultdict(float)
    for row in known:
        peer_moves, peer_seconds = peers(row, executable)
        if peer_moves is None:
            print(f"seed {row['seed']} is left out, since MinimalKlondike found no win")
            continue
        for name, (count, spent) in {
            "MinimalKlondike": (peer_moves, peer_seconds),
            "default effort": ours(row, max_nodes=NO_NODE_LIMIT)[1:],
            "--prove --timeout 30": ours(row, prove=True, timeout=30)[1:],
        }.items():
            moves[name] += count
            seconds[name] += spent
    print(title(known))
    for name in moves:
        ratio = seconds["MinimalKlondike"] / seconds[name]
        print(
            f"  {name}: {moves[name]:,} moves, {seconds[name]:.1f} s, {ratio:.1f} times as fast", flush=True
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--prove", action="store_true", help="prove the shortest wins with a waste stock")
    mode.add_argument("--minimal-klondike", metavar="EXECUTABLE", help="compare those with this program's")
    parser.add_argument("--deals", type=int, help="take only so many deals under each set of rules")
    options = parser.parse_args()
    for (goal, rules), known in families().items():
        is_comparable = goal == "moves" and dict(rules)["stock"] == "waste"
        if not options.prove and not options.minimal_klondike:
            at_default_effort(known[: options.deals])
        elif options.prove and is_comparable:
            proofs(known[: options.deals])
        elif is_comparable:
            beside_peer(known[: options.deals], options.minimal_klondike)
