// What the window uses of GJS and gets from gestured, for the type checker. It is not installed.

declare module 'gi://Adw?version=1';
declare module 'gi://Gtk?version=4.0';
declare module 'gettext';
declare module 'gi://Gdk?version=4.0';
declare module 'gi://GObject';
declare module 'gi://Pango';

interface ImportMeta {
    url: string;
}

declare module 'system' {
    const system: {programInvocationName: string, programArgs: string[], exit(status: number): never};
    export default system;
}

declare module 'resource:///org/gnome/Shell/Extensions/js/extensions/prefs.js' {
    export class ExtensionPreferences {}
}

/** GTK's and GIO's objects, whose types no distribution ships. */
type Widget = any;
type Instance = any;

type Value = boolean | number | string | string[];

/** One key for `gestured config` to set, or to remove if it has no value. */
interface Step {
    path: string[];
    value?: Value;
}

/** The keys of a gesture's table that say how the fingers move. */
interface Movement {
    type: string;
    direction?: string;
    edge?: string;
    taps?: number;
}

/** A gesture's table, as it is in force. */
interface Gesture extends Movement {
    enabled: boolean;
    fingers: number;
    action: string;
    invert: boolean;
    only_in: string[];
    except_in: string[];
    only_on: string;
    after_rest?: number;
    travel?: number | 'auto';
    light?: string;
    keys?: string | string[];
    run?: string[];
    waits_for?: string[];
    goes_before?: string[];
    simultaneous_with?: string[];
    takes_over?: string[];
}

/** A gesture as the editor shows it. `application` is the path of a desktop file. */
interface Draft {
    movement: Movement | null;
    fingers: number;
    action: string;
    keys: string;
    application: string;
    command: string;
    only_in: string[];
    only_on: string;
}

/** What `gestured config get --json` prints. */
interface Values {
    backlight: {min: number, screens: string, device: string | string[]};
    gesture: Record<string, Gesture>;
    device: Record<string, {kind?: string, match: string, gesture: Record<string, Partial<Gesture>>}>;
    command: Record<string, unknown>;
    pause: {apps: string[], fullscreen: boolean};
}

/** What `gestured check --json` says of one gesture. */
interface Binding {
    name: string;
    own: boolean;
    lacks?: 'action' | 'consent' | 'light';
    reason?: string;
}

/** The settings in force, with all that `gestured check --json` prints. */
interface State {
    values: Values;
    machine: {
        version: string;
        keys: 'allowed' | 'ask' | 'never';
        touchscreen: boolean;
        keyboard_light: boolean;
        screens: string[];
    };
    offers: {action: string, keys: boolean, opposite?: string}[];
    bindings: Binding[];
}

/** What `gestured watch --json` prints. */
type ServiceEvent =
    | {event: 'gesture', name: string, phase: string, device: string}
    | {event: 'miss' | 'unhandled', name: string, reason: string}
    | {event: 'level', light: string, percent: number, follower?: boolean}
    | {event: 'status', topic: string, text: string}
    | {event: 'pause', paused: boolean}
    | {event: 'hello' | 'disconnected'};

/** What `gestured doctor --json` prints. */
interface Finding {
    level: 'ok' | 'note' | 'problem';
    topic: string;
    text: string;
    fix?: string;
    offer?: string;
    conflict?: 'gesture' | 'desktop-swipe' | 'scrolling' | 'edge';
    gestures?: string[];
}

/** Registers a view, which then gets the findings of each run of `doctor`. */
type FindingsSource = (view: (findings: Finding[]) => void) => void;

interface Problem {
    text: string;
    fix: string;
}
