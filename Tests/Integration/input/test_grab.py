"""When the clone stays and when it goes. Each new one makes a desktop reapply its settings."""

from evdev import ecodes as e

from harness import (
    BLUETOOTH_PAD,
    FORWARDING,
    LISTENING,
    POINT,
    UP,
    Device,
    Rig,
    assert_points,
    panel_blanked,
    perform,
    wait_for,
)


def test_clone_stays_while_the_panel_is_blanked(rig):
    daemon, clone = rig.daemon, rig.device.clone_identity
    with panel_blanked():
        # The kernel announces no change of power, so the daemon looks at each touch.
        perform(rig.device, POINT)
        assert "panel is off" in daemon.expect_device(rig.device, f"{FORWARDING}|left alone")
        assert f": {FORWARDING}: " in daemon.take()
        outcome = rig.play(UP)
        assert outcome.change == 0 and "GESTURE_SWIPE_BEGIN" in outcome.seen.kinds
    assert_points(rig.device, rig.desktop)
    daemon.expect_device(rig.device)
    rig.play(UP).assert_brightened_unseen()
    assert rig.device.clone_identity == clone


def test_lid_delays_the_first_grab_and_then_keeps_the_clone(switches, start):
    def move_lid(is_closed, state):
        rig.daemon.take()
        switches.send([(e.EV_SW, e.SW_LID, is_closed)])
        rig.attach(rig.daemon, state)
        return rig.device.clone_identity

    switches.send([(e.EV_SW, e.SW_LID, 1)])
    # libinput itself mutes a built-in pad under the lid.
    rig = start(BLUETOOTH_PAD, state="left alone")
    assert rig.device.clone is None
    clone = move_lid(False, "ready")
    assert move_lid(True, f"{FORWARDING}: .*the lid is closed") == clone
    assert rig.play(UP).change == 0
    assert_points(rig.device, rig.desktop)
    assert move_lid(False, "ready") == clone
    rig.play(UP).assert_brightened_unseen()


def test_tablet_mode_stops_only_the_built_in_pad(switches, start, desktop, keep):
    internal = start()
    clone = internal.device.clone_identity
    external = Rig(desktop, keep(Device(BLUETOOTH_PAD))).attach(internal.daemon)
    switches.send([(e.EV_SW, e.SW_TABLET_MODE, 1)])
    internal.daemon.expect_device(internal.device, f"{FORWARDING}: .*tablet mode")
    assert internal.play(UP).change == 0
    assert external.play(UP).change > 0
    assert internal.device.clone_identity == clone


def test_config_releases_the_grab_and_takes_it_again(rig):
    rig.daemon.configure("[input]\nsuppress = false")
    rig.daemon.expect_device(rig.device, LISTENING)
    wait_for(lambda: rig.device.clone is None, "the clone to go")
    assert_points(rig.device, rig.desktop)
    rig.daemon.configure("")
    rig.attach(rig.daemon).play(UP).assert_brightened_unseen()
