"""A relay that delays TCP, so that handshakes and the six connections cost what they would."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tests.support.processes import free_port


@contextmanager
def slow_line(to_port: int, round_trip: float) -> Iterator[int]:
    """A port that leads to the other. Opening a connection takes a round trip too."""
    port, loop = free_port(), asyncio.new_event_loop()

    async def carry(
        reader: asyncio.StreamReader, writer: asyncio.StreamWriter, open_at: float
    ) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def receive() -> None:
            with suppress(OSError):
                while data := await reader.read(65536):
                    on_the_way.put_nowait((max(loop.time(), open_at) + round_trip / 2, data))
            on_the_way.put_nowait((0, b""))

        receiving = asyncio.create_task(receive())
        while (piece := await on_the_way.get())[1]:
            await asyncio.sleep(piece[0] - loop.time())
            writer.write(piece[1])
        writer.close()
        await receiving

    async def join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        open_at = loop.time() + round_trip
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", to_port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(carry(reader, far_writer, open_at), carry(far_reader, writer, 0))

    async def serve() -> None:
        async with await asyncio.start_server(join, "127.0.0.1", port):
            listening.set()
            await asyncio.to_thread(done.wait)

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serve())

    listening, done = threading.Event(), threading.Event()
    thread = threading.Thread(target=run)
    thread.start()
    listening.wait()
    try:
        yield port
    finally:
        done.set()
        thread.join()
