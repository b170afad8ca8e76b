// gestured's commands, which are all that the window knows of it.

import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

const {STDOUT_PIPE, STDERR_PIPE, STDERR_SILENCE} = Gio.SubprocessFlags;

/**
 * @param {string[]} words - gestured's arguments
 * @returns {Promise<{output: string, errors: string, succeeded: boolean}>} what it printed
 */
function run(words) {
    return new Promise(resolve => {
        const process = Gio.Subprocess.new(['gestured', ...words], STDOUT_PIPE | STDERR_PIPE);
        process.communicate_utf8_async(null, null, (
            /** @type {Instance} */ _, /** @type {Instance} */ result
        ) => {
            const [, output, errors] = process.communicate_utf8_finish(result);
            resolve({output, errors, succeeded: process.get_successful()});
        });
    });
}

/**
 * @param {...string} words - the arguments of `gestured config`
 * @returns {Promise<string>} its JSON output; rejected with its first error message
 */
async function config(...words) {
    const {output, errors, succeeded} = await run(['config', '--json', ...words]);
    if (!succeeded)
        throw new Error(errors.split('\n')[0]);
    return output;
}

/**
 * @param {string} output - one JSON object on each line
 * @returns {Finding[]} the objects
 */
function findingsIn(output) {
    return output.split('\n').filter(Boolean).map(line => JSON.parse(line));
}

/** @returns {Promise<Values>} every setting in force */
export async function get() {
    return JSON.parse(await config('get'));
}

/**
 * Changes several keys of a table together, or none of them.
 *
 * @param {string} table - its key
 * @param {Record<string, Value>} values - which JSON spells as TOML does
 * @returns {Promise<string>} what the change costs, or nothing
 */
export async function set(table, values) {
    const pairs = Object.entries(values).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
    const [remark] = findingsIn(await config('set', table, `{${pairs.join(', ')}}`));
    return remark ? remark.text : '';
}

/** @returns {Promise<Finding[]>} what `gestured doctor` finds */
export async function doctor() {
    return findingsIn((await run(['doctor', '--json'])).output);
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
