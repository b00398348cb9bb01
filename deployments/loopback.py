"""The socket that our web servers listen on."""

import socket


def listen_on_loopback(port: int) -> socket.socket:
    """Port 0 picks a free one."""
    listener = socket.create_server(("127.0.0.1", port))
    # Without it a response in two parts waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
