"""Checkpoints, read and written from docs/checkpoints.md alone."""

import ctypes
import struct
import zlib

import numpy

TYPES = {1: "u1", 2: "<i4", 3: "<u4", 4: "<i8", 5: "<u8", 6: "<f4", 7: "<f8", 8: "<u2"}
BLOCK = 1 << 18


def unpack(data, size):
    if len(data) == size:
        return data
    result = ctypes.create_string_buffer(size)
    ctypes.CDLL("libzstd.so.1").ZSTD_decompress(result, ctypes.c_size_t(size), data,
                                                ctypes.c_size_t(len(data)))
    return result.raw


def read(path):
    data = path.read_bytes()
    assert data[:12] == b"FLURRYCP\1\0\0\0"
    assert data[-4:] == struct.pack("<I", zlib.crc32(data[:-4]))
    records, at = {}, 12
    while at < len(data) - 4:
        name, kind, count = struct.unpack_from(f"<x{data[at]}sBQ", data, at)
        at += len(name) + 10
        values = numpy.empty(count, TYPES[kind])
        for first in range(0, count, BLOCK):
            block = values[first:first + BLOCK].view("u1").reshape(-1, values.itemsize)
            size, = struct.unpack_from("<I", data, at)
            planes = unpack(data[at + 4:at + 4 + size], block.size)
            block[:] = numpy.frombuffer(planes, "u1").reshape(values.itemsize, -1).T
            at += 4 + size
        records[name.decode()] = values
    return records


def write(path, records, version=1):
    """Uncompressed."""
    data = b"FLURRYCP" + struct.pack("<I", version)
    for name, values in records.items():
        kind = next(number for number, code in TYPES.items() if values.dtype == code)
        data += struct.pack(f"<B{len(name)}sBQ", len(name), name.encode(), kind, len(values))
        for first in range(0, len(values), BLOCK):
            block = values[first:first + BLOCK].view("u1").reshape(-1, values.itemsize)
            data += struct.pack("<I", block.size) + block.T.tobytes()
    path.write_bytes(data + struct.pack("<I", zlib.crc32(data)))
