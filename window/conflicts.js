// Explains what a change would get in the way of, before it is saved, and offers a way out.

import {actionTitle} from './actions.js';
import {ask} from './dialogs.js';
import {REST_MILLISECONDS} from './draft.js';
import {movementSummary} from './movements.js';
import {_} from './translation.js';

/**
 * @param {Finding} finding - a cost of the change
 * @returns {string} the cost in plain words
 */
function explain({conflict, text}) {
    switch (conflict) {
    case 'desktop-swipe':
        return _('Your desktop may use this swipe to switch workspaces or to open its overview. ' +
            'It will no longer get it.');
    case 'scrolling':
        return _('Two fingers will no longer scroll in this direction, in any application.');
    case 'edge':
        return _('A palm that rests on this edge can set it off while you type. A finger that ' +
            'makes this movement will no longer move the pointer.');
    default:
        return text;
    }
}

/**
 * @param {Widget} parent - the window to cover
 * @param {Finding[]} findings - what `gestured config --dry-run` says of the change
 * @param {Step[]} steps - the change
 * @param {State | null} state - before the change
 * @returns {Promise<Step[] | null>} the further steps that the user chose, none to save the change
 * as it is, or null to drop it
 */
export async function settleConflicts(parent, findings, steps, state) {
    if (findings.length === 0)
        return [];
    const back = _('Go _Back');
    const name = steps.find(step => step.path[0] === 'gesture')?.path[1] ?? '';
    const valueOf = (/** @type {'type' | 'only_on'} */ key) =>
        steps.find(({path}) => path[1] === name && path[2] === key)?.value ??
        state?.values.gesture[name]?.[key];
    const rival = findings.flatMap(each => each.gestures?.includes(name) ? each.gestures : [])
        .find(each => each !== name) ?? '';
    const other = state?.values.gesture[rival];
    const isSettled = steps.some(step => step.path[0] === 'gesture' && step.path[1] === rival);
    if (other && !isSettled) {
        const body = _('“{action}” already has this movement: {movement}. Choose other fingers ' +
            'or another direction, limit one of them to an application, or switch the other off.',
        {action: actionTitle(other), movement: movementSummary(other)});
        const choices = [back, _('Switch the Other _Off')];
        /** @type {Step[]} */
        const remedies = [{path: ['gesture', rival, 'enabled'], value: false}];
        const device = valueOf('only_on');
        if (other.only_on === 'any' && (device === 'touchpad' || device === 'touchscreen')) {
            const isForPad = device === 'touchscreen';
            choices.push(isForPad ? _('_Keep the Other on the Touchpad')
                : _('_Keep the Other on the Touchscreen'));
            const value = isForPad ? 'touchpad' : 'touchscreen';
            remedies.push({path: ['gesture', rival, 'only_on'], value});
        }
        const choice = await ask(parent, _('This Gesture Is Taken'), body, choices).answer;
        return choice === 0 ? null : [remedies[choice - 1]];
    }
    const errors = findings.filter(each => each.level === 'problem');
    if (errors.length > 0) {
        const body = errors.map(each => each.text).join('\n\n');
        await ask(parent, _('This Cannot Be Saved'), body, [back]).answer;
        return null;
    }
    const canShare = valueOf('type') === 'drag' &&
        findings.some(each => ['desktop-swipe', 'scrolling'].includes(each.conflict ?? ''));
    const sharing = canShare ? [_('Use It Only After a _Rest')] : [];
    const choices = [back, _('_Use It Anyway'), ...sharing];
    const body = [...new Set(findings.map(explain))].join('\n\n');
    const choice = await ask(parent, _('Use This Gesture?'), body, choices).answer;
    return [null, [], [{path: ['gesture', name, 'after_rest'], value: REST_MILLISECONDS}]][choice];
}
