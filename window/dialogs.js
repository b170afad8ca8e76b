// The kinds of dialog that several parts of the window open.

import Adw from 'gi://Adw?version=1';
import Gtk from 'gi://Gtk?version=4.0';

import {addShortcut, textRow} from './rows.js';
import {_} from './translation.js';

/** The narrowest window that the layout works in, in pixels. */
export const NARROWEST = 360;

/**
 * @param {Widget} parent - the window to cover
 * @param {string} title - of the dialog
 * @param {Widget[]} parts - from the top down, starting with a header bar
 * @param {number} height - in pixels, or -1 to fit the parts
 * @returns {Widget} the dialog, which Escape closes
 */
export function openDialog(parent, title, parts, height) {
    const content = new Gtk.Box({orientation: Gtk.Orientation.VERTICAL});
    parts.forEach(part => content.append(part));
    const dialog = new Adw.Window({
        title, transient_for: parent, modal: true, destroy_with_parent: true, content,
        default_width: Math.min(Math.max(parent.get_width(), NARROWEST), 440),
        default_height: Math.min(height, parent.get_height()),
    });
    addShortcut(dialog, 'Escape', () => dialog.close());
    dialog.present();
    return dialog;
}

/**
 * @param {Widget} parent - the window to cover
 * @param {string} heading - plain text
 * @param {string} body - plain text
 * @param {string[]} choices - the buttons, of which the first changes nothing
 * @returns {{dialog: Widget, answer: Promise<number>}} the index of the choice; 0 if it is closed
 */
export function ask(parent, heading, body, choices) {
    const dialog = new Adw.MessageDialog({
        transient_for: parent, modal: true, destroy_with_parent: true, heading, body,
    });
    choices.forEach((label, index) => dialog.add_response(String(index), label));
    dialog.set({default_response: '0', close_response: '0'});
    const answer = new Promise(resolve => dialog.connect('response', (
        /** @type {Widget} */ _dialog, /** @type {string} */ index
    ) => resolve(Number(index))));
    dialog.present();
    return {dialog, answer};
}

/**
 * Lets the user search a list, and choose one item.
 *
 * @template {{title: string, subtitle?: string}} Item
 * @param {Widget} parent - the window to cover
 * @param {string} title - of the dialog
 * @param {Item[]} items - to choose from
 * @param {(item: Item) => Widget} picture - makes what stands before an item's title
 * @returns {Promise<Item | null>} the choice, or null if the dialog is dismissed
 */
export function choose(parent, title, items, picture) {
    const margins = {margin_start: 12, margin_end: 12, margin_bottom: 12};
    const search = new Gtk.SearchEntry({placeholder_text: _('Search'), ...margins});
    search.update_property([Gtk.AccessibleProperty.LABEL], [_('Search')]);
    const list = new Gtk.ListBox({
        selection_mode: Gtk.SelectionMode.NONE, valign: Gtk.Align.START,
        css_classes: ['boxed-list'], margin_top: 2, ...margins,
    });
    list.set_placeholder(new Gtk.Label({
        label: _('Nothing found'), css_classes: ['dim-label'], height_request: 54,
    }));
    /** @type {Item | null} */
    let chosen = null;
    const rows = items.map(item => {
        const row = textRow(item.title, item.subtitle ?? '');
        row.activatable = true;
        row.add_prefix(picture(item));
        row.connect('activated', () => {
            chosen = item;
            dialog.close();
        });
        list.append(row);
        return row;
    });
    const place = (/** @type {Widget} */ row) =>
        row.title.toLocaleLowerCase().indexOf(search.text.trim().toLocaleLowerCase());
    list.set_filter_func((/** @type {Widget} */ row) => place(row) >= 0);
    search.connect('changed', () => list.invalidate_filter());
    search.connect('activate', () => rows.find(row => place(row) >= 0)?.activate());
    search.connect('stop-search', () => dialog.close());

    const dialog = openDialog(parent, title, [
        new Adw.HeaderBar({css_classes: ['flat']}), search,
        new Gtk.ScrolledWindow({
            child: new Gtk.Viewport({child: list, scroll_to_focus: true}),
            hscrollbar_policy: Gtk.PolicyType.NEVER, vexpand: true,
        }),
    ], 520);
    search.set_key_capture_widget(dialog);
    search.grab_focus();
    return new Promise(resolve => dialog.connect('close-request', () => resolve(chosen)));
}
