"""What a lock or a greeter holds back, and that the clone outlives them."""

from harness import (
    CLICKPAD,
    FORWARDING,
    UP,
    Daemon,
    Device,
    Login,
    Rig,
    run,
    system_bus_at,
    system_bus_proxy,
    wait_for,
)

KEYS = '[gesture.brightness]\naction = "keys"\nkeys = ["KEY_A"]\nrepeat = 10\n'
LOCKED = f"{FORWARDING}: the screen is locked"


def assert_types(rig):
    wait_for(lambda: rig.play(UP).seen.keys == ["+KEY_A", "-KEY_A"], "the keys")


def assert_held_back(rig):
    rig.daemon.expect_device(rig.device, LOCKED)
    rig.daemon.take()
    seen = rig.play(UP).seen
    assert seen.keys == [] and "GESTURE_SWIPE_BEGIN" in seen.kinds


def test_a_lock_and_a_greeter_hold_back_keys_and_keep_the_clone(user, start):
    rig = start(config=KEYS)
    clone = rig.device.clone_identity
    assert_types(rig)
    user.set_locked(True)
    assert_held_back(rig)
    user.set_locked(False)
    assert_types(rig.attach(rig.daemon))
    with Login("greeter", terminal=3, kind="greeter") as greeter:
        rig.daemon.take()
        greeter.activate()
        assert_held_back(rig)
    user.activate()
    assert_types(rig.attach(rig.daemon))
    assert rig.device.clone_identity == clone


def test_a_lock_is_noticed_on_a_bus_that_comes_late_and_comes_back(user, desktop, keep, tmp_path):
    socket = tmp_path / "bus"
    rig = Rig(desktop, keep(Device(CLICKPAD)))
    daemon = keep(Daemon(config=KEYS, env=system_bus_at(socket)))
    for _ in range(2):
        daemon.expect("warning: .*system bus")
        with system_bus_proxy(socket):
            user.set_locked(False)
            assert_types(rig.attach(daemon))
            daemon.take()
            user.set_locked(True)
            assert_held_back(rig)


def test_no_key_is_typed_at_a_login_prompt(user, start):
    rig = start(config=KEYS)
    assert_types(rig)
    rig.daemon.take()
    logind = ("org.freedesktop.login1", "/org/freedesktop/login1/seat/seat0")
    run("busctl", "call", *logind, "org.freedesktop.login1.Seat", "SwitchTo", "u", "6")
    assert_held_back(rig)


def test_an_unknown_desktop_holds_keys_back_until_the_setting_allows_them(user, start):
    rig = start(config=KEYS)
    with Login("tiler", terminal=3, desktop="river") as tiler:
        tiler.activate()
        rig.daemon.expect("the screen may be locked, as no agent runs")
        assert rig.play(UP).seen.keys == []
        doctor = run("gestured", "doctor", "--config", rig.daemon.config, check=False).stdout
        assert "problem: the screen may" in doctor and 'assume_unlocked = "session"' in doctor
        rig.daemon.configure('[input]\nassume_unlocked = "session"\n' + KEYS)
        assert_types(rig)
