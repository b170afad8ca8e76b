// The one page of settings, for the window and for the GNOME extension's preferences.

import Adw from 'gi://Adw?version=1';
import GLib from 'gi://GLib';
import Gtk from 'gi://Gtk?version=4.0';

import {Banner} from './banner.js';
import {brightnessGroup} from './brightness.js';
import * as Commands from './commands.js';
import {pausesGroup} from './pauses.js';
import {recipesGroup} from './recipes.js';
import {Settings} from './settings.js';
import {Strip} from './strip.js';

const TITLE = 'Touch Gestures';
// The service tells its state as a burst of lines, which is over well within this.
const BURST_MILLISECONDS = 500;
// Long enough to read two lines.
const TOAST_SECONDS = 10;

/**
 * @param {string} message - gestured's remark on a change
 * @returns {Widget} a toast with it as plain text, which a toast's own title is not
 */
function toast(message) {
    const label = new Gtk.Label({
        label: message, wrap: true, xalign: 0, max_width_chars: 60, margin_top: 6, margin_bottom: 6,
    });
    return new Adw.Toast({
        custom_title: label, timeout: TOAST_SECONDS, priority: Adw.ToastPriority.HIGH,
    });
}

/** @param {Widget} window - an Adw.PreferencesWindow, to which the page is added */
export function fill(window) {
    const [banner, strip] = [new Banner(), new Strip()];
    /** @type {Finding[]} */
    let findings = [];
    /** @type {string | null} */
    let failure = null;

    function showProblems() {
        const text = failure;
        const problems = findings.flatMap(each => each.fix ? [{...each, fix: each.fix}] : []);
        // Where `doctor` has found an error in a config file, that is why the reading failed.
        const isKnown = problems.some(each => ['config', 'personal'].includes(each.topic));
        const isNews = text !== null && !isKnown;
        const fix = 'correct the file; gestured check lists every mistake';
        banner.show(isNews ? [{text, fix}, ...problems] : problems);
    }

    const settings = new Settings(message => window.add_toast(toast(message)), message => {
        failure = message;
        controls.forEach(group => group.set_sensitive(message === null));
        showProblems();
    });
    /** @type {((findings: Finding[]) => void)[]} */
    const findingViews = [];
    const controls = [
        brightnessGroup(settings, view => findingViews.push(view)),
        recipesGroup(settings),
        pausesGroup(settings),
    ];
    const page = new Adw.PreferencesPage({title: TITLE, icon_name: 'input-touchpad-symbolic'});
    [banner.group, strip.group, ...controls].forEach(group => page.add(group));
    // Until the first reading, they would show values that are not the user's.
    controls.forEach(group => group.set_sensitive(false));
    window.set({title: TITLE, search_enabled: false, default_width: 600, default_height: 760});
    window.add(page);

    let timer = 0;

    async function refresh() {
        settings.refresh();
        findings = await Commands.doctor();
        findingViews.forEach(view => view(findings));
        showProblems();
    }

    function refreshSoon() {
        timer = timer || GLib.timeout_add(GLib.PRIORITY_DEFAULT, BURST_MILLISECONDS, () => {
            timer = 0;
            refresh();
            return GLib.SOURCE_REMOVE;
        });
    }

    refresh();
    const stopWatching = Commands.watch(event => {
        strip.tell(event);
        if (event.event === 'status')
            refreshSoon();
    });
    // Its user may come back from an editor, or from a terminal with a problem mended.
    window.connect('notify::is-active', () => window.is_active && refreshSoon());
    window.connect('close-request', () => {
        stopWatching();
        if (timer)
            GLib.source_remove(timer);
        return false;
    });
}
