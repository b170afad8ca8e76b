// The About dialog, which also saves a bug report.

import Adw from 'gi://Adw?version=1';
import GLib from 'gi://GLib';
import Gtk from 'gi://Gtk?version=4.0';

import {paragraph} from './banner.js';
import * as Commands from './commands.js';
import {openDialog} from './dialogs.js';
import {_} from './translation.js';

/** @returns {string} a new path in the Downloads folder, or else in the home folder */
function reportPath() {
    const downloads = GLib.get_user_special_dir(GLib.UserDirectory.DIRECTORY_DOWNLOAD);
    const hasDownloads = downloads && GLib.file_test(downloads, GLib.FileTest.IS_DIR);
    const name = GLib.DateTime.new_now_local().format('gestured-report-%Y%m%d-%H%M%S.tar.gz');
    return `${hasDownloads ? downloads : GLib.get_home_dir()}/${name}`;
}

/**
 * @param {Widget} parent - the window to cover
 * @param {string} version - gestured's, or nothing if it is not known
 */
export function showAbout(parent, version) {
    const box = new Gtk.Box({
        orientation: Gtk.Orientation.VERTICAL, spacing: 12, margin_start: 24, margin_end: 24,
        margin_bottom: 24,
    });
    const centred = {wrap: true, justify: Gtk.Justification.CENTER};
    const save = new Gtk.Button({
        label: _('_Save a Bug Report'), use_underline: true, css_classes: ['pill'],
        halign: Gtk.Align.CENTER, margin_top: 12,
    });
    const outcome = paragraph(
        _('A report holds your settings, the log and your last touches of three or more fingers. ' +
            'It stays on this machine until you send it to someone.'), ['caption']);
    [
        new Gtk.Image({
            icon_name: 'org.gestured.Settings', pixel_size: 96,
            accessible_role: Gtk.AccessibleRole.PRESENTATION,
        }),
        new Gtk.Label({label: _('Touch Gestures'), css_classes: ['title-1'], ...centred}),
        new Gtk.Label({
            label: _('The settings of gestured {version}, which is under the MIT licence.',
                {version}),
            ...centred,
        }),
        save, outcome,
    ].forEach(part => box.append(part));
    save.connect('clicked', async () => {
        outcome.label = _('Saving…');
        outcome.label = await Commands.run('report', reportPath()).catch(error => error.message);
    });
    openDialog(parent, _('About'), [
        new Adw.HeaderBar({css_classes: ['flat']}),
        new Gtk.ScrolledWindow({
            child: box, hscrollbar_policy: Gtk.PolicyType.NEVER, vexpand: true,
        }),
    ], 520);
    save.grab_focus();
}
