// Shows each gesture as it is made, or why it missed.

import Adw from 'gi://Adw?version=1';
import GObject from 'gi://GObject';
import Gtk from 'gi://Gtk?version=4.0';

import {RECIPES} from './recipes.js';
import {textRow} from './rows.js';

const {SYNC_CREATE} = GObject.BindingFlags;
/** @type {Record<string, string>} */
const OUTCOMES = {
    began: 'Under way', ended: 'Recognized', cancelled: 'Cancelled', miss: 'Missed',
    unhandled: 'Nothing done',
};

/**
 * @param {string} name - a gesture's name in the config
 * @returns {string} what this page calls it
 */
function titleOf(name) {
    const known = [{name: 'brightness', title: 'Brightness'}, ...RECIPES];
    const gesture = known.find(each => each.name === name);
    return gesture ? gesture.title.replace('_', '') : name;
}

export class Strip {
    constructor() {
        this._icon = new Gtk.Image({icon_name: 'input-touchpad-symbolic', pixel_size: 24});
        this._level = new Gtk.ProgressBar({valign: Gtk.Align.CENTER, visible: false});
        this._percent = new Gtk.Label({width_chars: 5, xalign: 1, css_classes: ['numeric']});
        this._level.bind_property('visible', this._percent, 'visible', SYNC_CREATE);
        this._row = textRow('Try a Gesture', 'It shows here, or the reason that it missed');
        // A row that grew would move the controls below it.
        this._row.set({title_lines: 1, subtitle_lines: 1, height_request: 64, focusable: false});
        this._row.add_prefix(this._icon);
        this._row.add_suffix(this._level);
        this._row.add_suffix(this._percent);
        this._isUnderWay = false;
        this.group = new Adw.PreferencesGroup();
        this.group.add(this._row);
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
            this._say(event.name, `${OUTCOMES[event.phase]} on ${event.device}`,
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
            this._say(event.name, `${OUTCOMES[event.event]}: ${event.reason}`, 'warning');
        }
    }

    /**
     * @param {string} name - the gesture's
     * @param {string} outcome - what came of it
     * @param {string} colour - one of libadwaita's style classes
     */
    _say(name, outcome, colour) {
        this._row.set({title: titleOf(name), subtitle: outcome});
        this._icon.css_classes = [colour];
    }
}
