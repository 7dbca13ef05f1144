"""Where the board listens, and the address by which the home network reaches it."""

import errno
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Address

from voicecaller.errors import UserError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 7590
# Containers, virtual machines and tunnels: a tablet in the room is on none of these.
VIRTUAL = ("docker", "br-", "veth", "vir", "vm", "vbox", "lx", "tun", "tap", "utun", "wg", "tail")
SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921


def listen(port: int | None, share: bool) -> socket.socket:
    """Only a port that the user chose is worth refusing to play over."""
    host = "0.0.0.0" if share else LOOPBACK
    if port is None:
        try:
            return socket.create_server((host, USUAL_PORT))
        except OSError:
            return socket.create_server((host, 0))
    if not 0 <= port <= 65535:
        raise UserError(f"--port takes a number up to 65535, not {port}.")
    try:
        return socket.create_server((host, port))
    except OSError as error:
        causes = {errno.EADDRINUSE: "another program has it", errno.EACCES: "it is reserved"}
        cause = causes.get(error.errno or 0, error.strerror)
        raise UserError(
            f"The board cannot use port {port}: {cause}. Choose another, or leave --port out."
        ) from None


def home_addresses() -> list[str]:
    """This computer's addresses, the likeliest first. Only the system is asked, never a network."""

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface
        parsed = IPv4Address(address)
        return (
            name.startswith(VIRTUAL),
            parsed.is_link_local,
            not parsed.is_private,
            not address.startswith("192.168."),
        )

    ranked = sorted(_interfaces(), key=unlikeliness)
    return [address for _, address in ranked if not IPv4Address(address).is_loopback]


def _interfaces() -> list[tuple[str, str]]:
    found: list[tuple[str, str]] = []
    if sys.platform == "win32":
        with suppress(OSError):  # Windows answers for its own name from its adapters.
            found += [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
    else:
        import fcntl

        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # It has no IPv4 address.
                    reply = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("256s", name.encode()))
                    found.append((name, socket.inet_ntoa(reply[20:24])))
    return found
