// A gesture while it is being edited, and the steps of `gestured config` that save it.

/** The milliseconds of rest that `gestured doctor` offers too. */
export const REST_MILLISECONDS = 300;

// GLib's own command starts an application from its desktop file.
const LAUNCHER = ['gio', 'launch'];
// The keys that a gesture's table has only for some types, and only for some actions.
const TYPE_KEYS = ['taps', 'duration', 'edge', 'direction', 'distance', 'when', 'after_rest'];
const ACTION_KEYS = [
    'action', 'light', 'on', 'off', 'keys', 'reverse_keys', 'hold', 'repeat', 'run',
];
// The keys that apply either only to continuous gestures, or only to the others.
const CONTINUITY_KEYS = ['travel', 'step', 'repeat', 'hold', 'reverse_keys'];
const CONTINUOUS_TYPES = ['drag', 'pinch', 'rotate', 'edge'];
// The keys that hold for any action that sets a level.
const LEVEL_KEYS = ['travel', 'step', 'invert'];
const LEVEL_ACTIONS = ['brightness', 'keyboard-backlight', 'volume'];
/** @type {Record<string, Value>} */
const DEFAULTS = {taps: 1, light: 'backlight', only_in: [], only_on: 'any'};

/**
 * @param {string[]} words - a program and its arguments
 * @returns {string} a line that gestured splits into those words
 */
function commandLine(words) {
    const quote = (/** @type {string} */ word) => `'${word.replace(/'/g, '\'\\\'\'')}'`;
    return words.map(word => /^[\w@%+=:,./-]+$/.test(word) ? word : quote(word)).join(' ');
}

/**
 * @param {Gesture} gesture - as it is in force
 * @returns {Draft} what the editor shows of it
 */
export function draftOf(gesture) {
    const {type, direction, edge, taps, fingers, run = [], keys = '', light} = gesture;
    const isApplication = run.length === 3 && LAUNCHER.every((word, index) => run[index] === word);
    let action = gesture.action;
    if (action === 'toggle' && light === 'keyboard-backlight')
        action = 'toggle-keyboard';
    else if (action === 'command' && isApplication)
        action = 'application';
    return {
        movement: {type, direction, edge, taps}, fingers, action, keys: [keys].flat().join('+'),
        application: isApplication ? run[2] : '', command: isApplication ? '' : commandLine(run),
        only_in: gesture.only_in, only_on: gesture.only_on,
    };
}

/** @returns {Draft} a gesture with no movement and no action yet */
export function emptyDraft() {
    return {
        movement: null, fingers: 4, action: '', keys: '', application: '', command: '',
        only_in: [], only_on: 'any',
    };
}

/**
 * @param {Draft} draft - a gesture
 * @returns {Record<string, Value | undefined>} the keys that say what it does
 */
function actionKeys({action, keys, application, command}) {
    switch (action) {
    case 'toggle':
        return {action, light: 'backlight'};
    case 'toggle-keyboard':
        return {action: 'toggle', light: 'keyboard-backlight'};
    case 'keys':
        return {action, keys};
    case 'application':
        return {run: application && commandLine([...LAUNCHER, application])};
    case 'command':
        return {run: command.trim()};
    default:
        return {action};
    }
}

/**
 * @param {Draft} draft - a gesture
 * @returns {boolean} whether it has all that its movement and its action need
 */
export function isComplete(draft) {
    return draft.movement !== null && Object.values(actionKeys(draft)).every(Boolean);
}

/**
 * @param {Draft} draft - a new gesture
 * @param {Values} values - the settings in force
 * @returns {string} a name for its table that says what it does, and that is free
 */
export function nameFor({action, application}, values) {
    const id = application.replace(/\.desktop$/, '').split(/[/.]/).pop() ?? '';
    const own = {keys: 'shortcut', application: id.replace(/[^\w-]/g, '').slice(0, 32)};
    const base = (action === 'keys' || action === 'application') && own[action] || action;
    const taken = [...Object.keys(values.gesture), ...Object.keys(values.command)];
    let name = base.toLowerCase();
    for (let number = 2; taken.includes(name); number++)
        name = `${base.toLowerCase()}-${number}`;
    return name;
}

