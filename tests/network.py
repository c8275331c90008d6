"""A relay on loopback that stands for the network between a browser and the app: slow, cut, silent or filtering."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tests.harness import free_port


class Relay:
    def __init__(self, target_port: int, round_trip: float = 0) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.blocked: bytes | None = None
        """A connection that sends these bytes is closed; with `b""`, every one is."""
        self._target_port = target_port
        self._delay = round_trip / 2
        self._writers: set[asyncio.StreamWriter] = set()
        self._silenced: set[asyncio.StreamWriter] = set()
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()

    def cut(self) -> None:
        """Close every connection and refuse new ones."""
        self.blocked = b""
        self._loop.call_soon_threadsafe(self._close_all)

    def fall_silent(self) -> None:
        """As when Wi-Fi fades: open connections never carry another byte, and nobody is told."""
        self.blocked = b""
        self._silenced = self._writers.copy()

    def restore(self) -> None:
        self.blocked = None

    def _close_all(self) -> None:
        for writer in self._writers:
            writer.close()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, outward: bool) -> None:
        parcels: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def collect() -> None:
            with suppress(OSError):
                while data := await reader.read(1 << 16):
                    if writer in self._silenced:
                        continue
                    if outward and self.blocked is not None and self.blocked in data:
                        break
                    parcels.put_nowait((self._loop.time() + self._delay, data))
            parcels.put_nowait((0, b""))

        self._writers.add(writer)
        collecting = asyncio.create_task(collect())
        try:
            while (parcel := await parcels.get())[1] and not writer.is_closing():
                await asyncio.sleep(parcel[0] - self._loop.time())
                writer.write(parcel[1])
        finally:
            collecting.cancel()
            if writer not in self._silenced:
                self._writers.discard(writer)
                writer.close()

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            app_reader, app_writer = await asyncio.open_connection("127.0.0.1", self._target_port)
        except OSError:
            writer.close()
            return
        with suppress(asyncio.CancelledError):
            await asyncio.gather(self._carry(reader, app_writer, True), self._carry(app_reader, writer, False))

    async def _serve(self, ready: threading.Event) -> None:
        listener = await asyncio.start_server(self._connect, "127.0.0.1", self.port)
        ready.set()
        await self._stop.wait()
        listener.close()
        self._close_all()

    @contextmanager
    def running(self) -> Iterator["Relay"]:
        ready = threading.Event()

        def run() -> None:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(ready))

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        ready.wait()
        try:
            yield self
        finally:
            self._loop.call_soon_threadsafe(self._stop.set)
            thread.join()
