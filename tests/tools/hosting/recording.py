"""A relay on 127.0.0.1 that keeps every byte which passes between one client and a host."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Recording:
    """`link` leads to a seat through the relay. Only the full log of a finished match is left out of `received`."""

    def __init__(self, served, seat, listener):
        self.seat, self.token = seat, urlsplit(served.links[seat]).path.removeprefix("/")
        self.link = f"http://127.0.0.1:{listener.getsockname()[1]}/{self.token}"
        self._served, self._listener = served, listener
        self._requests, self._answers = [], []

    @property
    def sent(self):
        return b"\n".join(self._requests).decode(errors="replace")

    @property
    def received(self):
        return b"\n".join(self._answers).decode(errors="replace")

    def accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=[client], daemon=True).start()

    def _relay(self, client):
        requests, answers, is_full_log = bytearray(), bytearray(), False
        self._requests.append(requests)
        self._answers.append(answers)

        def keep_request(data):
            nonlocal is_full_log
            is_full_log = data.startswith(f"GET /{self.token}/full ".encode()) and bool(self._served.match.outcome)
            requests.extend(data)

        def keep_answer(data):
            if not is_full_log:
                answers.extend(data)

        with suppress(OSError), client, socket.create_connection(("127.0.0.1", self._served.port)) as host:
            threading.Thread(target=_pass_on, args=[client, host, keep_request], daemon=True).start()
            _pass_on(host, client, keep_answer)


def _pass_on(source, target, keep):
    with suppress(OSError):
        while data := source.recv(2**16):
            keep(data)
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


@contextmanager
def recorded(served, seat):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        recording = Recording(served, seat, listener)
        threading.Thread(target=recording.accept, daemon=True).start()
        try:
            yield recording
        finally:
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)
