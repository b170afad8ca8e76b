// gestured's commands, which are all that the window knows of it.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

const {STDOUT_PIPE, STDERR_PIPE, STDERR_SILENCE} = Gio.SubprocessFlags;

/** @typedef {{output: string, error: string | null}} Outcome */

/**
 * @param {string[]} words - gestured's arguments
 * @returns {{outcome: Promise<Outcome>, stop: () => void}} its output, with its error messages
 * if it failed, and a way to end it early
 */
function start(words) {
    const process = Gio.Subprocess.new(['gestured', ...words], STDOUT_PIPE | STDERR_PIPE);
    const outcome = new Promise(resolve => process.communicate_utf8_async(null, null, (
        /** @type {Instance} */ _, /** @type {Instance} */ result
    ) => {
        const [, output, errors] = process.communicate_utf8_finish(result);
        const error = process.get_successful() ? null : errors.trim();
        resolve({output, error});
    }));
    return {outcome, stop: () => process.force_exit()};
}

/**
 * @param {...string} words - gestured's arguments
 * @returns {Promise<string>} its output; rejected with its first error message
 */
export async function run(...words) {
    const {output, error} = await start(words).outcome;
    if (error !== null)
        throw new Error(error.split('\n')[0]);
    return output;
}

/**
 * @param {string} output - one JSON object on each line
 * @returns {any[]} the objects
 */
function objectsIn(output) {
    return output.split('\n').filter(Boolean).map(line => JSON.parse(line));
}

/** @returns {Promise<State>} every setting in force, and what can work on this machine */
export async function read() {
    const [values, lines] = await Promise.all([
        run('config', 'get', '--json'), run('check', '--json').then(objectsIn),
    ]);
    const all = (/** @type {string} */ event) => lines.filter(line => line.event === event);
    return {
        values: JSON.parse(values), machine: all('machine')[0], offers: all('offer'),
        bindings: all('binding'),
    };
}

/**
 * Makes several changes together, or none of them.
 *
 * @param {Step[]} steps - the keys to set and to remove
 * @param {...string} options - such as --dry-run
 * @returns {Promise<{findings: Finding[], isSaved: boolean}>} what the change costs or why it was
 * refused, and whether the file has changed
 */
export async function edit(steps, ...options) {
    // JSON spells strings, numbers and lists as TOML does.
    const words = steps.flatMap(({path, value}) => {
        const key = path.map(name => JSON.stringify(name)).join('.');
        return value === undefined ? ['unset', key] : ['set', key, JSON.stringify(value)];
    });
    const {output, error} = await start(['config', '--json', ...options, ...words]).outcome;
    if (error !== null && output === '')
        throw new Error(error);
    const lines = objectsIn(output);
    return {findings: lines.filter(line => line.event === 'finding'), isSaved: hasSaved(lines)};
}

/** @returns {Promise<boolean>} whether there was anything to reset */
export async function reset() {
    return hasSaved(objectsIn(await run('config', 'reset', '--json')));
}

/** @type {(lines: {event: string}[]) => boolean} */
const hasSaved = lines => lines.some(line => line.event === 'saved');

/** @returns {Promise<Finding[]>} what `gestured doctor` finds */
export async function doctor() {
    return objectsIn((await start(['doctor', '--json']).outcome).output);
}

/**
 * @returns {{movement: Promise<Movement & {fingers: number}>, stop: () => void}} the next gesture
 * that the user makes, and a way to stop waiting for it
 */
export function learn() {
    const {outcome, stop} = start(['learn', '--json']);
    const movement = outcome.then(({output, error}) => {
        if (error !== null)
            throw new Error(error.split('\n').pop());
        const {type, fingers, direction, taps} = JSON.parse(output);
        return {type, fingers, direction, taps};
    });
    return {movement, stop};
}

/**
 * Follows the service, also across its restarts.
 *
 * @param {(event: ServiceEvent) => void} onEvent - gets each event
 * @returns {() => void} stops it
 */
export function watch(onEvent) {
    const flags = STDOUT_PIPE | STDERR_SILENCE;
    const process = Gio.Subprocess.new(['gestured', 'watch', '--json'], flags);
    const stream = new Gio.DataInputStream({base_stream: process.get_stdout_pipe()});
    // Drawing goes first, so that a drag's stream of levels cannot hold it up.
    const read = () => stream.read_line_async(GLib.PRIORITY_DEFAULT_IDLE, null, (
        /** @type {Instance} */ _, /** @type {Instance} */ result
    ) => {
        const [line] = stream.read_line_finish_utf8(result);
        if (line === null)
            return;
        read();
        onEvent(JSON.parse(line));
    });
    read();
    return () => process.force_exit();
}
