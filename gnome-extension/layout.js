/* global global */

import {getKeyboardManager} from 'resource:///org/gnome/shell/misc/keyboardManager.js';
import {getInputSourceManager} from 'resource:///org/gnome/shell/ui/status/keyboard.js';

/** Which of the keymap's layouts is active. Wayland tells that only to the focused window. */
export class Layout {
    /** @param {() => void} onChange - called when `index` may have changed */
    constructor(onChange) {
        this._onChange = onChange;
        /** The active layout's place in the keymap. */
        this.index = getKeyboardManager().currentLayout?.groupIndex ?? 0;
        global.backend.connectObject(
            'keymap-layout-group-changed', this._followGroup.bind(this), this);
        getInputSourceManager().connectObject(
            'current-source-changed', this._followSource.bind(this), this);
    }

    destroy() {
        global.backend.disconnectObject(this);
        getInputSourceManager().disconnectObject(this);
    }

    /**
     * @param {unknown} _backend - the signal's sender
     * @param {number} index - the new one
     */
    _followGroup(_backend, index) {
        this.index = index;
        this._onChange();
    }

    // mutter 51 announces no index that comes together with a new keymap, as when the user reorders
    // the layouts. The shell's `currentLayout` is then still the old one, so its table is read.
    _followSource() {
        const id = getInputSourceManager().currentSource?.xkbId ?? '';
        this.index = getKeyboardManager()._layoutInfos[id]?.groupIndex ?? this.index;
        this._onChange();
    }
}
