// Dialogs in which the user shows what they mean: a gesture on the pad, or a shortcut.

import Gdk from 'gi://Gdk?version=4.0';
import Gtk from 'gi://Gtk?version=4.0';

import * as Commands from './commands.js';
import {ask} from './dialogs.js';
import {_} from './translation.js';

const {CONTROL_MASK, ALT_MASK, SHIFT_MASK, SUPER_MASK} = Gdk.ModifierType;
const MODIFIERS = {super: SUPER_MASK, ctrl: CONTROL_MASK, alt: ALT_MASK, shift: SHIFT_MASK};
// X's names for media keys start with XF86, which GDK leaves out. Their key symbols start here.
const FIRST_XF86_SYMBOL = 0x1008fe00;
// The kernel's names for the keys of each row of characters, by X's code of the row's first key.
const ROWS = {
    10: '1 2 3 4 5 6 7 8 9 0 MINUS EQUAL', 24: 'Q W E R T Y U I O P LEFTBRACE RIGHTBRACE',
    38: 'A S D F G H J K L SEMICOLON APOSTROPHE GRAVE',
    51: 'BACKSLASH Z X C V B N M COMMA DOT SLASH', 94: '102ND',
};
const POSITIONS = new Map(Object.entries(ROWS).flatMap(([first, names]) =>
    names.split(' ').map((name, index) => [Number(first) + index, `KEY_${name}`])));

/**
 * @param {Widget} parent - the window to cover
 * @returns {Promise<(Movement & {fingers: number}) | null>} the gesture, or null if none was made
 */
export async function recordGesture(parent) {
    const {movement, stop} = Commands.learn();
    const {dialog, answer} = ask(parent, _('Make the Gesture Now'),
        _('Tap, hold or swipe with three or more fingers, or pinch or rotate with two or more.'),
        [_('_Cancel')]);
    /** @type {(Movement & {fingers: number}) | null} */
    let result = null;
    movement.then(made => {
        result = made;
        dialog.close();
    }, error => dialog.set({heading: _('No Gesture Was Seen'), body: error.message}));
    await answer;
    stop();
    return result;
}

/**
 * @param {Instance} display - whose keymap is used
 * @param {number} keycode - of a key
 * @param {number} layout - the index of the active layout
 * @returns {string} the key's name without Shift. A config names only ASCII characters, so a key
 * that types any other character is named by its position.
 */
function keyName(display, keycode, layout) {
    /** @type {[boolean, {group: number, level: number}[], number[]]} */
    const [, keys, symbols] = display.map_keycode(keycode);
    const plain = symbols.filter((_symbol, index) => keys[index].level === 0);
    const symbol = plain[layout] ?? plain[0];
    const position = POSITIONS.get(keycode);
    if (position && symbol >= 0x80)
        return position;
    const name = Gdk.keyval_name(symbol) ?? '';
    return symbol >= FIRST_XF86_SYMBOL && !name.startsWith('XF86') ? `XF86${name}` : name;
}

/**
 * @param {Widget} parent - the window to cover
 * @returns {Promise<string | null>} the chord as a config spells it, or null if none was pressed
 */
export async function recordShortcut(parent) {
    const {dialog, answer} = ask(parent, _('Press the Shortcut Now'),
        _('The gesture will press the same keys. Esc cancels.'), [_('Cancel')]);
    /** @type {string | null} */
    let chord = null;
    const keys = new Gtk.EventControllerKey({propagation_phase: Gtk.PropagationPhase.CAPTURE});
    keys.connect('key-pressed', (
        /** @type {Instance} */ _keys, /** @type {number} */ symbol, /** @type {number} */ keycode,
        /** @type {number} */ state
    ) => {
        const event = keys.get_current_event();
        const held = Object.entries(MODIFIERS).filter(([, mask]) => state & mask)
            .map(([name]) => name);
        // Under Wayland, GDK does not mark the modifier keys as such.
        if (/^(Control|Shift|Alt|Meta|Super|Hyper)_[LR]$|^ISO_Level/.test(Gdk.keyval_name(symbol)))
            return true;
        if (symbol !== Gdk.KEY_Escape || held.length > 0)
            chord = [...held, keyName(dialog.get_display(), keycode, event.get_layout())].join('+');
        dialog.close();
        return true;
    });
    dialog.add_controller(keys);
    // Otherwise the desktop would act on its own shortcuts, and the dialog would not see them.
    const surface = dialog.get_surface();
    surface.inhibit_system_shortcuts(null);
    dialog.connect('unmap', () => surface.restore_system_shortcuts());
    await answer;
    return chord;
}
