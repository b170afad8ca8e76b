// Keeps the controls and the personal file in step.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

import * as Commands from './commands.js';
import {settleConflicts} from './conflicts.js';
import {_} from './translation.js';

// A control's change is saved once it has rested this long, so that moving a slider is one change.
const REST_MILLISECONDS = 400;

/**
 * @typedef {object} Listener
 * @property {() => void} onEdit - called when a change begins, which then is the last one
 * @property {(message: string) => void} onSaved - gets the summary of a change that can be undone
 * @property {(message: string) => void} onRefused - gets the reason why something failed
 * @property {(message: string | null) => void} onRead - gets the reason, if a reading failed
 */

export class Settings {
    /**
     * @param {Widget} window - covered by any question about a change
     * @param {Listener} listener - told of each outcome
     */
    constructor(window, listener) {
        this._window = window;
        this._listener = listener;
        /** @type {((state: State) => void)[]} */
        this._views = [];
        /** @type {State | null} */
        this._state = null;
        /** @type {Map<string, Step>} */
        this._unsaved = new Map();
        this._edits = 0;
        /** @type {Promise<unknown>} */
        this._lastTask = Promise.resolve();
        this._tasks = 0;
        this._isShowing = false;
    }

    /** @param {(state: State) => void} view - shows the values in force, after each reading */
    show(view) {
        this._views.push(view);
    }

    /**
     * Saves what a control has changed. Changes that follow each other quickly are merged.
     *
     * @param {string[]} table - its key
     * @param {Record<string, Value>} values - for some of the table's keys
     */
    set(table, values) {
        // A control signals a value that it was given as it does a user's.
        if (this._isShowing)
            return;
        for (const [key, value] of Object.entries(values))
            this._unsaved.set(JSON.stringify([...table, key]), {path: [...table, key], value});
        this._listener.onEdit();
        const edit = ++this._edits;
        const rest = new Promise(resolve => GLib.timeout_add(
            GLib.PRIORITY_DEFAULT, REST_MILLISECONDS, () => resolve(null)));
        this._enqueue(async () => {
            await rest;
            if (edit !== this._edits)
                return;
            const steps = [...this._unsaved.values()];
            this._unsaved.clear();
            await this._save(steps, _('Setting changed'), this._window);
        });
    }

    /**
     * Saves a change at once, after asking about any conflict.
     *
     * @param {Step[]} steps - the change
     * @param {string} summary - for its toast
     * @param {Widget} parent - the window that a question covers
     * @returns {Promise<boolean>} whether it was saved
     */
    async apply(steps, summary, parent) {
        this._listener.onEdit();
        return await this._enqueue(() => this._save(steps, summary, parent)) === true;
    }

    /** Goes back to the system's settings. */
    reset() {
        this._listener.onEdit();
        this._enqueue(async () => {
            if (await Commands.reset())
                this._listener.onSaved(_('All settings reset'));
        });
    }

    /** Takes back the last change. */
    undo() {
        this._enqueue(() => Commands.run('config', 'undo'));
    }

    /** @param {string} name - of a gesture, for which an administrator's consent may be needed */
    async askForKeys(name) {
        const binding = this._state?.bindings.find(each => each.name === name);
        if (binding?.lacks !== 'consent' || this._state?.machine.keys !== 'ask')
            return;
        await Commands.run('allow-keys').catch(error => this._listener.onRefused(error.message));
        this.refresh();
    }

    /** Reads the values in force, once every change is saved. */
    refresh() {
        this._enqueue(async () => {});
    }

    /**
     * @param {() => Promise<unknown>} task - runs after every earlier one
     * @returns {Promise<unknown>} its result, or nothing if it failed
     */
    _enqueue(task) {
        // The window may close before the last change is saved. GNOME's host of preferences is no
        // application, and outlives its windows by itself.
        const application = Gio.Application.get_default();
        application?.hold();
        this._tasks++;
        this._lastTask = this._lastTask.then(async () => {
            const result = await task().catch(error => this._listener.onRefused(error.message));
            if (--this._tasks === 0 || result === true)
                await this._read();
            application?.release();
            return result;
        });
        return this._lastTask;
    }

    /**
     * @param {Step[]} steps - the change
     * @param {string} summary - for its toast
     * @param {Widget} parent - the window that a question covers
     * @returns {Promise<boolean>} whether it was saved
     */
    async _save(steps, summary, parent) {
        if (steps.length === 0)
            return true;
        const {findings} = await Commands.edit(steps, '--dry-run');
        const remedy = await settleConflicts(parent, findings, steps, this._state);
        if (remedy === null)
            return false;
        if (remedy.length > 0)
            return this._save([...steps, ...remedy], summary, parent);
        const outcome = await Commands.edit(steps);
        const refusal = outcome.findings.find(each => each.level === 'problem');
        if (refusal)
            throw new Error(refusal.text);
        // Only the newest change can be undone.
        if (outcome.isSaved && this._unsaved.size === 0)
            this._listener.onSaved(summary);
        return true;
    }

    async _read() {
        try {
            const state = await Commands.read();
            this._state = state;
            // Older values would pull a slider from under the pointer.
            if (this._unsaved.size > 0)
                return;
            this._isShowing = true;
            this._views.forEach(view => view(state));
            this._listener.onRead(null);
        } catch (error) {
            this._listener.onRead(/** @type {Error} */ (error).message);
        } finally {
            this._isShowing = false;
        }
    }
}
