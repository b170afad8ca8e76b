// The short messages at the bottom of the window, from which the last change can be undone.

import Adw from 'gi://Adw?version=1';
import Gtk from 'gi://Gtk?version=4.0';

import {_} from './translation.js';

// Long enough to read two lines.
const SECONDS = 10;

export class Toasts {
    /**
     * @param {Widget} window - an Adw.PreferencesWindow
     * @param {() => void} onUndo - called when the user takes the last change back
     */
    constructor(window, onUndo) {
        this._window = window;
        this._onUndo = onUndo;
        /** @type {Widget | null} */
        this._toast = null;
        this._canUndo = false;
        // A toast that outlives its window would call its handler during garbage collection.
        window.connect('close-request', () => {
            this.withdrawUndo();
            return false;
        });
    }

    /**
     * Shows a message in place of the last one.
     *
     * @param {string} message - plain text, which a toast's own title is not
     * @returns {Widget} the toast
     */
    say(message) {
        this._toast?.dismiss();
        const label = new Gtk.Label({
            label: message, wrap: true, xalign: 0, max_width_chars: 60, margin_top: 6,
            margin_bottom: 6,
        });
        const toast = new Adw.Toast({custom_title: label, timeout: SECONDS});
        toast.connect('dismissed', () => {
            this._toast = null;
        });
        this._toast = toast;
        this._window.add_toast(toast);
        return toast;
    }

    /** @param {string} summary - of the change that was just saved */
    offerUndo(summary) {
        const toast = this.say(summary);
        toast.button_label = _('Undo');
        toast.connect('button-clicked', () => this.undo());
        this._canUndo = true;
    }

    /** Ends the offer, since the change that it was for is no longer the last. */
    withdrawUndo() {
        this._canUndo = false;
        this._toast?.dismiss();
    }

    /** Takes the last change back, unless that has been done. */
    undo() {
        if (!this._canUndo)
            return;
        this.withdrawUndo();
        this._onUndo();
    }
}
