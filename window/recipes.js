// A switch for each recipe of the default config file that presses no keys.

import Adw from 'gi://Adw?version=1';

import {addSwitch} from './rows.js';

/** @type {{name: string, title: string, subtitle: string, table: Record<string, Value>}[]} */
export const RECIPES = [
    {
        name: 'slider',
        title: '_Edge Slider',
        subtitle: 'One finger along the right edge sets the brightness',
        table: {
            type: 'edge', edge: 'right', fingers: 1, direction: 'vertical', action: 'brightness',
        },
    },
    {
        name: 'volume',
        title: '_Volume',
        subtitle: 'Drag four fingers up or down, in place of the overview’s swipe',
        table: {type: 'drag', fingers: 4, direction: 'vertical', action: 'volume'},
    },
    {
        name: 'night',
        title: '_Tap to Dim',
        subtitle: 'Tap three fingers to dim the screen and back, in place of pasting',
        table: {type: 'tap', fingers: 3, action: 'toggle'},
    },
    {
        name: 'keyboard-light',
        title: '_Keyboard Light',
        subtitle: 'Tap four fingers to turn it off and on',
        table: {type: 'tap', fingers: 4, action: 'toggle', light: 'keyboard-backlight'},
    },
];

/**
 * @param {import('./settings.js').Settings} settings - to show and change
 * @returns {Widget} the group
 */
export function recipesGroup(settings) {
    const group = new Adw.PreferencesGroup({title: 'More Gestures'});
    for (const {name, title, subtitle, table} of RECIPES) {
        // A gesture that a file has is only switched, and keeps what was changed there.
        let isDefined = false;
        const control = addSwitch(group, title, subtitle, enabled =>
            settings.set(`gesture.${name}`, isDefined ? {enabled} : {...table, enabled}));
        settings.show(({gesture: {[name]: gesture}}) => {
            isDefined = gesture !== undefined;
            control.active = gesture !== undefined && gesture.enabled;
        });
    }
    return group;
}
