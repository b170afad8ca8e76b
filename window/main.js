// The settings window as an application of its own.

import Adw from 'gi://Adw?version=1';
import GLib from 'gi://GLib';
import Gtk from 'gi://Gtk?version=4.0';
import System from 'system';

import {fill} from './page.js';

const ID = 'org.gestured.Settings';

// X11 takes a window's class from it, by which a desktop finds the launcher's entry.
GLib.set_prgname(ID);
const application = new Adw.Application({application_id: ID});
application.set_accels_for_action('window.close', ['<Control>w', '<Control>q']);
application.connect('activate', () => {
    Gtk.Window.set_default_icon_name(ID);
    if (!application.active_window)
        fill(new Adw.PreferencesWindow({application, modal: false}));
    application.active_window.present();
});
System.exit(application.run([System.programInvocationName, ...System.programArgs]));
