"""write_ramp.py BITS INTERLACED: a PNG in which every pixel has a grey of its own."""

import struct
import sys
import zlib

WIDTH, HEIGHT = 19, 13
bits, interlaced = map(int, sys.argv[1:])

# Each pass's first column and row, and its steps.
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
ADAM7.append((0, 1, 1, 2))

rows = b"".join(
    b"\0" + b"".join(bytes([y * WIDTH + x]) * (bits // 8) for x in range(left, WIDTH, across))
    for left, top, across, down in (ADAM7 if interlaced else [(0, 0, 1, 1)])
    for y in range(top, HEIGHT, down)
)
header = struct.pack(">IIBBBBB", WIDTH, HEIGHT, bits, 0, 0, 0, interlaced)
sys.stdout.buffer.write(b"\x89PNG\r\n\x1a\n")
for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"):
    length, checksum = struct.pack(">I", len(chunk) - 4), struct.pack(">I", zlib.crc32(chunk))
    sys.stdout.buffer.write(length + chunk + checksum)
