// The list of all gestures.

import Adw from 'gi://Adw?version=1';
import Gtk from 'gi://Gtk?version=4.0';

import {actionTitle} from './actions.js';
import {applicationsIn} from './applications.js';
import {drawing} from './drawing.js';
import {Editor} from './editor.js';
import {movementSummary} from './movements.js';
import {addButton, decoration, nameControl, textRow} from './rows.js';
import {_} from './translation.js';

/**
 * @param {Binding} binding - what gestured says of a gesture
 * @param {State} state - of the machine
 * @returns {string} why the gesture cannot work, or nothing
 */
function faultOf({name, lacks, reason = ''}, {values, machine}) {
    const {action, light} = values.gesture[name];
    if (lacks === 'light' && [action, light].includes('keyboard-backlight'))
        return _('Cannot work: this machine has no keyboard light');
    if (lacks === 'consent' && machine.keys === 'ask')
        return _('Waits for an administrator’s password');
    return reason && _('Cannot work: {reason}', {reason});
}

/**
 * @param {Gesture} gesture - as it is in force
 * @returns {string[]} a line for each limit on where it works
 */
function limitsOf({only_on: device, only_in: only, except_in: except}) {
    const names = (/** @type {string[]} */ globs) =>
        ({applications: applicationsIn(globs).map(each => each.title).join(', ')});
    return [
        device === 'touchpad' ? _('Only on the touchpad') : '',
        device === 'touchscreen' ? _('Only on the touchscreen') : '',
        only.length > 0 ? _('Only in {applications}', names(only)) : '',
        except.length > 0 ? _('Not in {applications}', names(except)) : '',
    ];
}

/**
 * @param {import('./settings.js').Settings} settings - to change
 * @param {Binding} binding - what gestured says of the gesture
 * @param {State} state - the values in force
 * @returns {{row: Widget, control: Widget}} the gesture's row and its switch
 */
function gestureRow(settings, binding, state) {
    const gesture = state.values.gesture[binding.name];
    const fault = faultOf(binding, state);
    const lines = [movementSummary(gesture), ...limitsOf(gesture), fault].filter(Boolean);
    const row = textRow(actionTitle(gesture), lines.join('\n'));
    row.set({activatable: true, title_lines: 2});
    row.add_prefix(drawing(gesture, gesture.fingers));
    if (binding.lacks === 'consent' && state.machine.keys === 'ask') {
        const label = _('Allow Pressing Keys…');
        const allow = new Gtk.Button({
            icon_name: 'dialog-password-symbolic', tooltip_text: label, valign: Gtk.Align.CENTER,
        });
        nameControl(allow, label);
        allow.connect('clicked', () => settings.askForKeys(binding.name));
        row.add_suffix(allow);
    } else if (fault) {
        const warning = decoration('dialog-warning-symbolic');
        warning.add_css_class('warning');
        row.add_suffix(warning);
    }
    const control = new Gtk.Switch({valign: Gtk.Align.CENTER});
    nameControl(control, row.title);
    control.connect('notify::active', () =>
        settings.set(['gesture', binding.name], {enabled: control.active}));
    row.add_suffix(control);
    return {row, control};
}

/**
 * @param {import('./settings.js').Settings} settings - to show and change
 * @returns {Widget} the group
 */
export function gesturesGroup(settings) {
    const add = addButton(_('_Add Gesture…'));
    const group = new Adw.PreferencesGroup({title: _('Gestures'), header_suffix: add});
    /** @type {State} */
    let latest;
    /** @type {{row: Widget, control: Widget}[]} */
    let rows = [];
    let shown = '';
    const edit = (/** @type {string | null} */ name) =>
        new Editor(group.get_root(), settings, latest, name);
    add.connect('clicked', () => edit(null));

    settings.show(state => {
        latest = state;
        // New rows would lose the focus, so flipping a switch makes none.
        const content = JSON.stringify([state.bindings, state.values.gesture, state.machine.keys],
            (key, value) => key === 'enabled' ? undefined : value);
        if (content !== shown) {
            shown = content;
            rows.forEach(({row}) => group.remove(row));
            rows = state.bindings.map(binding => gestureRow(settings, binding, state));
            rows.forEach(({row}, index) => {
                row.connect('activated', () => edit(state.bindings[index].name));
                group.add(row);
            });
        }
        state.bindings.forEach(({name}, index) =>
            rows[index].control.set_active(state.values.gesture[name].enabled));
    });
    return group;
}
