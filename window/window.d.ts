// What the window uses of GJS and gets from gestured, for the type checker. It is not installed.

declare module 'gi://Adw?version=1';
declare module 'gi://Gtk?version=4.0';
declare module 'gi://GObject';
declare module 'gi://Pango';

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

/** What `gestured config get --json` prints. */
interface Values {
    backlight: {min: number};
    gesture: {
        brightness: {
            enabled: boolean;
            fingers: number;
            direction?: string;
            invert: boolean;
            after_rest?: number;
            travel?: number | 'auto';
        };
        [name: string]: {enabled: boolean} | undefined;
    };
    pause: {apps: string[], fullscreen: boolean};
}

/** What `gestured watch --json` prints. */
type ServiceEvent =
    | {event: 'gesture', name: string, phase: string, device: string}
    | {event: 'miss' | 'unhandled', name: string, reason: string}
    | {event: 'level', light: string, percent: number, follower?: boolean}
    | {event: 'status', topic: string, text: string}
    | {event: 'hello'};

/** What `gestured doctor --json` prints. */
interface Finding {
    level: 'ok' | 'note' | 'problem';
    topic: string;
    text: string;
    fix?: string;
    offer?: string;
}

/** Registers a view, which then gets the findings of each run of `doctor`. */
type FindingsSource = (view: (findings: Finding[]) => void) => void;

interface Problem {
    text: string;
    fix: string;
}
