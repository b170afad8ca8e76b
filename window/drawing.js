// A small drawing of a movement: a touchpad, the fingers on it, and arrows.

import Gtk from 'gi://Gtk?version=4.0';

// Sizes are in pixels, and the origin is the middle of the pad.
const [WIDTH, HEIGHT] = [56, 42];
const FINGER_RADIUS = 2.6;
const FINGER_SPACING = 6.5;
const ARROW_HEAD = 4;
/** @type {Record<string, number[]>} The angles of each direction's arrows, in quarter turns. */
const HEADINGS = {
    right: [0], down: [1], left: [2], up: [3], top: [3], bottom: [1], horizontal: [0, 2],
    vertical: [1, 3],
};

/**
 * @param {Instance} cairo - the context
 * @param {number[]} tip - where the head points
 * @param {number} angle - of the arrow, in radians clockwise from the right
 * @param {number} length - of its shaft
 */
function arrow(cairo, [x, y], angle, length) {
    for (const [turn, size] of [[0, length], [0.7, ARROW_HEAD], [-0.7, ARROW_HEAD]]) {
        cairo.moveTo(x, y);
        cairo.lineTo(x - size * Math.cos(angle + turn), y - size * Math.sin(angle + turn));
    }
    cairo.stroke();
}

/** @type {(radius: number, angle: number) => number[]} */
const polar = (radius, angle) => [radius * Math.cos(angle), radius * Math.sin(angle)];

/**
 * @param {Instance} cairo - the context, whose origin is the middle of the pad
 * @param {Movement} movement - to draw
 * @param {number} fingers - how many
 */
function drawMovement(cairo, {type, direction = '', edge = '', taps = 1}, fingers) {
    const indices = Array.from({length: fingers}, (_, index) => index);
    const isSideways = ['left', 'right', 'horizontal'].includes(direction);
    let places = indices.map(index => (index - (fingers - 1) / 2) * FINGER_SPACING)
        .map(offset => isSideways ? [0, offset] : [offset, 0]);
    if (type === 'pinch' || type === 'rotate')
        places = indices.map(index => polar(6, 2 * Math.PI * index / fingers - Math.PI / 4));
    const side = HEADINGS[edge]?.[0] ?? -1;
    const isFromEdge = edge !== '' && HEADINGS[direction].includes(side);
    if (edge)
        cairo.translate(...polar(side % 2 === 0 ? 21 : 14, side * Math.PI / 2));
    for (const [x, y] of places) {
        cairo.arc(x, y, FINGER_RADIUS, 0, 2 * Math.PI);
        cairo.fill();
    }

    for (const quarters of isFromEdge ? [side + 2] : HEADINGS[direction] ?? []) {
        const angle = quarters * Math.PI / 2;
        arrow(cairo, polar(isSideways ? 21 : 16, angle), angle, isSideways ? 15 : 10);
    }
    for (const angle of [0, Math.PI]) {
        if (type === 'pinch' && direction !== 'in')
            arrow(cairo, polar(24, angle), angle, 12);
        if (type === 'pinch' && direction !== 'out')
            arrow(cairo, polar(12, angle), angle + Math.PI, 12);
        if (type !== 'rotate')
            continue;
        cairo.arc(0, 0, 16, angle - 0.8, angle + 0.8);
        cairo.stroke();
        if (direction !== 'counterclockwise')
            arrow(cairo, polar(16, angle + 0.8), angle + 0.7 + Math.PI / 2, 0);
        if (direction !== 'clockwise')
            arrow(cairo, polar(16, angle - 0.8), angle - 0.7 - Math.PI / 2, 0);
    }
    // A tap has one short mark above the fingers for each time, and a long press has a bar below.
    for (let tap = 0; type === 'tap' && tap < taps; tap++)
        cairo.rectangle((tap - (taps - 1) / 2) * 5 - 0.75, -14, 1.5, 7);
    if (type === 'long-press')
        cairo.rectangle(-14, 8, 28, 2.5);
    cairo.fill();
}

/**
 * @param {Movement} movement - to draw
 * @param {number} fingers - how many
 * @returns {Widget} the drawing, in the colour of the text beside it
 */
export function drawing(movement, fingers) {
    const area = new Gtk.DrawingArea({
        content_width: WIDTH, content_height: HEIGHT, valign: Gtk.Align.CENTER, margin_top: 6,
        margin_bottom: 6, accessible_role: Gtk.AccessibleRole.PRESENTATION,
    });
    area.set_draw_func((/** @type {Widget} */ widget, /** @type {Instance} */ cairo) => {
        const {red, green, blue, alpha} = widget.get_style_context().get_color();
        cairo.translate(WIDTH / 2, HEIGHT / 2);
        for (const [quarters, x, y] of [[0, 1, 1], [1, -1, 1], [2, -1, -1], [3, 1, -1]]) {
            const start = quarters * Math.PI / 2;
            cairo.arc(x * (WIDTH / 2 - 6), y * (HEIGHT / 2 - 6), 6, start, start + Math.PI / 2);
        }
        cairo.setSourceRGBA(red, green, blue, alpha / 8);
        cairo.fill();
        cairo.setSourceRGBA(red, green, blue, alpha);
        cairo.setLineWidth(1.5);
        drawMovement(cairo, movement, fingers);
        cairo.$dispose();
    });
    return area;
}