/**
 * @param {Draft} draft - a gesture as it should be
 * @param {Draft} old - the gesture as it is
 * @returns {string[]} the keys whose old values mean nothing for the new gesture
 */
function staleKeys(draft, old) {
    const [types, actions] = [[draft, old].map(each => each.movement?.type ?? ''),
        [draft.action, old.action]];
    const isContinuous = types.map(type => CONTINUOUS_TYPES.includes(type));
    const areLevels = actions.every(action => LEVEL_ACTIONS.includes(action));
    return [
        ...types[0] !== types[1] ? TYPE_KEYS : [],
        ...isContinuous[0] !== isContinuous[1] ? CONTINUITY_KEYS : [],
        ...actions[0] !== actions[1] ? [...ACTION_KEYS, ...areLevels ? [] : LEVEL_KEYS] : [],
    ];
}

/**
 * Only what the user changed is written, so that the file keeps its comments, and the keys that
 * the editor does not show for as long as they apply.
 *
 * @param {string} name - of the gesture's table
 * @param {Draft} draft - the gesture as it should be
 * @param {Draft | null} old - the gesture as it is, or null for a new one
 * @param {{isSystems: boolean, devices: string[]}} surroundings - whether the system's file has the
 * gesture too, and the names of the device tables
 * @returns {Step[]} the change
 */
export function stepsToSave(name, draft, old, {isSystems, devices}) {
    /** @type {(gesture: Draft) => Record<string, Value | undefined>} */
    const table = gesture => ({
        type: gesture.movement?.type, fingers: gesture.fingers, ...gesture.movement,
        ...actionKeys(gesture), only_in: gesture.only_in, only_on: gesture.only_on,
    });
    const [after, before] = [table(draft), old ? table(old) : DEFAULTS];
    const stale = new Set(old ? staleKeys(draft, old) : []);
    // Removing a key of the system's gesture would bring back the system's value, not the default.
    const unwritten = isSystems ? {} : DEFAULTS;
    const isSame = (/** @type {string} */ key) =>
        JSON.stringify(after[key]) === JSON.stringify((stale.has(key) ? unwritten : before)[key]);
    const written = Object.keys(after).filter(key => after[key] !== undefined && !isSame(key));
    const removed = [...stale].filter(key => !written.includes(key));
    // A command may also stand in a table of its own, which would clash with a new one.
    const isCommandStale = old && (written.includes('run') || stale.has('run'));
    return [
        ...written.map(key => ({path: ['gesture', name, key], value: after[key]})),
        ...removed.map(key => ({path: ['gesture', name, key]})),
        ...devices.flatMap(device =>
            [...stale].map(key => ({path: ['device', device, 'gesture', name, key]}))),
        ...isCommandStale ? [{path: ['command', name]}] : [],
    ];
}

/**
 * @param {string} name - of a gesture's table
 * @param {Values} values - the settings in force
 * @returns {Step[]} the change that removes the gesture, and every mention of it
 */
export function stepsToDelete(name, values) {
    const relations = /** @type {const} */ (
        ['waits_for', 'goes_before', 'simultaneous_with', 'takes_over']);
    const mentions = Object.entries(values.gesture).flatMap(([other, gesture]) =>
        relations.filter(key => other !== name && gesture[key]?.includes(name)).map(key => {
            const rest = gesture[key]?.filter(each => each !== name) ?? [];
            return {path: ['gesture', other, key], value: rest.length > 0 ? rest : undefined};
        }));
    return [
        {path: ['gesture', name]}, {path: ['command', name]},
        ...Object.keys(values.device).map(device => ({path: ['device', device, 'gesture', name]})),
        ...mentions,
    ];
}
