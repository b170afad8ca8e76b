// The actions that a gesture can have, and what the window calls them.

import {installedApplications} from './applications.js';
import {draftOf} from './draft.js';
import {_} from './translation.js';

/** @typedef {{id: string, title: string, icon: string, subtitle?: string}} Choice */

/** @type {(rows: string[][]) => Choice[]} */
const choices = rows => rows.map(([id, title, icon]) => ({id, title, icon: `${icon}-symbolic`}));

/** The actions that follow the fingers, and so suit a drag better than a swipe. */
export const LEVELS = choices([
    ['volume', _('Volume'), 'audio-volume-high'],
    ['brightness', _('Brightness'), 'display-brightness'],
    ['keyboard-backlight', _('Keyboard Light'), 'keyboard-brightness'],
]);
const TOGGLES = choices([
    ['toggle', _('Dim the Screen and Back'), 'weather-clear-night'],
    ['toggle-keyboard', _('Keyboard Light Off and On'), 'keyboard-brightness'],
]);
// gestured says which of these work on the present desktop.
const NAMED = choices([
    ['back', _('Go Back'), 'go-previous'],
    ['forward', _('Go Forward'), 'go-next'],
    ['play-pause', _('Play or Pause'), 'media-playback-start'],
    ['next-track', _('Next Track'), 'media-skip-forward'],
    ['previous-track', _('Previous Track'), 'media-skip-backward'],
    ['next-workspace', _('Next Workspace'), 'go-last'],
    ['previous-workspace', _('Previous Workspace'), 'go-first'],
    ['overview', _('Overview'), 'view-grid'],
    ['show-desktop', _('Show the Desktop'), 'user-desktop'],
    ['maximize', _('Maximize or Restore the Window'), 'window-maximize'],
    ['minimize', _('Minimize the Window'), 'window-minimize'],
    ['close-window', _('Close the Window'), 'window-close'],
    ['switch-windows', _('Switch Windows'), 'window-restore'],
    ['zoom-in', _('Zoom In'), 'zoom-in'],
    ['zoom-out', _('Zoom Out'), 'zoom-out'],
]);
const OWN = choices([
    ['keys', _('Press a Shortcut'), 'input-keyboard'],
    ['application', _('Open an Application'), 'view-app-grid'],
    ['command', _('Run a Command'), 'system-run'],
]);

/**
 * @param {string} id - of an action
 * @returns {string} its title
 */
export function titleOf(id) {
    return [...LEVELS, ...TOGGLES, ...NAMED, ...OWN].find(each => each.id === id)?.title ?? id;
}

/**
 * @param {string} file - an application's desktop file
 * @returns {string} the application's name
 */
export function applicationTitle(file) {
    return installedApplications().find(each => each.file === file)?.title ?? file;
}

/**
 * @param {Gesture} gesture - as it is in force
 * @returns {string} what it does, with its shortcut, application or command
 */
export function actionTitle(gesture) {
    const {action, keys, application, command} = draftOf(gesture);
    if (action === 'keys')
        return _('Press {keys}', {keys});
    if (action === 'application')
        return _('Open {application}', {application: applicationTitle(application)});
    return action === 'command' && command ? _('Run {command}', {command}) : titleOf(action);
}

/**
 * @param {string} id - of an action
 * @param {State} state - of the machine
 * @returns {string} what the user should know before choosing the action, or nothing
 */
export function caveatOf(id, {machine, offers}) {
    if (['keyboard-backlight', 'toggle-keyboard'].includes(id) && !machine.keyboard_light)
        return _('This machine has no keyboard light');
    const needsKeys = id === 'keys' || offers.some(offer => offer.action === id && offer.keys);
    if (!needsKeys || machine.keys === 'allowed')
        return '';
    return machine.keys === 'ask'
        ? _('Needs an administrator’s password, once')
        : _('The administrator lets no gesture press keys');
}

/**
 * @param {State} state - of the machine
 * @returns {Choice[]} the actions to choose from, without those that this desktop lacks
 */
export function offeredActions(state) {
    const named = NAMED.filter(each => state.offers.some(offer => offer.action === each.id));
    return [...named, ...LEVELS, ...TOGGLES, ...OWN]
        .map(each => ({...each, subtitle: caveatOf(each.id, state)}));
}
