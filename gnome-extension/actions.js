/* global global */

import Meta from 'gi://Meta';

import * as Main from 'resource:///org/gnome/shell/ui/main.js';

const now = () => global.display.get_current_time_roundtrip();

/** @returns {ShellWindow[]} the applications' windows on this workspace, the last used first */
function windows() {
    const workspace = global.workspace_manager.get_active_workspace();
    return global.display.get_tab_list(Meta.TabList.NORMAL, workspace)
        .filter(window => !window.skip_taskbar);
}

/** @param {number} step - how many workspaces to go on by */
function switchWorkspace(step) {
    const manager = global.workspace_manager;
    const index = manager.get_active_workspace().index() + step;
    if (index >= 0 && index < manager.n_workspaces)
        manager.get_workspace_by_index(index)?.activate(now());
}

/** @param {ShellWindow} window - to maximize, or to restore if it is maximized */
function toggleMaximized(window) {
    const directions = window.maximize.length > 0 ? [Meta.MaximizeFlags.BOTH] : [];
    if (window.maximized_horizontally && window.maximized_vertically)
        window.unmaximize(...directions);
    else if (window.can_maximize())
        window.maximize(...directions);
}

/** gestured's named actions on windows and workspaces. */
export class Actions {
    constructor() {
        /** @type {number[]} The windows that showing the desktop has minimized. */
        this._hidden = [];
        /** @type {Map<string, () => void>} */
        this._anywhere = new Map([
            ['next-workspace', () => switchWorkspace(1)],
            ['previous-workspace', () => switchWorkspace(-1)],
        ]);
        /** @type {[string, (focus: ShellWindow | null) => void][]} */
        const onWindows = [
            ['show-desktop', () => this._toggleDesktop()],
            ['maximize', focus => focus && toggleMaximized(focus)],
            ['minimize', focus => focus?.can_minimize() && focus.minimize()],
            ['close-window', focus => focus?.can_close() && focus.delete(now())],
            ['switch-windows', focus => windows().find(each => each !== focus)?.activate(now())],
        ];
        this._onWindows = new Map(onWindows);
    }

    /** @returns {string[]} the names of all actions */
    get names() {
        return [...this._anywhere.keys(), ...this._onWindows.keys()];
    }

    /**
     * As with the shell's own shortcuts, nothing acts behind a lock or a system dialog, and only
     * workspaces change in the overview.
     *
     * @param {string} name - of an action
     */
    perform(name) {
        if (Main.sessionMode.isLocked || Main.modalCount > (Main.overview.visible ? 1 : 0))
            return;
        this._anywhere.get(name)?.();
        if (!Main.overview.visible)
            this._onWindows.get(name)?.(global.display.focus_window);
    }

    /** Minimizes every window, or brings those back if none is showing. */
    _toggleDesktop() {
        const showing = windows().filter(window => !window.minimized && window.can_minimize());
        if (showing.length > 0) {
            this._hidden = showing.map(window => window.get_stable_sequence());
            showing.forEach(window => window.minimize());
            return;
        }
        for (const id of this._hidden.splice(0).reverse())
            windows().find(window => window.get_stable_sequence() === id)?.activate(now());
    }
}
