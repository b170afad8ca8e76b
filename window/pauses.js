// Where every gesture sits out.

import Adw from 'gi://Adw?version=1';
import Gtk from 'gi://Gtk?version=4.0';

import {applicationRow, chooseApplication, installedApplications} from './applications.js';
import {addSwitch} from './rows.js';

/** @typedef {import('./applications.js').Application} Application */

/**
 * @param {string[]} globs - the setting
 * @returns {Application[]} the installed applications that it names, and then its other entries
 */
function applicationsIn(globs) {
    let rest = globs;
    const named = installedApplications().flatMap(application => {
        const own = rest.filter(glob => application.globs.includes(glob.toLowerCase()));
        rest = rest.filter(glob => !own.includes(glob));
        return own.length > 0 ? [{...application, globs: own}] : [];
    });
    return [...named, ...rest.map(glob => ({name: glob, icon: null, globs: [glob]}))];
}

/**
 * @param {import('./settings.js').Settings} settings - to show and change
 * @returns {Widget} the group
 */
export function pausesGroup(settings) {
    const add = new Gtk.Button({
        child: new Adw.ButtonContent({
            icon_name: 'list-add-symbolic', label: '_Add Application…', use_underline: true,
        }),
        css_classes: ['flat'], valign: Gtk.Align.CENTER,
    });
    const group = new Adw.PreferencesGroup({
        title: 'Paused In', description: 'Here every touch goes to the desktop', header_suffix: add,
    });
    const fullscreen = addSwitch(group, 'F_ull-Screen Windows', '', isOn =>
        settings.set('pause', {fullscreen: isOn}));

    /** @type {string[]} */
    let globs = [];
    /** @type {Widget[]} */
    let rows = [];

    /** @param {string[]} apps - the new setting */
    function change(apps) {
        settings.set('pause', {apps});
        list(apps);
    }

    /** @param {string[]} apps - the setting */
    function list(apps) {
        // New rows would lose the focus.
        if (JSON.stringify(apps) === JSON.stringify(globs))
            return;
        globs = apps;
        rows.forEach(row => group.remove(row));
        rows = applicationsIn(globs).map(application => {
            const remove = new Gtk.Button({
                icon_name: 'edit-delete-symbolic', tooltip_text: `Remove ${application.name}`,
                css_classes: ['flat'], valign: Gtk.Align.CENTER,
            });
            remove.connect('clicked', () => {
                add.grab_focus();
                change(globs.filter(glob => !application.globs.includes(glob)));
            });
            const row = applicationRow(application);
            row.focusable = false;
            row.add_suffix(remove);
            group.add(row);
            return row;
        });
    }

    add.connect('clicked', () => {
        const isNew = (/** @type {string} */ id) => !globs.some(glob => glob.toLowerCase() === id);
        const others = installedApplications().filter(each => each.globs.some(isNew));
        chooseApplication(group.get_root(), others, chosen =>
            change([...globs, ...chosen.globs.filter(isNew)]));
    });
    settings.show(({pause}) => {
        fullscreen.active = pause.fullscreen;
        list(pause.apps);
    });
    return group;
}
