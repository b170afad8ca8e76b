import Gio from 'gi://Gio';

import * as Main from 'resource:///org/gnome/shell/ui/main.js';
import {QuickToggle, SystemIndicator} from 'resource:///org/gnome/shell/ui/quickSettings.js';

/**
 * A switch in the quick settings, on while gestures work. A click only asks the agent, whose
 * answer moves it. It hides without an agent, and behind the lock screen.
 */
export class PauseSwitch {
    /** @param {(isPaused: boolean) => void} onRequest - gets what the user asks for */
    constructor(onRequest) {
        this._agentWatch = 0;
        this._toggle = new QuickToggle(
            {title: 'Gestures', iconName: 'input-touchpad-symbolic', visible: false});
        this._toggle.connect('clicked', () => onRequest(this._toggle.checked));
        this._indicator = new SystemIndicator();
        this._indicator.quickSettingsItems.push(this._toggle);
        Main.panel.statusArea.quickSettings.addExternalIndicator(this._indicator);
        Main.sessionMode.connectObject('updated', () => this._updateVisibility(), this);
    }

    /**
     * @param {string} state - what the agent says: "on", "paused" or "stopped"
     * @param {string} agent - its name on the bus
     */
    show(state, agent) {
        const subtitle = {paused: 'Paused', stopped: 'Service Stopped'}[state] ?? null;
        this._toggle.set({checked: state === 'on', reactive: state !== 'stopped', subtitle});
        this._follow(agent);
    }

    destroy() {
        this._follow(null);
        Main.sessionMode.disconnectObject(this);
        this._toggle.destroy();
        this._indicator.destroy();
    }

    /** @param {string | null} agent - its name on the bus, or null once it has gone */
    _follow(agent) {
        if (this._agentWatch)
            Gio.bus_unwatch_name(this._agentWatch);
        this._agentWatch = agent === null ? 0 : Gio.DBus.session.watch_name(
            agent, Gio.BusNameWatcherFlags.NONE, null, () => this._follow(null));
        this._updateVisibility();
    }

    _updateVisibility() {
        this._toggle.visible = this._agentWatch !== 0 && !Main.sessionMode.isLocked;
    }
}
