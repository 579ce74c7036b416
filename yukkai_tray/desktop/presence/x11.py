"""Idle time from the X server's MIT-SCREEN-SAVER extension.

This uses libxcb, which Qt needs anyway. Xlib would end the process when the server dies.
"""

import ctypes
from contextlib import ExitStack
from ctypes import POINTER, Structure, c_char_p, c_int, c_size_t, c_uint, c_uint8, c_uint32, c_void_p
from functools import cache

_QUERY_INFO = 1


class _Extension(Structure):
    _fields_ = (("name", c_char_p), ("global_id", c_int))


class _Request(Structure):
    _fields_ = (("count", c_size_t), ("ext", POINTER(_Extension)), ("opcode", c_uint8), ("isvoid", c_uint8))


class _Vector(Structure):
    _fields_ = (("base", c_void_p), ("length", c_size_t))


class _Screens(Structure):
    """An iterator. `root` is its screen, whose first field is the root window."""

    _fields_ = (("root", POINTER(c_uint32)), ("rem", c_int), ("index", c_int))


class _Info(Structure):
    _fields_ = (("before", c_uint8 * 16), ("ms_since_user_input", c_uint32))


@cache
def _library() -> ctypes.CDLL:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.argtypes, xcb.xcb_connect.restype = [c_char_p, c_void_p], c_void_p
    xcb.xcb_connection_has_error.argtypes = [c_void_p]
    xcb.xcb_disconnect.argtypes = [c_void_p]
    xcb.xcb_get_setup.argtypes, xcb.xcb_get_setup.restype = [c_void_p], c_void_p
    xcb.xcb_setup_roots_iterator.argtypes, xcb.xcb_setup_roots_iterator.restype = [c_void_p], _Screens
    xcb.xcb_send_request.argtypes = [c_void_p, c_int, POINTER(_Vector), POINTER(_Request)]
    xcb.xcb_send_request.restype = c_uint
    xcb.xcb_wait_for_reply.argtypes = [c_void_p, c_uint, c_void_p]
    xcb.xcb_wait_for_reply.restype = POINTER(_Info)
    xcb.free.argtypes = [c_void_p]
    return xcb


@cache
def _extension() -> _Extension:
    """Made once: libxcb gives each new one a place in a table that never shrinks."""
    return _Extension(b"MIT-SCREEN-SAVER", 0)


def idle_seconds(display: str) -> float | None:
    """None when the server is gone or lacks the extension."""
    xcb = _library()
    # Without a protocol, libxcb tries TCP when a local display's socket is gone.
    name = f"unix/{display}" if display.startswith(":") else display
    with ExitStack() as cleanup:
        connection = xcb.xcb_connect(name.encode(), None)
        cleanup.callback(xcb.xcb_disconnect, connection)
        if xcb.xcb_connection_has_error(connection):
            return None
        root = xcb.xcb_setup_roots_iterator(xcb.xcb_get_setup(connection)).root[0]
        # libxcb fills in the request's first word, and needs two spare vectors before ours.
        words = (c_uint32 * 2)(0, root)
        vectors = (_Vector * 3)()
        vectors[2] = _Vector(ctypes.addressof(words), ctypes.sizeof(words))
        request = _Request(1, ctypes.pointer(_extension()), _QUERY_INFO, 0)
        sequence = xcb.xcb_send_request(connection, 0, vectors[2], request)
        reply = xcb.xcb_wait_for_reply(connection, sequence, None)
        cleanup.callback(xcb.free, reply)
        return int(reply.contents.ms_since_user_input) / 1000 if reply else None
