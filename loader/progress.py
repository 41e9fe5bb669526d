"""How a load tells its caller what it is doing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager


class Progress:
    """Silent, and keeps the time of each stage. Subclass it to show something."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    def tell(self, message: str) -> None:
        """Something that the user should know now."""

    def show(self, stage: str, done: int = 0, total: int | None = None) -> None:
        """A stage has begun, or has come this far."""

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        self.show(name)
        started = time.perf_counter()
        yield
        self.seconds[name] = round(self.seconds.get(name, 0) + time.perf_counter() - started, 3)
