"""A stock Firefox, driven by its own protocol, Marionette: Playwright drives only a patched one."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.support import firefox

PATIENCE = 180  # Seconds.


@contextmanager
def marionette(profile):
    """Start Firefox offline with an empty profile. Yields a function that runs a WebDriver command."""
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
    words = [firefox(), "--headless", "--marionette", "--offline", "--no-remote", "--profile", profile]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            address = ("127.0.0.1", _port(profile / "MarionetteActivePort", process))
            with (
                socket.create_connection(address, PATIENCE) as connection,
                connection.makefile("rb") as stream,
            ):

                def run(command, **parameters):
                    message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
                    connection.sendall(b"%d:%s" % (len(message), message))
                    _, _, error, result = _received(stream)
                    assert error is None, error
                    return result

                _received(stream)  # The greeting.
                run("NewSession")
                run("SetTimeouts", script=1000 * PATIENCE)
                yield run
        finally:
            process.terminate()


def _port(file, process):
    deadline = time.monotonic() + PATIENCE
    while not (file.exists() and (port := file.read_text())):
        assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
        time.sleep(0.1)
    return int(port)


def _received(stream):
    length = b""
    while (character := stream.read(1)) not in (b":", b""):
        length += character
    return json.loads(stream.read(int(length)))
