// The installed applications, and a dialog for choosing one.

import Adw from 'gi://Adw?version=1';
import Gio from 'gi://Gio';
import Gtk from 'gi://Gtk?version=4.0';

import {textRow} from './rows.js';

/** @typedef {{name: string, icon: Instance | null, globs: string[]}} Application */

/** @returns {Application[]} those that a launcher shows, by name */
export function installedApplications() {
    /** @type {Instance[]} */
    const entries = Gio.AppInfo.get_all();
    return entries.filter(entry => entry.should_show()).map(entry => {
        // A Wayland window has its desktop file's id, and an X11 window a class that may differ.
        const ids = [entry.get_id().replace(/\.desktop$/, ''), entry.get_startup_wm_class()];
        const globs = ids.filter(Boolean).map(id => id.toLowerCase().replace(/[*?[\\]/g, '\\$&'));
        return {name: entry.get_display_name(), icon: entry.get_icon(), globs: [...new Set(globs)]};
    }).sort((a, b) => a.name.localeCompare(b.name));
}

/**
 * @param {Application} application - to show
 * @returns {Widget} a row with its icon and name
 */
export function applicationRow({name, icon}) {
    const row = textRow(name, '');
    const gicon = icon || new Gio.ThemedIcon({name: 'application-x-executable'});
    row.add_prefix(new Gtk.Image({gicon, pixel_size: 32, css_classes: ['lowres-icon']}));
    return row;
}

/**
 * @param {Widget} parent - the window to cover
 * @param {Application[]} applications - to choose from
 * @param {(application: Application) => void} onChoice - not called if the dialog is dismissed
 */
export function chooseApplication(parent, applications, onChoice) {
    const margins = {margin_start: 12, margin_end: 12, margin_bottom: 12};
    const content = new Gtk.Box({orientation: Gtk.Orientation.VERTICAL});
    const dialog = new Adw.Window({
        title: 'Pause in an Application', transient_for: parent, modal: true, content,
        default_width: 380, default_height: 520,
    });
    const search = new Gtk.SearchEntry({placeholder_text: 'Search', ...margins});
    const list = new Gtk.ListBox({
        selection_mode: Gtk.SelectionMode.NONE, valign: Gtk.Align.START,
        css_classes: ['boxed-list'], margin_top: 2, ...margins,
    });
    list.set_placeholder(new Gtk.Label({
        label: 'No applications found', css_classes: ['dim-label'], height_request: 54,
    }));
    const rows = applications.map(application => {
        const row = applicationRow(application);
        row.activatable = true;
        row.connect('activated', () => {
            onChoice(application);
            dialog.close();
        });
        list.append(row);
        return row;
    });

    const matches = (/** @type {Widget} */ row) =>
        row.title.toLocaleLowerCase().includes(search.text.trim().toLocaleLowerCase());
    list.set_filter_func(matches);
    search.set_key_capture_widget(dialog);
    search.connect('changed', () => list.invalidate_filter());
    search.connect('activate', () => rows.filter(matches).slice(0, 1).map(row => row.activate()));
    const keys = new Gtk.ShortcutController({propagation_phase: Gtk.PropagationPhase.CAPTURE});
    keys.add_shortcut(Gtk.Shortcut.new(
        Gtk.ShortcutTrigger.parse_string('Escape'), Gtk.NamedAction.new('window.close')));
    dialog.add_controller(keys);

    content.append(new Adw.HeaderBar({css_classes: ['flat']}));
    content.append(search);
    content.append(new Gtk.ScrolledWindow({
        child: new Gtk.Viewport({child: list, scroll_to_focus: true}),
        hscrollbar_policy: Gtk.PolicyType.NEVER, vexpand: true,
    }));
    dialog.present();
    search.grab_focus();
}
