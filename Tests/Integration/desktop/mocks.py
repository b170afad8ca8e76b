"""Parts of desktops on a real session bus, with only the members that interfaces.txt lists."""

from collections import namedtuple
from fnmatch import fnmatch
from pathlib import Path

from harness import Mock

Member = namedtuple("Member", "desktop service path interface name kind signature result")
MEMBERS = [
    Member(*("" if word == "-" else word for word in line.split()))
    for line in Path(__file__).with_name("interfaces.txt").read_text().splitlines()
    if line and not line.startswith("#")
]


def members_of(interface):
    return {member.name: member for member in MEMBERS if member.interface == interface}


class Part(Mock):
    """A service, with the object that has `interface`."""

    def __init__(self, bus, interface):
        self.interface = interface
        first = next(iter(members_of(interface).values()))
        super().__init__(bus, first.service, first.path, interface)

    def fill(self, **members):
        """Takes the code of each method and the value of each property."""
        return self._fill("", self.interface, members)

    def add_child(self, interface, name, **members):
        path = next(iter(members_of(interface).values())).path.replace("*", name)
        self.add_object(path, interface)
        return self._fill(path, interface, members)

    def _fill(self, path, interface, members):
        for name, text in members.items():
            member = members_of(interface)[name]
            if member.kind == "method":
                self.add_method(name, member.signature, member.result, text, path)
            else:
                self.add_property(name, f"{member.signature} {text}", path)
        return self


def assert_calls_are_as_listed(bus):
    """A mock would convert an argument of the wrong type, which a desktop refuses."""
    for member in MEMBERS:
        for call in bus.calls(member.name) if member.kind == "method" else []:
            service, path, interface = call.target
            if interface == member.interface:
                assert (service, call.signature) == (member.service, member.signature), call
                assert fnmatch(path, member.path), call
    for call in bus.calls("Set"):
        interface, name, value = call.arguments
        assert value["type"] == members_of(interface)[name].signature, call
