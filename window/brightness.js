// The settings of the brightness drag.

import Adw from 'gi://Adw?version=1';
import Gtk from 'gi://Gtk?version=4.0';

import {REST_MILLISECONDS} from './draft.js';
import {choiceRow, controlRow, decoration, switchRow} from './rows.js';
import {speedRows} from './speeds.js';
import {_} from './translation.js';

/** @typedef {import('./settings.js').Settings} Settings */

const GESTURE = ['gesture', 'brightness'];
// One finger would take the pointer, with which to undo it.
const FEWEST_FINGERS = 2;
const FINGERS = [_('Two'), _('Three'), _('Four'), _('Five')];
const DIRECTIONS = [
    {label: _('Up Is Brighter'), direction: 'vertical', invert: false},
    {label: _('Down Is Brighter'), direction: 'vertical', invert: true},
    {label: _('Right Is Brighter'), direction: 'horizontal', invert: false},
    {label: _('Left Is Brighter'), direction: 'horizontal', invert: true},
];
const SCREENS = [
    {label: _('The built-in one, or monitors while it is off'), screens: 'auto', device: 'auto'},
    {label: _('All screens'), screens: 'all', device: 'auto'},
    {label: _('Only the built-in screen'), screens: 'built-in', device: 'auto'},
];

/**
 * @param {Settings} settings - to show and change
 * @returns {Widget} the row
 */
function lowestLevelRow(settings) {
    const spinner = Gtk.SpinButton.new_with_range(0, 99, 1);
    spinner.digits = 1;
    spinner.connect('value-changed', () =>
        settings.set(['backlight'], {min: Number(spinner.value.toFixed(1))}));
    settings.show(({values: {backlight: {min}}}) => {
        // Setting even the same value would discard what is being typed.
        if (spinner.value !== min)
            spinner.value = min;
    });
    return controlRow(_('_Lowest Level'), _('In percent; the screen never goes black'), spinner);
}

/**
 * @param {Settings} settings - to show and change
 * @returns {Widget} the row
 */
function screenRow(settings) {
    /** @type {{label: string, screens?: string, device: string | string[]}[]} */
    let choices = SCREENS;
    let isNamed = false;
    const row = choiceRow(_('Screen That _Moves'), choices.map(each => each.label), index => {
        const {screens, device} = choices[index] ?? choices[0];
        const changesDevice = isNamed || !screens;
        settings.set(['backlight'], {...screens && {screens}, ...changesDevice && {device}});
    });
    settings.show(({values: {backlight}, machine}) => {
        const current = [backlight.device].flat().join(', ');
        isNamed = current !== 'auto';
        const names = machine.screens.length > 1 ? machine.screens : [];
        const isUnlisted = isNamed && !names.includes(current);
        const next = [
            ...SCREENS, ...names.map(name => ({label: name, device: name})),
            ...isUnlisted ? [{label: current, device: backlight.device}] : [],
        ];
        if (JSON.stringify(next) !== JSON.stringify(choices)) {
            choices = next;
            row.model = Gtk.StringList.new(choices.map(each => each.label));
        }
        row.selected = choices.findIndex(each =>
            isNamed ? each.label === current : each.screens === backlight.screens);
    });
    return row;
}

/**
 * @param {Settings} settings - to show and change
 * @param {FindingsSource} onFindings - says whether `doctor` offers the rest on this desktop
 * @returns {Widget} the row
 */
function restRow(settings, onFindings) {
    const usual = _('A brisk swipe, or a three-finger drag, then goes to the desktop');
    const row = switchRow(_('_Rest the Fingers First'), usual, isOn =>
        settings.set(GESTURE, {after_rest: isOn ? REST_MILLISECONDS : 0}));
    settings.show(({values}) => {
        const rest = values.gesture.brightness.after_rest;
        // Only a drag has this setting.
        row.visible = rest !== undefined;
        row.activatable_widget.active = Boolean(rest);
    });
    const mark = decoration('dialog-information-symbolic');
    mark.visible = false;
    row.add_prefix(mark);
    onFindings(findings => {
        const isOffered = findings.some(each => each.offer === 'gesture.brightness.after_rest');
        row.subtitle = isOffered
            ? _('Try this here: it gives the desktop back its own swipe of these fingers') : usual;
        mark.visible = isOffered;
    });
    return row;
}

/**
 * @param {Settings} settings - to show and change
 * @param {FindingsSource} onFindings - gives `doctor`'s findings
 * @returns {Widget} the group
 */
export function brightnessGroup(settings, onFindings) {
    const group = new Adw.PreferencesGroup({title: _('Brightness')});
    const fingers = choiceRow(_('_Fingers'), FINGERS, index =>
        settings.set(GESTURE, {fingers: index + FEWEST_FINGERS}));
    const way = choiceRow(_('_Direction'), DIRECTIONS.map(each => each.label), index => {
        const {direction, invert} = DIRECTIONS[index];
        settings.set(GESTURE, {direction, invert});
    });
    const details = [fingers, way, ...speedRows(settings), restRow(settings, onFindings)];
    // The last two hold for the other gestures too.
    [...details, lowestLevelRow(settings), screenRow(settings)].forEach(row => group.add(row));

    settings.show(({values: {gesture: {brightness}}}) => {
        details.forEach(row => row.set_sensitive(brightness.enabled));
        fingers.visible = brightness.fingers >= FEWEST_FINGERS;
        fingers.selected = Math.max(brightness.fingers - FEWEST_FINGERS, 0);
        const index = DIRECTIONS.findIndex(({direction, invert}) =>
            direction === brightness.direction && invert === brightness.invert);
        // The user may have made it a pinch, which has none of these directions.
        way.visible = index >= 0;
        way.selected = Math.max(index, 0);
    });
    return group;
}
