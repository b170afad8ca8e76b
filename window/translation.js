// Translates the window's strings through gettext.

import Gettext from 'gettext';
import Gio from 'gi://Gio';

const DOMAIN = 'gestured';
// This file is PREFIX/share/gestured/window/translation.js.
const locales = Gio.File.new_for_uri(import.meta.url).resolve_relative_path('../../../locale');
Gettext.bindtextdomain(DOMAIN, locales.get_path());

/**
 * @param {string} text - in English, with a name in braces for each value
 * @param {Record<string, string | number>} [values] - by those names
 * @returns {string} the text in the user's language, with the values filled in
 */
export function _(text, values = {}) {
    return fillIn(Gettext.dgettext(DOMAIN, text), values);
}

/**
 * @param {string} one - the English for a count of one
 * @param {string} several - the English for any other count
 * @param {number} count - takes the place of {count}
 * @returns {string} the right form in the user's language
 */
export function ngettext(one, several, count) {
    return fillIn(Gettext.dngettext(DOMAIN, one, several, count), {count});
}

/**
 * @param {string} text - with names in braces
 * @param {Record<string, string | number>} values - by those names
 * @returns {string} the text with the values
 */
function fillIn(text, values) {
    return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
