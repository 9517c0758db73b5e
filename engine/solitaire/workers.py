"""Work spread over processes or any executor, with results in the order of the work.

loky is no better than the standard pool here. It also hangs if a worker is killed while it sends an answer,
and it never forks, so each of its workers must import everything again.
"""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from solitaire.core.errors import Interrupted, StorageError, UnfinishedError, UsageError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Answer = TypeVar("Answer")

# Fewer tasks than this are not worth starting processes for, unless a number of jobs was given.
_FEW_TASKS = 3
# Windows can't wait for more processes at once.
_MOST_WORKERS_ON_WINDOWS = 61
_NO_GUARD = (
    "the worker processes could not start. Each one imports your script again, so save it as a file and "
    'put its work under `if __name__ == "__main__":`, or pass jobs=1'
)


def ordered_map(
    work: Callable[[Task], Answer], tasks: Iterable[Task], jobs: int | None, *, backlog: int = 4
) -> Generator[Answer, None, None]:
    """`jobs` of None is every core. At most `backlog` tasks a process are under way, so memory stays flat."""
    if jobs is not None and not (isinstance(jobs, int) and jobs >= 1):
        raise UsageError(f"jobs is a whole number, 1 or more, not {jobs!r}")
    tasks = iter(tasks)
    first = list(islice(tasks, jobs or max(usable_cores(), _FEW_TASKS)))
    workers = min(jobs or (usable_cores() if len(first) >= _FEW_TASKS else 1), len(first))
    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    if workers <= 1:
        yield from map(work, chain(first, tasks))
    else:
        yield from _map_in_processes(work, chain(first, tasks), workers, workers * backlog)


def map_on(
    executor: "Executor", work: Callable[[Task], Answer], tasks: Iterable[Task], most_pending: int
) -> Generator[Answer, None, None]:
    """The executor stays open. Tasks that have not begun when the caller stops are cancelled."""
    pending: deque[Future[Answer]] = deque()
    try:
        yield from _in_order(lambda task: executor.submit(work, task), tasks, most_pending, pending)
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def keeping_result(result_so_far: Callable[[], object]) -> Iterator[None]:
    """If Ctrl-C, a failed save or a lost worker ends the block, the error carries what it had found."""
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted(result_so_far()) from None
    except StorageError as cause:
        error = UnfinishedError(cause.message, file=cause.file)
        error.result = result_so_far()
        raise error from None


def _in_order(
    submit: "Callable[[Task], Future[Answer]]",
    tasks: Iterable[Task],
    most_pending: int,
    pending: "deque[Future[Answer]]",
) -> Generator[Answer, None, None]:
    for task in tasks:
        pending.append(submit(task))
        while pending and (len(pending) >= most_pending or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _map_in_processes(
    work: Callable[[Task], Answer], tasks: Iterable[Task], workers: int, most_pending: int
) -> Generator[Answer, None, None]:
    with _ctrl_c_blocked():
        import multiprocessing
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    if getattr(multiprocessing.current_process(), "_inheriting", False):
        # This is a worker that runs a script without a guard as it starts. Its parent will say so, once.
        raise SystemExit(1)
    callers_own = set(multiprocessing.active_children())
    # A fork server is shared with the caller, and its workers would not inherit our postponing of Ctrl-C.
    method = "fork" if multiprocessing.get_start_method() == "fork" else "spawn"
    with _ctrl_c_blocked():
        pool = ProcessPoolExecutor(workers, multiprocessing.get_context(method), initializer=_start_worker)
    if sys.platform == "win32":
        _mend_for_wine(pool)
    try:
        _check_workers_start(pool)
        yield from _in_order(partial(_submit, pool, work), tasks, most_pending, deque())
    except BrokenExecutor:
        raise StorageError(
            "a worker process was killed, perhaps for lack of memory: try fewer jobs"
        ) from None
    except BaseException:
        with _ctrl_c_blocked():
            for worker in set(multiprocessing.active_children()) - callers_own:
                worker.kill()
            _stop_waiting_for_answers(pool)
        raise
    finally:
        pool.shutdown()


def _submit(pool: "Executor", work: Callable[..., Answer], *arguments: object) -> "Future[Answer]":
    """Any task may start a worker."""
    with _ctrl_c_blocked():
        return pool.submit(work, *arguments)


@contextmanager
def ctrl_c_postponed() -> Iterator[None]:
    """Ctrl-C waits for the end of the block. A second one doesn't."""
    # Only the main thread may handle signals, and a handler that Python didn't install can't be put back.
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not usual:
        yield
        return
    presses: list[int] = []

    def postpone(number: int, _frame: object) -> None:
        presses.append(number)
        signal.signal(signal.SIGINT, usual)

    signal.signal(signal.SIGINT, postpone)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if presses:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Python drops a Ctrl-C that comes during a fork, and a worker that is starting prints a traceback."""
    with ctrl_c_postponed(), ExitStack() as restore:
        if sys.platform != "win32":
            # Unlike a handler, this is inherited by a new interpreter.
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


def _stop_waiting_for_answers(pool: Any) -> None:
    """If a killed worker was sending an answer, the pool waits for the rest while its own end is open."""
    # This reaches into the pool, which a later Python may build differently.
    with suppress(AttributeError):
        pool._result_queue._writer.close()


def _check_workers_start(pool: "Executor") -> None:
    from concurrent.futures import BrokenExecutor

    try:
        _submit(pool, int).result()
    except (BrokenExecutor, ConnectionError, EOFError):
        raise UsageError(_NO_GUARD) from None


def _mend_for_wine(pool: Any) -> None:
    """The pool wakes its manager with empty messages. Wine loses those, and the pool then waits for ever."""
    import ctypes

    if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
        # This reaches into the pool, which a later Python may build differently.
        with suppress(AttributeError):
            pipe = pool._executor_manager_thread_wakeup._writer
            send = pipe.send_bytes
            pipe.send_bytes = lambda message: send(message or b"wake")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker() -> None:
    import multiprocessing

    # Ctrl-C is the parent's to handle, and a worker must not outlive it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
