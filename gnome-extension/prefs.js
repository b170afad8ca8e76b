// The extension's preferences are the settings window's page.

import {ExtensionPreferences} from 'resource:///org/gnome/Shell/Extensions/js/extensions/prefs.js';

import {fill} from 'file:///usr/share/gestured/window/page.js';

export default class GesturedPreferences extends ExtensionPreferences {
    /** @param {Widget} window - an Adw.PreferencesWindow */
    fillPreferencesWindow(window) {
        fill(window);
    }
}
