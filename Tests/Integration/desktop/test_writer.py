"""Who writes the screen's level. No mock touches the backlight, so a change is the service's."""

import signal
from pathlib import Path
from xml.etree import ElementTree

import pytest
from mocks import members_of

from harness import START, Client, Login, assert_dims, drag, perform, play_half, run, wait_for

EXTENSION = "org.gestured.Shell"
POWERDEVIL = "org.kde.ScreenBrightness"
UUID = "shell@gestured"
SLOW_DRAG = drag(0, -15, 1)
THROUGH_THE_DESKTOP = "desktop: the agent sets the brightness through the desktop"
THROUGH_SYSFS = "desktop: the agent runs, and the service writes the brightness"


@pytest.fixture
def feed(pad, keep):
    return keep(Client(request=b"1 level status\n"))


@pytest.fixture
def plasma(part):
    """Returns a function that starts it with this code for `SetBrightness`."""

    def start(code=""):
        part("org.kde.osdService", brightnessChanged="")
        powerdevil = part(POWERDEVIL, DisplaysDBusNames="2 display0 display1")
        common = {"MaxBrightness": "10000", "Brightness": "2000", "SetBrightness": code}
        for name, is_internal in {"display0": "false", "display1": "true"}.items():
            powerdevil.add_child(f"{POWERDEVIL}.Display", name, IsInternal=is_internal, **common)

    return start


@pytest.fixture
def shell(part):
    """GNOME Shell, with the extension installed and not yet enabled."""
    return part(
        "org.gnome.Shell.Extensions",
        GetExtensionInfo="ret = {'state': getattr(self, 'state', 6.0)}",
        EnableExtension="self.state = 1.0; ret = True",
        UserExtensionsEnabled="true",
    )


def last_level(feed):
    """Waits until the last gesture's level is final."""
    wait_for(lambda: (levels := feed.events("level")) and levels[-1]["final"], "the final level")
    return feed.events("level")[-1]


def wait_for_last(bus, member, is_right):
    wait_for(lambda: (calls := bus.calls(member)) and is_right(*calls[-1].arguments), member)


def kwin_level(value):
    return round(1 + 99 * value / 10000)


@pytest.mark.parametrize("code", ["", "import time; time.sleep(0.8)"], ids=["prompt", "slow"])
def test_plasma_alone_writes_and_shows_the_level(
    bus, plasma, feed, pad, start_agent, backlight, code
):
    plasma(code)
    start_agent()
    feed.expect("status", text=THROUGH_THE_DESKTOP)
    perform(pad, SLOW_DRAG)
    level = last_level(feed)
    wait_for_last(bus, "SetBrightness", lambda value, _: kwin_level(value) == level["value"])
    calls = bus.calls("SetBrightness")
    assert level["writer"] == "desktop" and backlight.level == START
    assert 21 < kwin_level(calls[0].arguments[0]) <= START, "it starts from Plasma's level"
    assert {(Path(call.target[1]).name, call.arguments[1]) for call in calls} == {("display1", 0)}
    assert bus.calls("brightnessChanged") == []


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "stopped"])
def test_sysfs_takes_over_from_an_agent_in_mid_drag(
    bus, plasma, feed, pad, start_agent, backlight, number
):
    plasma()
    agent = start_agent()
    feed.expect("status", text=THROUGH_THE_DESKTOP)
    play_rest = play_half(pad, drag(0, -40, 1.2))
    try:
        feed.expect("level", writer="desktop")
        agent.process.send_signal(number)
    finally:
        play_rest()
    try:
        level = last_level(feed)
    finally:
        agent.process.send_signal(signal.SIGCONT)
    values = [event["value"] for event in feed.events("level")]
    assert "writer" not in level and backlight.level == level["value"] > START
    assert values == sorted(values)
    if number == signal.SIGSTOP:
        wait_for_last(bus, "SetBrightness", lambda value, _: kwin_level(value) == level["value"])


def test_sysfs_takes_over_from_a_desktop_that_refuses(plasma, feed, pad, start_agent, backlight):
    plasma("raise dbus.exceptions.DBusException('no')")
    start_agent()
    feed.expect("status", text=THROUGH_THE_DESKTOP)
    perform(pad, SLOW_DRAG)
    assert last_level(feed)["value"] == backlight.level != START


