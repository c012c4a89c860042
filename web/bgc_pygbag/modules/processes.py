"""`multiprocessing`, on the game's threads. A worker gets copies of its arguments, as a process would."""

import copy
import queue
import threading
from collections.abc import Callable, Iterable
from concurrent import futures
from types import ModuleType, SimpleNamespace
from typing import Any, Self

from ..patching import replace

WORKERS = 2


class _Shared:
    """Something that processes have in common, so a worker gets the thing itself."""

    def __deepcopy__(self, _memo: object) -> Self:
        return self


def _shared(base: type) -> type:
    return type(base.__name__, (_Shared, base), {})


def _copied(value: Any) -> Any:
    """Copy a value.

    One that cannot be pickled could reach a process only by a fork, and is passed as it is.
    """
    try:
        return copy.deepcopy(value)
    except (TypeError, copy.Error):
        return type(value)(map(_copied, value)) if isinstance(value, tuple | list) else value


class Process(threading.Thread):
    """A thread with a process's methods."""

    exitcode: int | None = None
    pid = property(lambda self: self.ident)

    def start(self) -> None:
        members = vars(self)
        members.update(_args=_copied(members["_args"]), _kwargs=_copied(members["_kwargs"]))
        run = self.run

        def run_to_its_end() -> None:
            run()
            self.exitcode = 0

        members["run"] = run_to_its_end
        super().start()

    def terminate(self) -> None:
        if self.is_alive():
            self.exitcode = -15
            self.abandon()  # type: ignore[attr-defined]

    kill = terminate

    def close(self) -> None:
        """Do nothing, as a thread holds no resources."""


class Queue(_Shared, queue.Queue[Any]):
    """A queue that copies what is put in it."""

    def put(self, item: Any, block: bool = True, timeout: float | None = None) -> None:
        super().put(_copied(item), block, timeout)

    def close(self) -> None:
        """Do nothing, as no thread feeds this queue."""

    join_thread = cancel_join_thread = close


class Connection(_Shared):
    """One end of a pipe."""

    def __init__(self, incoming: Queue, outgoing: Queue) -> None:
        self._incoming, self.recv, self.send, self.close = (
            incoming,
            incoming.get,
            outgoing.put,
            outgoing.close,
        )

    def poll(self, timeout: float | None = 0) -> bool:
        with self._incoming.not_empty:
            return bool(self._incoming.not_empty.wait_for(lambda: self._incoming.queue, timeout))


def pipe(duplex: bool = True) -> tuple[Connection, Connection]:
    one, other = Queue(), Queue()
    return Connection(one, other), Connection(other, one)


class Lock(_Shared):
    """A lock of the game's threads."""

    def __init__(self) -> None:
        lock = threading.Lock()
        self.acquire, self.release = lock.acquire, lock.release

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()


class Value(_Shared):
    """A number that processes share."""

    def __init__(self, _type: object = None, value: object = 0, lock: object = True) -> None:
        self.value, self._lock = value, Lock()

    def get_lock(self) -> Lock:
        return self._lock


class Executor(futures.ThreadPoolExecutor):
    """Stands in for `ProcessPoolExecutor`."""

    def __init__(
        self, max_workers: int | None = None, mp_context: object = None, *rest: Any, **named: Any
    ) -> None:
        super().__init__(max_workers or WORKERS, "", *rest, **named)

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> futures.Future[Any]:
        return super().submit(function, *_copied(args), **_copied(kwargs))


class Pool(Executor):
    """Stands in for `multiprocessing.Pool`."""

    def __init__(self, processes: int | None = None, initializer: Any = None, initargs: Any = ()) -> None:
        super().__init__(processes, None, initializer, initargs)

    def apply_async(
        self, func: Any, args: Any = (), kwds: Any = None, callback: Any = None
    ) -> SimpleNamespace:
        future = self.submit(func, *args, **kwds or {})
        if callback:
            future.add_done_callback(lambda done: done.exception() or callback(done.result()))
        return SimpleNamespace(
            get=future.result,
            ready=future.done,
            wait=lambda timeout=None: futures.wait([future], timeout),
            successful=lambda: not future.exception(),
        )

    def starmap_async(
        self, func: Any, iterable: Iterable[Any], chunksize: object = None, callback: Any = None
    ) -> Any:
        return self.apply_async(lambda rows: [func(*row) for row in rows], [list(iterable)], None, callback)

    def map_async(
        self, func: Any, iterable: Iterable[Any], chunksize: object = None, callback: Any = None
    ) -> Any:
        return self.starmap_async(func, zip(iterable), None, callback)

    def starmap(self, *arguments: Any, **named: Any) -> Any:
        return self.starmap_async(*arguments, **named).get()

    def map(self, *arguments: Any, **named: Any) -> Any:
        return self.map_async(*arguments, **named).get()

    def apply(self, *arguments: Any, **named: Any) -> Any:
        return self.apply_async(*arguments, **named).get()

    def imap(self, func: Any, iterable: Iterable[Any], chunksize: object = None) -> Any:
        return super().map(func, iterable)

    def close(self) -> None:
        self.shutdown(wait=False)

    def join(self) -> None:
        self.shutdown()

    imap_unordered, terminate = imap, close


_List, _Dict, _Event = _shared(list), _shared(dict), _shared(threading.Event)
_OBJECTS: dict[str, Any] = {
    **dict.fromkeys(("Queue", "SimpleQueue", "JoinableQueue"), Queue),
    "Lock": Lock,
    "Event": _Event,
    "Semaphore": _shared(threading.Semaphore),
    "Value": Value,
    "Array": lambda _type, values, lock=True: _List([0] * values if isinstance(values, int) else values),
}


class Manager(SimpleNamespace):
    """Makes the objects that processes share."""

    def __init__(self) -> None:
        super().__init__(**_OBJECTS, list=_List, dict=_Dict, Namespace=_shared(SimpleNamespace))

    def __enter__(self) -> Self:
        return self

    def shutdown(self, *_: object) -> None:
        """Do nothing, as there is no server."""

    __exit__ = shutdown


def fill(module: ModuleType) -> None:
    replace(module, **_OBJECTS, Process=Process, Pool=Pool, ThreadPool=Pool, Manager=Manager)
    replace(module, Pipe=pipe, Connection=Connection, TimeoutError=TimeoutError)
    replace(module, cpu_count=lambda: WORKERS, current_process=threading.current_thread)
    replace(module, freeze_support=lambda: None, set_start_method=lambda *_, **__: None)
    replace(module, get_context=lambda *_: module)
