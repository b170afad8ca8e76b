// The parts of GNOME Shell that extension.js uses, for the type checker. It is not installed.

declare module 'gi://Gio';

declare module 'resource:///org/gnome/shell/extensions/extension.js' {
    export class Extension {}
}

declare module 'resource:///org/gnome/shell/ui/main.js' {
    interface Monitor {
        is_active(): boolean;
        is_builtin(): boolean;
        get_backlight(): {brightnessMin: number, brightnessMax: number};
    }

    export const brightnessManager: undefined | {
        scales: {value: number, monitor: {get_monitors(): Monitor[]}}[];
        globalScale: {value: number} | null;
        dimming: boolean;
        connectObject(signal: string, handler: () => void, owner: object): void;
        disconnectObject(owner: object): void;
    };

    export const osdWindowManager: {
        /** Up to GNOME 48. */
        show(monitor: number, icon: object, label: null, level: number, maximum: number): void;
        showAll?(icon: object, label: null, level: number, maximum: number): void;
        hideAll(): void;
    };
}
