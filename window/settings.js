// Keeps the controls and the personal file in step.

import Gio from 'gi://Gio';

import * as Commands from './commands.js';

export class Settings {
    /**
     * @param {(message: string) => void} onRemark - gets a change's cost, or why it was not saved
     * @param {(message: string | null) => void} onRead - gets the reason, if a reading failed
     */
    constructor(onRemark, onRead) {
        this._onRemark = onRemark;
        this._onRead = onRead;
        /** @type {((values: Values) => void)[]} */
        this._views = [];
        /** @type {Map<string, Record<string, Value>>} */
        this._unsaved = new Map();
        this._isStale = false;
        this._isBusy = false;
        this._isShowing = false;
    }

    /** @param {(values: Values) => void} view - shows the values in force, after each reading */
    show(view) {
        this._views.push(view);
    }

    /**
     * Saves a change. Those that come faster than they can be saved are merged.
     *
     * @param {string} table - its key
     * @param {Record<string, Value>} values - for some of the table's keys
     */
    set(table, values) {
        // A control signals a value that it was given as it does a user's.
        if (this._isShowing)
            return;
        this._unsaved.set(table, {...this._unsaved.get(table), ...values});
        this.refresh();
    }

    /** Reads the values in force, once every change is saved. */
    async refresh() {
        this._isStale = true;
        if (this._isBusy)
            return;
        this._isBusy = true;
        // The window may close before the last change is saved. GNOME's host of preferences is no
        // application, and outlives its windows by itself.
        const application = Gio.Application.get_default();
        if (application)
            application.hold();
        while (this._isStale) {
            this._isStale = false;
            await this._save();
            await this._read();
        }
        if (application)
            application.release();
        this._isBusy = false;
    }

    async _save() {
        for (const [table, values] of this._unsaved) {
            this._unsaved.delete(table);
            const remark = await Commands.set(table, values).catch(error => error.message);
            if (remark)
                this._onRemark(remark);
        }
    }

    async _read() {
        try {
            const values = await Commands.get();
            // Older values would pull a slider from under the pointer.
            if (this._unsaved.size > 0)
                return;
            this._isShowing = true;
            this._views.forEach(view => view(values));
            this._onRead(null);
        } catch (error) {
            this._onRead(/** @type {Error} */ (error).message);
        } finally {
            this._isShowing = false;
        }
    }
}
