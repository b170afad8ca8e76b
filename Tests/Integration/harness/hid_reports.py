"""The HID report descriptors and reports of a precision touchpad and of a screen with a pen.

The numbers are those of the USB HID specification and its usage tables.
"""

import struct
from collections.abc import Iterator

from touches.fingers import Point

from .scripts import Script

# Millimetres, as for the devices that are made through uinput.
WIDTH, HEIGHT = 130, 80
UNITS_PER_MM = 30

# Report ids
TOUCH, MOUSE, PEN, CONTACT_LIMIT, CERTIFICATE, INPUT_MODE = range(1, 7)
CERTIFICATE_BYTES = 256

# Usages, each with its page in the upper half.
POINTER_MOUSE, X, Y = 0x01_0002, 0x01_0030, 0x01_0031
BUTTON = 0x09_0001
DIGITIZER_PEN, TOUCH_SCREEN, TOUCH_PAD, CONFIGURATION = 0x0D_0002, 0x0D_0004, 0x0D_0005, 0x0D_000E
STYLUS, FINGER, IN_RANGE, TIP, BARREL = 0x0D_0020, 0x0D_0022, 0x0D_0032, 0x0D_0042, 0x0D_0044
CONFIDENCE, CONTACT_ID, DEVICE_MODE = 0x0D_0047, 0x0D_0051, 0x0D_0052
CONTACT_COUNT, CONTACT_MAXIMUM, SCAN_TIME = 0x0D_0054, 0x0D_0055, 0x0D_0056
# The kernel knows a device for Windows 8 or later by this feature.
WINDOWS_CERTIFICATE = 0xFF00_00C5

# Item tags
USAGE_PAGE, USAGE, LOGICAL_MINIMUM, LOGICAL_MAXIMUM = 0x04, 0x08, 0x14, 0x24
PHYSICAL_MAXIMUM, UNIT_EXPONENT, UNIT = 0x44, 0x54, 0x64
REPORT_SIZE, REPORT_ID, REPORT_COUNT = 0x74, 0x84, 0x94
INPUT, COLLECTION, FEATURE, END_COLLECTION = 0x80, 0xA0, 0xB0, 0xC0
# Their values
PHYSICAL, APPLICATION, LOGICAL = range(3)
ABSOLUTE, RELATIVE = 0x02, 0x06
CENTIMETRE, HUNDREDTHS = 0x11, 0x0E


def touchpad(contacts: int) -> bytes:
    """Like a laptop's, it is a mouse too, until the driver sets its mode."""
    motion = _field(X, relative=True) + _field(Y, relative=True)
    mouse = _item(REPORT_ID, MOUSE) + _field(BUTTON, 1) + _field(BUTTON + 1, 1) + motion
    pad = _touch_report(contacts) + _field(BUTTON, 1) + _features()
    mode = _item(REPORT_ID, INPUT_MODE) + _field(DEVICE_MODE, 10, main=FEATURE)
    return (
        _collection(POINTER_MOUSE, APPLICATION, mouse)
        + _collection(TOUCH_PAD, APPLICATION, pad)
        + _collection(CONFIGURATION, APPLICATION, _collection(FINGER, LOGICAL, mode))
    )


def screen(contacts: int) -> bytes:
    stylus = _field(TIP, 1) + _field(BARREL, 1) + _field(IN_RANGE, 1) + _position()
    pen = _item(REPORT_ID, PEN) + _collection(STYLUS, PHYSICAL, stylus)
    touch = _touch_report(contacts) + _features()
    return _collection(TOUCH_SCREEN, APPLICATION, touch) + _collection(
        DIGITIZER_PEN, APPLICATION, pen
    )


def feature(report_id: int, contacts: int) -> bytes:
    bodies = {CONTACT_LIMIT: bytes([contacts]), CERTIFICATE: bytes(CERTIFICATE_BYTES)}
    return bytes([report_id]) + bodies.get(report_id, b"\0")


def touches(script: Script, contacts: int, is_screen: bool) -> Iterator[tuple[float, bytes]]:
    """Each report with its time. A contact is reported once more after it lifts, without its tip."""
    record = struct.Struct("<3B2H")
    before: dict[int, Point] = {}
    for time, down, is_clicked in script.moments():
        listed = before | down
        body = b"".join(
            record.pack(not script.fingers[number].is_palm, number in down, number, *_units(*point))
            for number, point in listed.items()
        )
        tail = struct.pack("<HB", int(time * 10_000) & 0xFFFF, len(listed))
        button = b"" if is_screen else bytes([is_clicked])
        yield time, bytes([TOUCH]) + body.ljust(record.size * contacts, b"\0") + tail + button
        before = down


def pen(x: float, y: float, is_in_range: bool) -> bytes:
    return struct.pack("<4B2H", PEN, False, False, is_in_range, *_units(x, y))


def _units(x: float, y: float) -> tuple[int, int]:
    return round(x * UNITS_PER_MM), round(y * UNITS_PER_MM)


def _touch_report(contacts: int) -> bytes:
    finger = _field(CONFIDENCE, 1) + _field(TIP, 1) + _field(CONTACT_ID) + _position()
    return (
        _item(REPORT_ID, TOUCH)
        + _collection(FINGER, LOGICAL, finger) * contacts
        + _field(SCAN_TIME, 0xFFFF)
        + _field(CONTACT_COUNT)
    )


def _features() -> bytes:
    return (
        _item(REPORT_ID, CONTACT_LIMIT)
        + _field(CONTACT_MAXIMUM, 15, main=FEATURE)
        + _item(REPORT_ID, CERTIFICATE)
        + _field(WINDOWS_CERTIFICATE, 255, main=FEATURE, count=CERTIFICATE_BYTES)
    )


def _position() -> bytes:
    axes = b"".join(
        _item(PHYSICAL_MAXIMUM, size * 10) + _field(usage, size * UNITS_PER_MM)
        for usage, size in ((X, WIDTH), (Y, HEIGHT))
    )
    unit = _item(UNIT, CENTIMETRE) + _item(UNIT_EXPONENT, HUNDREDTHS)
    return unit + axes + _item(UNIT, 0) + _item(UNIT_EXPONENT, 0) + _item(PHYSICAL_MAXIMUM, 0)


def _field(
    usage: int, maximum: int = 127, main: int = INPUT, count: int = 1, relative: bool = False
) -> bytes:
    """A value that takes one whole byte, or two if it needs them."""
    return (
        _usage(usage)
        + _item(LOGICAL_MINIMUM, -maximum if relative else 0)
        + _item(LOGICAL_MAXIMUM, maximum)
        + _item(REPORT_SIZE, 8 if maximum < 256 else 16)
        + _item(REPORT_COUNT, count)
        + _item(main, RELATIVE if relative else ABSOLUTE)
    )


def _collection(usage: int, kind: int, items: bytes) -> bytes:
    return _usage(usage) + _item(COLLECTION, kind) + items + bytes([END_COLLECTION])


def _usage(usage: int) -> bytes:
    return _item(USAGE_PAGE, usage >> 16) + _item(USAGE, usage & 0xFFFF)


def _item(tag: int, value: int) -> bytes:
    """A short item. Its two lowest bits say whether it has one, two or four bytes of data."""
    size, code = ("b", 1) if abs(value) < 0x80 else ("h", 2) if abs(value) < 0x8000 else ("i", 3)
    return struct.pack(f"<B{size}", tag | code, value)
