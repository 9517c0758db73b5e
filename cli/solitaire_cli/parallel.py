"""Work spread over processes, with results in the order of the work."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import chain, islice
from typing import TypeVar

from solitaire.core.errors import StorageError

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


def ordered_map(
    work: Callable[[Task], Outcome], tasks: Iterable[Task], jobs: int | None, *, backlog: int = 4
) -> Generator[Outcome, None, None]:
    """At most `backlog` tasks for each process are under way, which keeps memory flat."""
    tasks = iter(tasks)
    # With no number given, a few tasks are not worth starting processes for.
    first = list(islice(tasks, jobs or max(_cores(), 3)))
    workers = min(jobs or (_cores() if len(first) >= 3 else 1), len(first))
    if workers <= 1:
        yield from map(work, chain(first, tasks))
        return

    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start_worker)
    pending: deque[Future[Outcome]] = deque()
    try:
        for task in chain(first, tasks):
            pending.append(pool.submit(work, task))
            while pending and (len(pending) >= workers * backlog or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise StorageError(
            "a worker process was killed, perhaps for lack of memory: try fewer --jobs"
        ) from None
    except BaseException:
        for child in multiprocessing.active_children():
            child.kill()
        raise
    finally:
        pool.shutdown()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    import multiprocessing
    import threading

    # Ctrl-C is the parent's to handle, and a worker must not outlive it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
