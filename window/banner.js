// Shows what is wrong, with its fix. Adw.Banner has room for neither, and needs libadwaita 1.3.

import Adw from 'gi://Adw?version=1';
import Gtk from 'gi://Gtk?version=4.0';
import Pango from 'gi://Pango';

import {_} from './translation.js';

/**
 * @param {string} label - plain text, which can be selected and copied
 * @param {string[]} styles - libadwaita's style classes
 * @returns {Widget} the label
 */
export function paragraph(label, styles) {
    return new Gtk.Label({
        label, css_classes: styles, xalign: 0, wrap: true, wrap_mode: Pango.WrapMode.WORD_CHAR,
        selectable: true,
    });
}

export class Banner {
    constructor() {
        this._text = new Gtk.Box({orientation: Gtk.Orientation.VERTICAL, spacing: 9});
        const box = new Gtk.Box({
            spacing: 12, margin_start: 14, margin_end: 14, margin_top: 12, margin_bottom: 12,
        });
        box.append(new Gtk.Image({
            icon_name: 'dialog-warning-symbolic', pixel_size: 24, css_classes: ['warning'],
            valign: Gtk.Align.START, accessible_role: Gtk.AccessibleRole.PRESENTATION,
        }));
        box.append(this._text);
        this._shown = '';
        this.group = new Adw.PreferencesGroup({visible: false});
        this.group.add(new Adw.Bin({child: box, css_classes: ['card']}));
    }

    /** @param {Problem[]} problems - none hides it */
    show(problems) {
        // New labels would lose a selection.
        if (JSON.stringify(problems) === this._shown)
            return;
        this._shown = JSON.stringify(problems);
        while (this._text.get_first_child())
            this._text.remove(this._text.get_first_child());
        for (const {text, fix} of problems) {
            const entry = new Gtk.Box({orientation: Gtk.Orientation.VERTICAL, spacing: 3});
            entry.append(paragraph(text, ['heading', 'warning']));
            entry.append(paragraph(_('Fix: {fix}', {fix}), ['caption']));
            this._text.append(entry);
        }
        this.group.visible = problems.length > 0;
    }
}