def test_the_service_writes_at_a_console_and_when_told_to(
    service, bus, plasma, feed, user, pad, start_agent, backlight
):
    plasma()
    start_agent()
    feed.expect("status", text=THROUGH_THE_DESKTOP)
    console = Login("seated", terminal=3)
    try:
        console.activate()
        with Client(request=b"1 status\n") as client:
            client.expect("status", text=THROUGH_SYSFS)
        assert_dims(pad)
    finally:
        user.activate()
        run("loginctl", "terminate-session", console.session)

    service.configure('[backlight]\nwriter = "sysfs"\n')
    assert_dims(pad, drag(0, -10, 0.3))
    wait_for_last(bus, "SetBrightness", lambda value, _: kwin_level(value) == backlight.level)
    assert {call.arguments[1] for call in bus.calls("SetBrightness")} == {1}


def test_gnome_49_writes_through_the_extension(bus, shell, part, feed, pad, start_agent, backlight):
    part(EXTENSION, GetBrightness="ret = (0.2, 1, 100, True)", SetBrightness="", ShowLevel="")
    start_agent()
    feed.expect("status", text=THROUGH_THE_DESKTOP)
    perform(pad, SLOW_DRAG)
    level = last_level(feed)
    wait_for_last(bus, "SetBrightness", lambda x, show: show and int(1 + 99 * x) == level["value"])
    assert level["writer"] == "desktop" and backlight.level == START
    assert bus.calls("ShowLevel") == []


def test_gnome_48_shows_the_level_and_is_told_at_the_lift(
    bus, shell, part, pad, start_agent, backlight
):
    part(EXTENSION, GetBrightness="ret = (0.0, 0, 0, False)", ShowLevel="")
    part("org.gnome.SettingsDaemon.Power.Screen", Brightness="50")
    start_agent()
    assert_dims(pad)
    wait_for_last(bus, "ShowLevel", lambda _, share: round(share * 100) == backlight.level)
    wait_for_last(bus, "Set", lambda *x: 1 + (x[2]["data"] * 99 + 50) // 100 == backlight.level)


def test_the_extension_is_enabled_once_and_doctor_says_when_it_is_off(
    bus, shell, feed, user, pad, start_agent
):
    agent = start_agent()
    wait_for_last(bus, "EnableExtension", lambda uuid: uuid == UUID)
    agent.close()
    shell.fill(GetExtensionInfo="ret = {'state': 2.0}")
    start_agent()
    remedy = f"gnome-extensions enable {UUID}"
    wait_for(lambda: any(remedy in event["text"] for event in feed.events("status")), "the notice")
    assert remedy in user.run("gestured", "doctor").stdout
    assert len(bus.calls("EnableExtension")) == 1
    assert_dims(pad)


def test_the_installed_extension_has_the_interface_of_its_mock(pad):
    source = Path(f"/usr/share/gnome-shell/extensions/{UUID}/extension.js").read_text()
    [interface] = ElementTree.fromstring(source.split("INTERFACE = `")[1].split("`")[0])

    def types(member, direction):
        return "".join(x.get("type") for x in member if x.get("direction", "in") == direction)

    found = {x.get("name"): (x.tag, types(x, "in"), types(x, "out")) for x in interface}
    assert found == {name: member[-3:] for name, member in members_of(EXTENSION).items()}


def test_a_plasma_setting_of_the_pad_reaches_its_clone(bus, part, user, pad, start_agent):
    kwin, interface = part("org.kde.KWin.InputDeviceManager"), "org.kde.KWin.InputDevice"
    original, clone = pad.event, Path(pad.clone).name
    for node in original, clone:
        kwin.add_child(interface, node, tapToClick="false", pointerAcceleration="0")

    def ask(verb, node, *words):
        path = f"/org/kde/KWin/InputDevice/{node}"
        return bus.busctl(verb, "org.kde.KWin", path, interface, *words).split()

    start_agent()
    wait_for(lambda: any(x.target[1].endswith(clone) for x in bus.calls("GetAll")), "a first look")
    ask("set-property", original, "tapToClick", "b", "true")
    ask("set-property", original, "pointerAcceleration", "d", "0.5")
    (user.home / ".config/kcminputrc").write_text("[Libinput]\n")
    question = ("get-property", clone, "tapToClick", "pointerAcceleration")
    wait_for(lambda: ask(*question) == ["b", "true", "d", "0.5"], "the copies")
