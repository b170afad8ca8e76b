// The one page of settings, for the window and for the GNOME extension's preferences.

import Adw from 'gi://Adw?version=1';
import GLib from 'gi://GLib';

import {showAbout} from './about.js';
import {Banner} from './banner.js';
import {brightnessGroup} from './brightness.js';
import * as Commands from './commands.js';
import {NARROWEST} from './dialogs.js';
import {gesturesGroup} from './gestures.js';
import {PauseSwitch, pausesGroup} from './pauses.js';
import {addShortcut, buttonRow} from './rows.js';
import {Settings} from './settings.js';
import {Strip} from './strip.js';
import {Toasts} from './toasts.js';
import {_} from './translation.js';

// The service tells its state as a burst of lines, which is over well within this.
const BURST_MILLISECONDS = 500;

/**
 * @param {Widget} window - for the About dialog to cover
 * @param {Settings} settings - to reset
 * @returns {Widget} the group, which works even while a file has an error
 */
function lastGroup(window, settings) {
    let version = '';
    settings.show(({machine}) => {
        version = machine.version;
    });
    const reset = buttonRow(_('Reset _Everything'), 'edit-undo-symbolic', () => settings.reset());
    reset.subtitle = _('A copy of your settings is kept');
    const group = new Adw.PreferencesGroup();
    group.add(reset);
    group.add(buttonRow(_('A_bout Touch Gestures'), 'help-about-symbolic', () =>
        showAbout(window, version)));
    return group;
}

/** @param {Widget} window - an Adw.PreferencesWindow, to which the page is added */
export function fill(window) {
    const [banner, strip] = [new Banner(), new Strip()];
    const toasts = new Toasts(window, () => settings.undo());
    const pauseSwitch = new PauseSwitch(message => toasts.say(message));
    /** @type {Finding[]} */
    let findings = [];
    /** @type {string | null} */
    let failure = null;

    function showProblems() {
        const text = failure;
        // A gesture that waits for consent says so in its own row.
        const problems = findings.flatMap(each =>
            each.fix && each.topic !== 'keys' ? [{...each, fix: each.fix}] : []);
        // Where `doctor` has found an error in a config file, that is why the reading failed.
        const isKnown = problems.some(each => ['config', 'personal'].includes(each.topic));
        const isNews = text !== null && !isKnown;
        const fix = _('correct the file; gestured check lists every mistake');
        banner.show(isNews ? [{text, fix}, ...problems] : problems);
    }

    /** @type {Settings} */
    const settings = new Settings(window, {
        onEdit: () => toasts.withdrawUndo(),
        onSaved: summary => toasts.offerUndo(summary),
        onRefused: message => toasts.say(message),
        onRead: message => {
            failure = message;
            controls.forEach(group => group.set_sensitive(message === null));
            showProblems();
        },
    });
    settings.show(({values}) => strip.setGestures(values.gesture));
    /** @type {((findings: Finding[]) => void)[]} */
    const findingViews = [];
    const controls = [
        gesturesGroup(settings),
        brightnessGroup(settings, view => findingViews.push(view)),
        pausesGroup(settings),
    ];
    const status = new Adw.PreferencesGroup();
    [pauseSwitch.row, strip.row].forEach(row => status.add(row));
    const title = _('Touch Gestures');
    const page = new Adw.PreferencesPage({title, icon_name: 'input-touchpad-symbolic'});
    for (const group of [banner.group, status, ...controls, lastGroup(window, settings)])
        page.add(group);
    // Until the first reading, they would show values that are not the user's.
    controls.forEach(group => group.set_sensitive(false));
    window.set({
        title, search_enabled: false, default_width: 600, default_height: 760,
        width_request: NARROWEST,
    });
    window.add(page);
    addShortcut(window, '<Control>z', () => toasts.undo());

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
        pauseSwitch.tell(event);
        if (event.event === 'status' || event.event === 'disconnected')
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
