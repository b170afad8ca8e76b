// The speed of the brightness drag, on touchpads and on touchscreens.

import Gtk from 'gi://Gtk?version=4.0';

import {controlRow} from './rows.js';
import {_} from './translation.js';

/** @typedef {number | 'auto'} Travel */

// Millimetres for the whole range at each speed: from three times the usual travel to a third of
// it, in nearly equal ratios. The one in the middle stands for "auto".
const PAD_TRAVELS = [180, 140, 105, 80, 60, 45, 35, 26, 20];
const SCREEN_TRAVELS = [300, 230, 175, 130, 100, 75, 58, 44, 33];
const USUAL = 4;

/**
 * @param {string} title - with an underscore before its access key
 * @param {number[]} travels - for each position of the slider
 * @param {(travel: Travel) => void} onChange - gets each new travel
 * @returns {{row: Widget, show: (travel: Travel) => void}} the row, and how to show a travel in it
 */
function speedRow(title, travels, onChange) {
    const scale = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, travels.length - 1, 1);
    scale.set({width_request: 160, round_digits: 0, has_origin: false});
    scale.add_mark(USUAL, Gtk.PositionType.BOTTOM, null);
    scale.connect('value-changed', () => {
        const speed = Math.round(scale.get_value());
        onChange(speed === USUAL ? 'auto' : travels[speed]);
    });
    const row = controlRow(title, '', scale);
    return {row, show: travel => {
        const millimetres = travel === 'auto' ? travels[USUAL] : travel;
        const gaps = travels.map(each => Math.abs(each - millimetres));
        scale.set_value(gaps.indexOf(Math.min(...gaps)));
        row.subtitle = travel === 'auto' ? _('Suits the device')
            : _('Dark to bright in {travel} mm', {travel});
    }};
}

/**
 * @param {import('./settings.js').Settings} settings - to show and change
 * @returns {Widget[]} a row for touchpads, and one that shows on a machine with a touchscreen
 */
export function speedRows(settings) {
    /** @type {Values} */
    let values;
    const screenTable = () => Object.keys(values.device).find(name =>
        values.device[name].kind === 'touchscreen' && values.device[name].match === '*');
    const padTravel = () => values.gesture.brightness.travel ?? 'auto';
    const screenTravel = () =>
        values.device[screenTable() ?? '']?.gesture.brightness.travel ?? padTravel();

    /** @param {Travel} travel - for every touchscreen */
    function setScreenTravel(travel) {
        let free = 'touchscreen';
        for (let number = 2; free in values.device; number++)
            free = `touchscreen-${number}`;
        const table = ['device', screenTable() ?? free];
        if (!screenTable())
            settings.set(table, {kind: 'touchscreen'});
        settings.set([...table, 'gesture', 'brightness'], {travel});
    }

    const screen = speedRow(_('_Touchscreen Speed'), SCREEN_TRAVELS, setScreenTravel);
    const pad = speedRow(_('Touchpad _Speed'), PAD_TRAVELS, travel => {
        settings.set(['gesture', 'brightness'], {travel});
        // A touchscreen with no travel of its own would follow.
        if (screen.row.visible && screenTravel() === padTravel())
            setScreenTravel(screenTravel());
    });
    settings.show(state => {
        values = state.values;
        pad.row.visible = values.gesture.brightness.travel !== undefined;
        const hasScreen = state.machine.touchscreen || Boolean(screenTable());
        screen.row.visible = pad.row.visible && hasScreen;
        pad.show(padTravel());
        screen.show(screenTravel());
    });
    return [pad.row, screen.row];
}
