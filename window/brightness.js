// The settings of the brightness drag.

import Adw from 'gi://Adw?version=1';
import Gtk from 'gi://Gtk?version=4.0';

import {addSwitch, controlRow} from './rows.js';

/** @typedef {import('./settings.js').Settings} Settings */

const GESTURE = 'gesture.brightness';
// One finger would take the pointer, with which to undo it.
const FEWEST_FINGERS = 2;
const FINGERS = ['Two', 'Three', 'Four', 'Five'];
const DIRECTIONS = [
    {label: 'Up Is Brighter', direction: 'vertical', invert: false},
    {label: 'Down Is Brighter', direction: 'vertical', invert: true},
    {label: 'Right Is Brighter', direction: 'horizontal', invert: false},
    {label: 'Left Is Brighter', direction: 'horizontal', invert: true},
];
// Millimetres for the whole range at each speed: from a third of a pad's usual 60 to three times
// it, in nearly equal ratios.
const TRAVELS = [180, 140, 105, 80, 60, 45, 35, 26, 20];
// The milliseconds of rest that `gestured doctor` offers too.
const REST = 300;
const USUAL_SPEED = TRAVELS.indexOf(60);

/**
 * @param {string} title - with an underscore before its access key
 * @param {string[]} labels - the choices
 * @param {(index: number) => void} onChange - gets each new choice
 * @returns {Widget} the row
 */
function choiceRow(title, labels, onChange) {
    const row = new Adw.ComboRow({title, use_underline: true, model: Gtk.StringList.new(labels)});
    row.connect('notify::selected', () => onChange(row.selected));
    return row;
}

/**
 * @param {Settings} settings - to show and change
 * @returns {Widget} the row
 */
function speedRow(settings) {
    const scale = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, TRAVELS.length - 1, 1);
    scale.set({width_request: 200, round_digits: 0, has_origin: false});
    scale.add_mark(USUAL_SPEED, Gtk.PositionType.BOTTOM, null);
    scale.connect('value-changed', () => {
        const speed = Math.round(scale.get_value());
        settings.set(GESTURE, {travel: speed === USUAL_SPEED ? 'auto' : TRAVELS[speed]});
    });
    const row = controlRow('_Speed', '', scale);
    settings.show(({gesture: {brightness: {travel = 'auto'}}}) => {
        const millimetres = travel === 'auto' ? TRAVELS[USUAL_SPEED] : travel;
        const gaps = TRAVELS.map(each => Math.abs(each - millimetres));
        scale.set_value(gaps.indexOf(Math.min(...gaps)));
        row.subtitle = travel === 'auto' ? 'Suits each device' : `Dark to bright in ${travel} mm`;
    });
    return row;
}

/**
 * @param {Settings} settings - to show and change
 * @returns {Widget} the row
 */
function lowestLevelRow(settings) {
    const spinner = Gtk.SpinButton.new_with_range(0, 99, 1);
    spinner.digits = 1;
    spinner.connect('value-changed', () =>
        settings.set('backlight', {min: Number(spinner.value.toFixed(1))}));
    settings.show(({backlight: {min}}) => {
        // Setting even the same value would discard what is being typed.
        if (spinner.value !== min)
            spinner.value = min;
    });
    return controlRow('_Lowest Level', 'In percent; the screen never goes black', spinner);
}

/**
 * @param {Settings} settings - to show and change
 * @param {FindingsSource} onFindings - says whether `doctor` offers the rest on this desktop
 * @returns {Widget} the row
 */
function restRow(settings, onFindings) {
    const usual = 'A brisk swipe, or a three-finger drag, then goes to the desktop';
    const control = new Gtk.Switch();
    control.connect('notify::active', () =>
        settings.set(GESTURE, {after_rest: control.active ? REST : 0}));
    const row = controlRow('_Rest the Fingers First', usual, control);
    settings.show(({gesture: {brightness: {after_rest: rest}}}) => {
        // Only a drag has this setting.
        row.visible = rest !== undefined;
        control.active = Boolean(rest);
    });
    onFindings(findings => {
        const isOffered = findings.some(each => each.offer === `${GESTURE}.after_rest`);
        row.subtitle = isOffered
            ? 'Try this here: it gives the desktop back its own swipe of these fingers' : usual;
        row.icon_name = isOffered ? 'dialog-information-symbolic' : null;
    });
    return row;
}

/**
 * @param {Settings} settings - to show and change
 * @param {FindingsSource} onFindings - gives `doctor`'s findings
 * @returns {Widget} the group
 */
export function brightnessGroup(settings, onFindings) {
    const group = new Adw.PreferencesGroup({title: 'Brightness'});
    const isOn = addSwitch(group, 'Drag to Set the _Brightness', '', enabled =>
        settings.set(GESTURE, {enabled}));
    const fingers = choiceRow('_Fingers', FINGERS, index =>
        settings.set(GESTURE, {fingers: index + FEWEST_FINGERS}));
    const way = choiceRow('_Direction', DIRECTIONS.map(each => each.label), index => {
        const {direction, invert} = DIRECTIONS[index];
        settings.set(GESTURE, {direction, invert});
    });
    const details = [fingers, way, speedRow(settings), restRow(settings, onFindings)];
    // The lowest level holds for the other gestures too.
    [...details, lowestLevelRow(settings)].forEach(row => group.add(row));

    settings.show(({gesture: {brightness}}) => {
        isOn.active = brightness.enabled;
        details.forEach(row => row.set_sensitive(brightness.enabled));
        fingers.visible = brightness.fingers >= FEWEST_FINGERS;
        fingers.selected = Math.max(brightness.fingers - FEWEST_FINGERS, 0);
        const index = DIRECTIONS.findIndex(({direction, invert}) =>
            direction === brightness.direction && invert === brightness.invert);
        // A file may have made it a pinch, which has none of these directions.
        way.visible = index >= 0;
        way.selected = Math.max(index, 0);
    });
    return group;
}
