// The kinds of row that several groups have. libadwaita 1.2 has no switch row.

import Adw from 'gi://Adw?version=1';
import Gtk from 'gi://Gtk?version=4.0';

/**
 * @param {string} title - from a device, an application or gestured, so it is never markup
 * @param {string} subtitle - the same
 * @returns {Widget} the row
 */
export function textRow(title, subtitle) {
    const row = new Adw.ActionRow({use_markup: false});
    // A constructor would apply them in an order of its own.
    row.title = title;
    row.subtitle = subtitle;
    return row;
}

/**
 * @param {string} title - with an underscore before its access key
 * @param {string} subtitle - may be empty
 * @param {Widget} control - stands at the row's end, and takes the focus in its place
 * @returns {Widget} the row
 */
export function controlRow(title, subtitle, control) {
    const row = new Adw.ActionRow({title, subtitle, use_underline: true});
    control.valign = Gtk.Align.CENTER;
    row.add_suffix(control);
    row.activatable_widget = control;
    row.focusable = false;
    return row;
}

/**
 * @param {Widget} group - an Adw.PreferencesGroup, to which the row is added
 * @param {string} title - with an underscore before its access key
 * @param {string} subtitle - may be empty
 * @param {(isOn: boolean) => void} onChange - gets each new state
 * @returns {Widget} the row's switch
 */
export function addSwitch(group, title, subtitle, onChange) {
    const control = new Gtk.Switch();
    control.connect('notify::active', () => onChange(control.active));
    group.add(controlRow(title, subtitle, control));
    return control;
}
