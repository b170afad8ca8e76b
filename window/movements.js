// The movements that a gesture can have, and what the window calls them.

import {_, ngettext} from './translation.js';

/** @typedef {{title: string, movement: Movement}} NamedMovement */

/** @type {(title: string, type: string, direction?: string, edge?: string) => NamedMovement} */
const named = (title, type, direction, edge) => ({title, movement: {type, direction, edge}});

/** @type {NamedMovement[]} */
export const MOVEMENTS = [
    named(_('Swipe Left'), 'swipe', 'left'),
    named(_('Swipe Right'), 'swipe', 'right'),
    named(_('Swipe Up'), 'swipe', 'up'),
    named(_('Swipe Down'), 'swipe', 'down'),
    named(_('Drag Up or Down'), 'drag', 'vertical'),
    named(_('Drag Left or Right'), 'drag', 'horizontal'),
    {title: _('Tap'), movement: {type: 'tap', taps: 1}},
    {title: _('Double Tap'), movement: {type: 'tap', taps: 2}},
    {title: _('Triple Tap'), movement: {type: 'tap', taps: 3}},
    named(_('Long Press'), 'long-press'),
    named(_('Pinch In'), 'pinch', 'in'),
    named(_('Pinch Out'), 'pinch', 'out'),
    named(_('Pinch In or Out'), 'pinch', 'both'),
    named(_('Rotate Clockwise'), 'rotate', 'clockwise'),
    named(_('Rotate Counterclockwise'), 'rotate', 'counterclockwise'),
    named(_('Rotate Either Way'), 'rotate', 'both'),
    named(_('Slide Along the Right Edge'), 'edge', 'vertical', 'right'),
    named(_('Slide Along the Left Edge'), 'edge', 'vertical', 'left'),
    named(_('Slide Along the Top Edge'), 'edge', 'horizontal', 'top'),
    named(_('Slide Along the Bottom Edge'), 'edge', 'horizontal', 'bottom'),
    named(_('Drag In from the Right Edge'), 'edge', 'horizontal', 'right'),
    named(_('Drag In from the Left Edge'), 'edge', 'horizontal', 'left'),
    named(_('Drag In from the Top Edge'), 'edge', 'vertical', 'top'),
    named(_('Drag In from the Bottom Edge'), 'edge', 'vertical', 'bottom'),
];

/**
 * @param {Movement} movement - of a gesture
 * @returns {string} its title
 */
export function movementTitle({type, direction, edge, taps = 1}) {
    return MOVEMENTS.find(({movement: each}) =>
        each.type === type && each.direction === direction && each.edge === edge &&
        (each.taps ?? 1) === taps)?.title ?? type;
}

/**
 * @param {Gesture} gesture - as it is in force
 * @returns {string} its fingers and its movement
 */
export function movementSummary(gesture) {
    const fingers = ngettext('{count} finger', '{count} fingers', gesture.fingers);
    return _('{movement} with {fingers}', {movement: movementTitle(gesture), fingers});
}
