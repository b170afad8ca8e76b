// The steps with which the settings window saves and deletes a gesture.

import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import test from 'node:test';

// Node.js would take a .js file for CommonJS.
const source = readFileSync('window/draft.js', 'utf8');
const loaded = import(`data:text/javascript,${encodeURIComponent(source)}`);

const swipe = {
    type: 'swipe', direction: 'left', distance: 30, fingers: 3, action: 'command', only_in: [],
    only_on: 'any', run: ['sh', '-c', 'echo "it\'s"'],
};
const own = {isSystems: false, devices: []};
const written = steps => Object.fromEntries(
    steps.filter(step => 'value' in step).map(({path, value}) => [path.at(-1), value]));
const removed = steps => steps.filter(step => !('value' in step)).map(step => step.path.join('.'));

test('a new gesture gets no key that has its default', async () => {
    const {emptyDraft, stepsToSave} = await loaded;
    const draft = {...emptyDraft(), movement: {type: 'tap', taps: 1}, action: 'overview'};
    const steps = stepsToSave('a', draft, null, own);
    assert.deepEqual(written(steps), {type: 'tap', fingers: 4, action: 'overview'});
    assert.deepEqual(removed(steps), []);
});

test('an edit touches only what was changed', async () => {
    const {draftOf, stepsToSave} = await loaded;
    const old = draftOf(swipe);
    assert.equal(old.command, 'sh -c \'echo "it\'\\\'\'s"\'');
    assert.deepEqual(stepsToSave('a', old, old, own), []);
    assert.deepEqual(stepsToSave('a', {...old, fingers: 4}, old, own),
        [{path: ['gesture', 'a', 'fingers'], value: 4}]);
});

test('another type or action takes the old one\'s keys with it', async () => {
    const {draftOf, stepsToSave} = await loaded;
    const old = draftOf(swipe);
    const tap = stepsToSave('a', {...old, movement: {type: 'tap', taps: 1}}, old, own);
    assert.deepEqual(written(tap), {type: 'tap'});
    assert.ok(removed(tap).includes('gesture.a.distance') && !removed(tap).includes('command.a'));
    const toggle = stepsToSave('a', {...old, action: 'toggle'}, old, own);
    assert.deepEqual(written(toggle), {action: 'toggle'});
    assert.ok(['gesture.a.run', 'command.a'].every(key => removed(toggle).includes(key)));
});

test('keys that still apply stay', async () => {
    const {draftOf, stepsToSave} = await loaded;
    const old = draftOf({...swipe, type: 'drag', direction: 'vertical', action: 'brightness'});
    const edge = {type: 'edge', edge: 'left', direction: 'vertical'};
    const gone = removed(stepsToSave('a', {...old, movement: edge, action: 'volume'}, old, own));
    assert.ok(!gone.includes('gesture.a.travel') && !gone.includes('gesture.a.invert'));
    assert.ok(!removed(stepsToSave('a', {...old, movement: edge}, old, own))
        .includes('gesture.a.hold'));
    assert.ok(removed(stepsToSave('a', {...old, action: 'back'}, old, {...own, devices: ['pad']}))
        .includes('device.pad.gesture.a.travel'));
});

test('a default is written where the system may have another value', async () => {
    const {draftOf, stepsToSave} = await loaded;
    const old = draftOf(swipe);
    const draft = {...old, movement: {type: 'tap', taps: 1}, action: 'toggle'};
    assert.deepEqual(written(stepsToSave('a', draft, old, {...own, isSystems: true})),
        {type: 'tap', taps: 1, action: 'toggle', light: 'backlight'});
});

test('a new name is a free word, whatever the application is called', async () => {
    const {nameFor} = await loaded;
    const values = {gesture: {maps: {}}, command: {'maps-2': {}}};
    const name = application => nameFor({action: 'application', application}, values);
    assert.equal(name('/a.b/org.gnome.Maps.desktop'), 'maps-3');
    assert.equal(name('/a/地图.desktop'), 'application');
});

test('deleting a gesture removes every mention of it', async () => {
    const {stepsToDelete} = await loaded;
    const values = {gesture: {a: {}, b: {waits_for: ['a', 'c']}}, device: {pad: {}}};
    const steps = stepsToDelete('a', values);
    assert.deepEqual(removed(steps), ['gesture.a', 'command.a', 'device.pad.gesture.a']);
    assert.deepEqual(written(steps), {waits_for: ['c']});
});
