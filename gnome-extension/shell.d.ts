// The parts of GNOME Shell that the extension uses, for the type checker. It is not installed.

declare module 'gi://Clutter';
declare module 'gi://Gio';
declare module 'gi://GLib';
declare module 'gi://Meta';
declare module 'resource:///org/gnome/shell/ui/quickSettings.js';

interface Emitter {
    connectObject(...signalsAndHandlersThenOwner: unknown[]): void;
    disconnectObject(owner: object): void;
}

interface ShellWindow extends Emitter {
    get_wm_class(): string | null;
    is_fullscreen(): boolean;
    minimized: boolean;
    maximized_horizontally: boolean;
    maximized_vertically: boolean;
    skip_taskbar: boolean;
    can_close(): boolean;
    can_maximize(): boolean;
    can_minimize(): boolean;
    get_stable_sequence(): number;
    activate(time: number): void;
    delete(time: number): void;
    minimize(): void;
    /** These two take the directions up to GNOME 48, and nothing from 49 on. */
    maximize(...directions: number[]): void;
    unmaximize(...directions: number[]): void;
}

interface Workspace {
    index(): number;
    activate(time: number): void;
}

declare const global: {
    backend: Emitter;
    display: Emitter & {
        focus_window: ShellWindow | null;
        get_current_time_roundtrip(): number;
        get_tab_list(type: number, workspace: Workspace): ShellWindow[];
    };
    workspace_manager: {
        get_active_workspace(): Workspace;
        get_workspace_by_index(index: number): Workspace | null;
        n_workspaces: number;
    };
    stage: {context?: {get_backend(): {get_default_seat(): Emitter}}};
};

declare module 'resource:///org/gnome/shell/extensions/extension.js' {
    export class Extension {}
}

declare module 'resource:///org/gnome/shell/misc/keyboardManager.js' {
    export function getKeyboardManager(): {
        currentLayout: {groupIndex: number} | null;
        _layoutInfos: Record<string, {groupIndex: number} | undefined>;
    };
}

declare module 'resource:///org/gnome/shell/ui/status/keyboard.js' {
    export function getInputSourceManager(): Emitter & {currentSource: {xkbId: string} | null};
}

declare module 'resource:///org/gnome/shell/ui/main.js' {
    interface Monitor {
        is_active(): boolean;
        is_builtin(): boolean;
        get_backlight(): {brightness: number, brightnessMin: number, brightnessMax: number};
    }

    interface MonitorScale extends Emitter {
        value: number;
        monitor: {get_monitors(): Monitor[]};
    }

    interface BrightnessManager extends Emitter {
        scales: MonitorScale[];
        globalScale: {value: number} | null;
        dimming: boolean;
    }

    export const brightnessManager: BrightnessManager | undefined;

    export const panel: {statusArea: {quickSettings: {addExternalIndicator(indicator: object): void}}};

    export const sessionMode: Emitter & {isLocked: boolean};

    export const modalCount: number;

    export const overview: {visible: boolean};

    export const osdWindowManager: {
        /** Up to GNOME 48. */
        show(monitor: number, icon: object, label: null, level: number, maximum: number): void;
        showAll?(icon: object, label: null, level: number, maximum: number): void;
        hideAll(): void;
    };
}

declare module 'file:///usr/share/gestured/window/page.js' {
    export function fill(window: Widget): void;
}
