/* global global */

import {getKeyboardManager} from 'resource:///org/gnome/shell/misc/keyboardManager.js';

/** Which of the keymap's layouts is active. Wayland tells that only to the focused window. */
export class Layout {
    /** @param {() => void} onChange - called when `index` has changed */
    constructor(onChange) {
        /** The active layout's place in the keymap. */
        this.index = getKeyboardManager().currentLayout?.groupIndex ?? 0;
        /**
         * @param {unknown} _backend - the signal's sender
         * @param {number} index - the new one
         */
        const follow = (_backend, index) => {
            this.index = index;
            onChange();
        };
        global.backend.connectObject('keymap-layout-group-changed', follow, this);
    }

    destroy() {
        global.backend.disconnectObject(this);
    }
}
