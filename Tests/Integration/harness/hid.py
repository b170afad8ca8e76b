"""Touch hardware made through uhid, so that the kernel's hid-multitouch driver makes its events."""

import os
import select
import struct
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import evdev
from evdev import ecodes as e

from touches.evemu import Axis, Description

from . import hid_reports as reports
from .device import Device
from .hardware import Frame
from .process import run, wait_for
from .scripts import Script

# The event types of linux/uhid.h, and the size of its struct uhid_event.
GET_REPORT, GET_REPORT_REPLY, CREATE2, INPUT2, SET_REPORT, SET_REPORT_REPLY = range(9, 15)
EVENT_SIZE = 4380
# Seconds. The driver lifts every contact after 100 ms without a report.
REPEAT_PERIOD = 0.02


@dataclass(frozen=True)
class HidModel:
    """A kind of hardware that `plug` can make."""

    name: str
    product: int
    is_screen: bool
    contacts: int


PRECISION_PAD = HidModel("Test Precision", 0x11, is_screen=False, contacts=5)
PEN_SCREEN = HidModel("Test Digitizer", 0x12, is_screen=True, contacts=10)


class HidDevice(Device):
    """The touch node of a HID device. A pad has a mouse node beside it, and a screen a pen's."""

    def __init__(self, model: HidModel) -> None:
        if not Path("/sys/module/uhid").exists():
            run("modprobe", "--all", "uhid", "hid-multitouch")
        self._model = model
        self._repeated: Frame | None = None
        self._lock = threading.Lock()
        self._wakeup = os.eventfd(0)
        self._is_closing = False
        self.fd = os.open("/dev/uhid", os.O_RDWR)
        self._firmware = threading.Thread(target=self._run_firmware, daemon=True)
        self._firmware.start()

        phys = f"test-{uuid4().hex}"
        layout = (reports.screen if model.is_screen else reports.touchpad)(model.contacts)
        ids = (e.BUS_I2C, 0x1209, model.product, 0x100, 0)
        texts = (model.name.encode(), phys.encode(), b"")
        os.write(
            self.fd, struct.pack("I128s64s64s2H4I", CREATE2, *texts, len(layout), *ids) + layout
        )

        nodes = wait_for(lambda: len(found := _nodes_at(phys)) == 2 and found or None, "the driver")
        run("udevadm", "settle")
        descriptions = {node: _describe(node) for node in nodes}
        [self.node] = [node for node in nodes if e.ABS_MT_SLOT in descriptions[node].axes]
        [self.sibling] = set(nodes) - {self.node}
        self.description = descriptions[self.node]
        self.name, self.event = self.description.name, Path(self.node).name

    def frames(self, script: Script) -> list[Frame]:
        return [
            Frame(time, _input(report))
            for time, report in reports.touches(script, self._model.contacts, self._model.is_screen)
        ]

    def pen_frame(self, time: float, x: float, y: float, is_in_range: bool = True) -> Frame:
        """The screen's pen hovers at a place in millimetres, or has left."""
        return Frame(time, _input(reports.pen(x, y, is_in_range)))

    def repeat(self, frame: Frame | None) -> None:
        with self._lock:
            self._repeated = frame
        if frame:
            os.eventfd_write(self._wakeup, 1)

    def close(self) -> None:
        if self.fd >= 0:
            self._is_closing = True
            os.eventfd_write(self._wakeup, 1)
            self._firmware.join()
            os.close(self._wakeup)
        super().close()

    def _run_firmware(self) -> None:
        """Sleeps unless the driver asks something or a contact rests, to spare the player."""
        while not self._is_closing:
            timeout = REPEAT_PERIOD if self._repeated else None
            ready = select.select([self.fd, self._wakeup], [], [], timeout)[0]
            if self._wakeup in ready:
                os.eventfd_read(self._wakeup)
            if self.fd in ready:
                self._answer(os.read(self.fd, EVENT_SIZE))
            with self._lock:
                if self._repeated:
                    os.write(self.fd, self._repeated.data)

    def _answer(self, event: bytes) -> None:
        kind, request, report_id = struct.unpack_from("IIB", event)
        if kind == GET_REPORT:
            data = reports.feature(report_id, self._model.contacts)
            os.write(self.fd, struct.pack("IIHH", GET_REPORT_REPLY, request, 0, len(data)) + data)
        elif kind == SET_REPORT:
            os.write(self.fd, struct.pack("IIH", SET_REPORT_REPLY, request, 0))


def plug(hardware: Description | HidModel) -> Device:
    """Makes a device through uinput or uhid, whichever the hardware calls for."""
    return HidDevice(hardware) if isinstance(hardware, HidModel) else Device(hardware)


def _input(report: bytes) -> bytes:
    return struct.pack("IH", INPUT2, len(report)) + report


def _nodes_at(phys: str) -> list[str]:
    nodes = []
    for event in Path("/sys/class/input").glob("event*"):
        with suppress(OSError):  # The node is being added or removed.
            if (event / "device/phys").read_text().strip() == phys:
                nodes.append(f"/dev/input/{event.name}")
    return nodes


def _describe(node: str) -> Description:
    with closing(evdev.InputDevice(node)) as device:
        codes = device.capabilities(absinfo=False)
        return Description(
            device.name,
            tuple(device.info),
            frozenset(device.input_props()),
            frozenset((kind, code) for kind in codes if kind for code in codes[kind]),
            {code: Axis(*device.absinfo(code)[1:]) for code in codes.get(e.EV_ABS, [])},
        )
