// The switch that pauses all gestures, and the applications in which they are paused.

import Adw from 'gi://Adw?version=1';

import {listApplications} from './applications.js';
import * as Commands from './commands.js';
import {addButton, switchRow} from './rows.js';
import {_} from './translation.js';

/** A switch that is on only while the service runs and the user has not paused it. */
export class PauseSwitch {
    /** @param {(message: string) => void} onRefused - gets the reason why a flip did nothing */
    constructor(onRefused) {
        this._isOn = false;
        this.row = switchRow(_('_Use Gestures'), '', isOn => {
            if (isOn === this._isOn)
                return;
            this._isOn = isOn;
            Commands.run(isOn ? 'resume' : 'pause').catch(error => {
                this._show(!isOn, this.row.subtitle);
                onRefused(error.message);
            });
        });
        this.tell({event: 'disconnected'});
    }

    /** @param {ServiceEvent} event - of any kind */
    tell(event) {
        if (event.event === 'disconnected')
            this._show(false, _('The service is not running'));
        else if (event.event === 'pause')
            this._show(!event.paused, event.paused ? _('Paused') : '');
        else
            return;
        this.row.sensitive = event.event === 'pause';
    }

    /**
     * @param {boolean} isOn - the switch's state
     * @param {string} subtitle - the reason for it
     */
    _show(isOn, subtitle) {
        this._isOn = isOn;
        this.row.activatable_widget.active = isOn;
        this.row.subtitle = subtitle;
    }
}

/**
 * @param {import('./settings.js').Settings} settings - to show and change
 * @returns {Widget} the group
 */
export function pausesGroup(settings) {
    const group = new Adw.PreferencesGroup({
        title: _('Paused In'), description: _('Here every touch goes to the desktop'),
        header_suffix: addButton(_('Add A_pplication…')),
    });
    const fullscreen = switchRow(_('Full-Screen _Windows'), '', isOn =>
        settings.set(['pause'], {fullscreen: isOn}));
    group.add(fullscreen);
    const list = listApplications(group, apps => settings.set(['pause'], {apps}));
    settings.show(({values: {pause}}) => {
        fullscreen.activatable_widget.active = pause.fullscreen;
        list(pause.apps);
    });
    return group;
}
