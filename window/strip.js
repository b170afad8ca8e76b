// Shows each gesture as it is made, or why it missed.

import GObject from 'gi://GObject';
import Gtk from 'gi://Gtk?version=4.0';

import {actionTitle} from './actions.js';
import {decoration, nameControl, textRow} from './rows.js';
import {_} from './translation.js';

const {SYNC_CREATE} = GObject.BindingFlags;
/** @type {Record<string, (event: Record<string, any>) => string>} */
const OUTCOMES = {
    began: event => _('Under way on {device}', event),
    ended: event => _('Recognized on {device}', event),
    cancelled: event => _('Cancelled on {device}', event),
    miss: event => _('Missed: {reason}', event),
    unhandled: event => _('Nothing done: {reason}', event),
};

export class Strip {
    constructor() {
        this._icon = decoration('input-touchpad-symbolic');
        this._icon.pixel_size = 24;
        this._level = new Gtk.ProgressBar({valign: Gtk.Align.CENTER, visible: false});
        nameControl(this._level, _('Level'));
        this._percent = new Gtk.Label({width_chars: 5, xalign: 1, css_classes: ['numeric']});
        this._level.bind_property('visible', this._percent, 'visible', SYNC_CREATE);
        this.row = textRow(_('Try a Gesture'), _('It shows here, or the reason that it missed'));
        // A row that grew would move the controls below it.
        this.row.set({title_lines: 1, subtitle_lines: 1, height_request: 64, focusable: false});
        this.row.add_prefix(this._icon);
        this.row.add_suffix(this._level);
        this.row.add_suffix(this._percent);
        this._isUnderWay = false;
        /** @type {Map<string, Gesture>} */
        this._gestures = new Map();
    }

    /** @param {Record<string, Gesture>} gestures - those in force, by their names in the config */
    setGestures(gestures) {
        this._gestures = new Map(Object.entries(gestures));
    }

    /** @param {ServiceEvent} event - of any kind */
    tell(event) {
        switch (event.event) {
        case 'hello':
            this._isUnderWay = false;
            break;
        case 'gesture':
            if (event.phase === 'changed')
                break;
            if (!this._isUnderWay)
                this._level.visible = false;
            this._isUnderWay = event.phase === 'began';
            this._say(event.name, OUTCOMES[event.phase](event),
                event.phase === 'cancelled' ? 'warning' : 'accent');
            break;
        case 'level':
            // The bar is for the one screen that leads.
            if (event.follower)
                break;
            this._level.set({fraction: event.percent / 100, visible: true});
            this._percent.label = `${event.percent}%`;
            break;
        case 'miss':
        case 'unhandled':
            // The gestures that lose to another miss too.
            if (event.event === 'miss' && this._isUnderWay)
                break;
            this._level.visible = false;
            this._say(event.name, OUTCOMES[event.event](event), 'warning');
        }
    }

    /**
     * @param {string} name - the gesture's
     * @param {string} outcome - what came of it
     * @param {string} colour - one of libadwaita's style classes
     */
    _say(name, outcome, colour) {
        const gesture = this._gestures.get(name);
        this.row.set({title: gesture ? actionTitle(gesture) : name, subtitle: outcome});
        this._icon.css_classes = [colour];
    }
}
