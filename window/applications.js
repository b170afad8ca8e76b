// The installed applications, a dialog for choosing one, and a list of chosen ones.

import Gio from 'gi://Gio';
import Gtk from 'gi://Gtk?version=4.0';

import {choose} from './dialogs.js';
import {nameControl, textRow} from './rows.js';
import {_} from './translation.js';

/** @typedef {{title: string, icon: Instance | null, globs: string[], file: string}} Application */

/** @returns {Application[]} those that a launcher shows, by name */
export function installedApplications() {
    /** @type {Instance[]} */
    const entries = Gio.AppInfo.get_all();
    return entries.filter(entry => entry.should_show()).map(entry => {
        // A Wayland window has its desktop file's id, and an X11 window a class that may differ.
        const ids = [entry.get_id().replace(/\.desktop$/, ''), entry.get_startup_wm_class()];
        const globs = ids.filter(Boolean).map(id => id.toLowerCase().replace(/[*?[\\]/g, '\\$&'));
        return {
            title: entry.get_display_name(), icon: entry.get_icon(), globs: [...new Set(globs)],
            file: entry.get_filename(),
        };
    }).sort((a, b) => a.title.localeCompare(b.title));
}

/**
 * @param {string[]} globs - a setting that lists applications
 * @returns {Application[]} the installed applications that it names, and then its other entries
 */
export function applicationsIn(globs) {
    let rest = globs;
    const named = (globs.length > 0 ? installedApplications() : []).flatMap(application => {
        const own = rest.filter(glob => application.globs.includes(glob.toLowerCase()));
        rest = rest.filter(glob => !own.includes(glob));
        return own.length > 0 ? [{...application, globs: own}] : [];
    });
    return [...named, ...rest.map(glob => ({title: glob, icon: null, globs: [glob], file: ''}))];
}

/**
 * @param {Application} application - to show
 * @returns {Widget} its icon
 */
function picture({icon}) {
    return new Gtk.Image({
        gicon: icon || new Gio.ThemedIcon({name: 'application-x-executable'}), pixel_size: 32,
        css_classes: ['lowres-icon'], accessible_role: Gtk.AccessibleRole.PRESENTATION,
    });
}

/**
 * @param {Widget} parent - the window to cover
 * @param {Application[]} applications - to choose from
 * @returns {Promise<Application | null>} the choice, or null if the dialog is dismissed
 */
export function chooseApplication(parent, applications) {
    return choose(parent, _('Choose an Application'), applications, picture);
}

/**
 * Makes a group show a list of applications, each with a button that removes it.
 *
 * @param {Widget} group - an Adw.PreferencesGroup, whose `header_suffix` is a button to add one
 * @param {(globs: string[]) => void} onChange - gets the list after each change by the user
 * @returns {(globs: string[]) => void} shows a list
 */
export function listApplications(group, onChange) {
    /** @type {string[]} */
    let shown = [];
    /** @type {Widget[]} */
    let rows = [];

    /** @param {string[]} globs - the new list */
    function change(globs) {
        onChange(globs);
        show(globs);
    }

    /** @param {string[]} globs - the list */
    function show(globs) {
        // New rows would lose the focus.
        if (JSON.stringify(globs) === JSON.stringify(shown))
            return;
        shown = globs;
        rows.forEach(row => group.remove(row));
        rows = applicationsIn(globs).map(application => {
            const label = _('Remove {application}', {application: application.title});
            const remove = new Gtk.Button({
                icon_name: 'edit-delete-symbolic', tooltip_text: label, css_classes: ['flat'],
                valign: Gtk.Align.CENTER,
            });
            nameControl(remove, label);
            remove.connect('clicked', () => {
                group.header_suffix.grab_focus();
                change(shown.filter(glob => !application.globs.includes(glob)));
            });
            const row = textRow(application.title, '');
            row.focusable = false;
            row.add_prefix(picture(application));
            row.add_suffix(remove);
            group.add(row);
            return row;
        });
    }

    group.header_suffix.connect('clicked', async () => {
        const isNew = (/** @type {string} */ id) => !shown.some(glob => glob.toLowerCase() === id);
        const others = installedApplications().filter(each => each.globs.some(isNew));
        const chosen = await chooseApplication(group.get_root(), others);
        if (chosen)
            change([...shown, ...chosen.globs.filter(isNew)]);
    });
    return show;
}
