// The kinds of row and control that several groups have. libadwaita 1.2 has no switch row.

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
 * @param {Widget} control - which has no visible label of its own
 * @param {string} text - what a screen reader calls it
 */
export function nameControl(control, text) {
    control.update_property([Gtk.AccessibleProperty.LABEL], [text]);
}

/**
 * @param {string} title - with an underscore before its access key
 * @param {string} subtitle - may be empty
 * @param {Widget} control - stands at the row's end, and takes the focus in its place
 * @returns {Widget} the row
 */
export function controlRow(title, subtitle, control) {
    const row = textRow(title, subtitle);
    control.valign = Gtk.Align.CENTER;
    row.add_suffix(control);
    row.set({use_underline: true, activatable_widget: control, focusable: false});
    return row;
}

/**
 * @param {string} title - with an underscore before its access key
 * @param {string} subtitle - may be empty
 * @param {(isOn: boolean) => void} onChange - gets each new state
 * @returns {Widget} the row, whose `activatable_widget` is the switch
 */
export function switchRow(title, subtitle, onChange) {
    const control = new Gtk.Switch();
    control.connect('notify::active', () => onChange(control.active));
    return controlRow(title, subtitle, control);
}

/**
 * @param {string} title - with an underscore before its access key
 * @param {string[]} labels - the choices
 * @param {(index: number) => void} onChange - gets each new choice
 * @returns {Widget} the row
 */
export function choiceRow(title, labels, onChange) {
    // As a subtitle, the choice is not cut short in a narrow window.
    const row = new Adw.ComboRow({use_markup: false, use_subtitle: true, use_underline: true});
    row.set({title, model: Gtk.StringList.new(labels)});
    row.connect('notify::selected', () => onChange(row.selected));
    return row;
}

/**
 * @param {string} title - with an underscore before its access key
 * @param {string} icon - the name of the icon at the row's end
 * @param {() => void} onActivate - called on a click, Enter or the access key
 * @returns {Widget} the row
 */
export function buttonRow(title, icon, onActivate) {
    const row = textRow(title, '');
    row.set({use_underline: true, activatable: true});
    row.add_suffix(decoration(icon));
    row.connect('activated', onActivate);
    return row;
}

/**
 * @param {string} icon - a name in the icon theme
 * @returns {Widget} an image that a screen reader skips
 */
export function decoration(icon) {
    return new Gtk.Image({icon_name: icon, accessible_role: Gtk.AccessibleRole.PRESENTATION});
}

/**
 * @param {string} label - with an underscore before its access key
 * @returns {Widget} a button for the heading of a list
 */
export function addButton(label) {
    return new Gtk.Button({
        child: new Adw.ButtonContent({icon_name: 'list-add-symbolic', label, use_underline: true}),
        css_classes: ['flat'], valign: Gtk.Align.CENTER,
    });
}

/**
 * @param {Widget} window - in which the keys work
 * @param {string} keys - as GTK spells them
 * @param {() => void} onPress - called for each press
 */
export function addShortcut(window, keys, onPress) {
    const controller = new Gtk.ShortcutController();
    const action = Gtk.CallbackAction.new(() => {
        onPress();
        return true;
    });
    controller.add_shortcut(Gtk.Shortcut.new(Gtk.ShortcutTrigger.parse_string(keys), action));
    window.add_controller(controller);
}
