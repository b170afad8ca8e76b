// Lends gestured's agent what GNOME Shell offers to nobody outside: its brightness slider, its
// indicator, its windows and workspaces, the active keyboard layout and a place in the quick
// settings. It decides nothing.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

import {Extension} from 'resource:///org/gnome/shell/extensions/extension.js';
import * as Main from 'resource:///org/gnome/shell/ui/main.js';

import {Actions} from './actions.js';
import {Layout} from './layout.js';
import {PauseSwitch} from './pauseSwitch.js';
import {Slider, litMonitors} from './slider.js';
import {State} from './state.js';

const NAME = 'org.gestured.Shell';
const PATH = '/org/gestured/Shell';
const INTERFACE = `
<node>
  <interface name="org.gestured.Shell">
    <method name="GetBrightness">
      <arg name="position" type="d" direction="out"/>
      <arg name="minimum" type="i" direction="out"/>
      <arg name="maximum" type="i" direction="out"/>
      <arg name="isBuiltIn" type="b" direction="out"/>
    </method>
    <method name="SetBrightness">
      <arg name="position" type="d" direction="in"/>
      <arg name="show" type="b" direction="in"/>
    </method>
    <method name="ShowLevel">
      <arg name="icon" type="s" direction="in"/>
      <arg name="level" type="d" direction="in"/>
    </method>
    <method name="GetState">
      <arg name="application" type="s" direction="out"/>
      <arg name="isFullscreen" type="b" direction="out"/>
      <arg name="sendEvents" type="s" direction="out"/>
    </method>
    <method name="GetLayout">
      <arg name="index" type="u" direction="out"/>
    </method>
    <method name="ShowState">
      <arg name="state" type="s" direction="in"/>
    </method>
    <method name="ListActions">
      <arg name="actions" type="as" direction="out"/>
    </method>
    <method name="Perform">
      <arg name="action" type="s" direction="in"/>
    </method>
    <signal name="MonitorsChanged"/>
    <signal name="LayoutChanged"/>
    <signal name="StateChanged">
      <arg name="application" type="s"/>
      <arg name="isFullscreen" type="b"/>
      <arg name="sendEvents" type="s"/>
    </signal>
    <signal name="PauseRequested">
      <arg name="isPaused" type="b"/>
    </signal>
  </interface>
</node>`;

/**
 * @param {number} value - anything that a caller sent
 * @returns {number} the nearest number from 0 to 1; 0 for NaN
 */
function share(value) {
    return value > 0 ? Math.min(value, 1) : 0;
}

/** The methods on the bus. `Main.brightnessManager` exists from GNOME 49 on. */
class Service {
    /**
     * @param {State} state - of the focus and the pads
     * @param {Layout} layout - of the keyboard
     * @param {PauseSwitch} pauseSwitch - in the quick settings
     * @param {Slider | undefined} slider - if the shell has one
     */
    constructor(state, layout, pauseSwitch, slider) {
        this._actions = new Actions();
        this._layout = layout;
        this._slider = slider;
        this._state = state;
        this._pauseSwitch = pauseSwitch;
    }

    /** @returns {[string, boolean, string]} what `StateChanged` last said */
    GetState() {
        return this._state.values;
    }

    /** @returns {number} the active layout's place in the keymap that applications get */
    GetLayout() {
        return this._layout.index;
    }

    /**
     * @param {[string]} parameters - "on", "paused" or "stopped"
     * @param {{get_sender(): string, return_value(value: null): void}} invocation - the call
     */
    ShowStateAsync([state], invocation) {
        this._pauseSwitch.show(state, invocation.get_sender());
        invocation.return_value(null);
    }

    /** @returns {string[]} the names that `Perform` takes */
    ListActions() {
        return this._actions.names;
    }

    /** @param {string} action - its name in gestured's config */
    Perform(action) {
        this._actions.perform(action);
    }

    /**
     * @returns {[number, number, number, boolean]} the slider's position, and the range and kind
     * of the backlight under it; an empty range if the shell has none
     */
    GetBrightness() {
        const scales = Main.brightnessManager ? Main.brightnessManager.scales : [];
        const monitors = scales.flatMap(litMonitors);
        if (monitors.length === 0)
            return [0, 0, 0, false];

        const monitor = monitors.find(each => each.is_builtin()) || monitors[0];
        const {brightnessMin, brightnessMax} = monitor.get_backlight();
        // The slider stands for the brightest monitor, but misses a write to sysfs.
        const position = Math.max(...scales.map(scale => scale.value));
        return [position, brightnessMin, brightnessMax, monitor.is_builtin()];
    }

    /**
     * @param {number} position - from 0 to 1
     * @param {boolean} show - whether to leave the indicator that the shell shows for it
     */
    SetBrightness(position, show) {
        if (!this._slider)
            throw new Error('the shell controls no backlight');
        this._slider.move(share(position), show);
    }

    /**
     * @param {string} icon - a name in the icon theme
     * @param {number} level - from 0 to 1
     */
    ShowLevel(icon, level) {
        const windows = Main.osdWindowManager;
        const picture = new Gio.ThemedIcon({name: icon});
        if (windows.showAll)
            windows.showAll(picture, null, share(level), 1);
        else
            windows.show(-1, picture, null, share(level), 1);
    }
}

export default class GesturedExtension extends Extension {
    enable() {
        const state = new State(values => this._emit('StateChanged', '(sbs)', values));
        const pauseSwitch = new PauseSwitch(pause => this._emit('PauseRequested', '(b)', [pause]));
        const layout = new Layout(() => this._emit('LayoutChanged', '()', []));
        this._parts = [state, layout, pauseSwitch];
        const slider = Main.brightnessManager && new Slider(
            Main.brightnessManager, GLib.get_monotonic_time, () => Main.osdWindowManager.hideAll());
        this._slider = slider;
        const object = Gio.DBusExportedObject.wrapJSObject(
            INTERFACE, new Service(state, layout, pauseSwitch, slider));
        object.export(Gio.DBus.session, PATH);
        this._object = object;
        if (Main.brightnessManager) {
            Main.brightnessManager.connectObject(
                'changed', () => this._emit('MonitorsChanged', '()', []), this);
        }
        this._name = Gio.DBus.session.own_name(NAME, Gio.BusNameOwnerFlags.NONE, null, null);
    }

    // It stays on behind the lock screen, where the brightness keys work too.
    disable() {
        Gio.DBus.session.unown_name(this._name);
        if (Main.brightnessManager)
            Main.brightnessManager.disconnectObject(this);
        this._parts?.forEach(part => part.destroy());
        this._slider?.release();
        this._object.unexport();
        this._parts = this._slider = this._object = null;
    }

    /**
     * @param {string} signal - its name
     * @param {string} signature - of its values, as a tuple
     * @param {unknown[]} values - what it says
     */
    _emit(signal, signature, values) {
        this._object.emit_signal(signal, new GLib.Variant(signature, values));
    }
}
