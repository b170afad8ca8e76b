/* global global */

import Clutter from 'gi://Clutter';
import Gio from 'gi://Gio';

/** The focused application, and the setting that switches the pads off. It reads no title. */
export class State {
    /** @param {(values: [string, boolean, string]) => void} onChange - gets the new `values` */
    constructor(onChange) {
        this._tell = () => onChange(this.values);
        /** @type {ShellWindow | null} */
        this._window = null;
        this._pads = new Gio.Settings({schema_id: 'org.gnome.desktop.peripherals.touchpad'});
        this._pads.connectObject('changed::send-events', this._tell, this);
        // A pad may be off only while a mouse is plugged in. The stage has a context from GNOME 47.
        const backend = global.stage.context?.get_backend() ?? Clutter.get_default_backend();
        this._seat = backend.get_default_seat();
        this._seat.connectObject('device-added', this._tell, 'device-removed', this._tell, this);
        global.display.connectObject('notify::focus-window', () => {
            this._follow(global.display.focus_window);
            this._tell();
        }, this);
        this._follow(global.display.focus_window);
    }

    /** @returns {[string, boolean, string]} its id, whether it is fullscreen, and the setting */
    get values() {
        return [
            this._window?.get_wm_class() ?? '',
            this._window?.is_fullscreen() ?? false,
            this._pads.get_string('send-events'),
        ];
    }

    destroy() {
        this._follow(null);
        for (const emitter of [global.display, this._seat, this._pads])
            emitter.disconnectObject(this);
    }

    /** @param {ShellWindow | null} window - the one that has the focus */
    _follow(window) {
        this._window?.disconnectObject(this);
        this._window = window;
        window?.connectObject(
            'notify::wm-class', this._tell, 'notify::fullscreen', this._tell, this);
    }
}
