// The dialog in which a gesture is added, changed or deleted.

import Adw from 'gi://Adw?version=1';
import Gtk from 'gi://Gtk?version=4.0';

import {LEVELS, applicationTitle, caveatOf, offeredActions, titleOf} from './actions.js';
import {chooseApplication, installedApplications, listApplications} from './applications.js';
import {choose, openDialog} from './dialogs.js';
import {draftOf, emptyDraft, isComplete, nameFor, stepsToDelete, stepsToSave} from './draft.js';
import {drawing} from './drawing.js';
import {MOVEMENTS, movementTitle} from './movements.js';
import {recordGesture, recordShortcut} from './recorders.js';
import {addButton, buttonRow, choiceRow, controlRow, decoration} from './rows.js';
import {_} from './translation.js';

const NEXT = 'go-next-symbolic';
const DEVICES = ['any', 'touchpad', 'touchscreen'];

export class Editor {
    /**
     * Opens the dialog.
     *
     * @param {Widget} parent - the window to cover
     * @param {import('./settings.js').Settings} settings - to change
     * @param {State} state - the values in force
     * @param {string | null} name - of the gesture, or null for a new one
     */
    constructor(parent, settings, state, name) {
        this._settings = settings;
        this._state = state;
        this._name = name;
        this._old = name === null ? null : draftOf(state.values.gesture[name]);
        this._draft = {...this._old ?? emptyDraft()};

        this._picture = new Adw.Bin();
        this._movement = buttonRow(_('_Gesture'), NEXT, () => this._chooseMovement());
        this._movement.add_prefix(this._picture);
        this._fingers = Gtk.SpinButton.new_with_range(1, 5, 1);
        this._action = buttonRow(_('_Action'), NEXT, () => this._chooseAction());
        this._shortcut = buttonRow(_('Shortcu_t'), NEXT, () => this._chooseDetail());
        this._application = buttonRow(_('A_pplication'), NEXT, () => this._chooseDetail());
        this._command = new Adw.EntryRow({
            title: _('Comma_nd'), use_underline: true, text: this._draft.command,
        });
        this._save = new Gtk.Button({
            label: _('_Save'), use_underline: true, css_classes: ['suggested-action'],
        });
        this._show();
        this._fingers.connect('value-changed', () => this._change({fingers: this._fingers.value}));
        this._command.connect('changed', () => this._change({command: this._command.text}));
        this._save.connect('clicked', () => this._saveAndClose());

        const title = name === null ? _('New Gesture') : _('Edit Gesture');
        this._dialog = openDialog(parent, title, [this._header(), this._page()], 640);
    }

    /** @returns {Widget} the header bar */
    _header() {
        const header = new Adw.HeaderBar({
            show_start_title_buttons: false, show_end_title_buttons: false,
        });
        header.pack_start(new Gtk.Button({
            label: _('_Cancel'), use_underline: true, action_name: 'window.close',
        }));
        header.pack_end(this._save);
        return header;
    }

    /** @returns {Widget} the page with all rows */
    _page() {
        const page = new Adw.PreferencesPage({vexpand: true});
        const addGroup = (/** @type {Widget[]} */ rows, properties = {}) => {
            const group = new Adw.PreferencesGroup(properties);
            rows.forEach(row => group.add(row));
            page.add(group);
            return group;
        };
        const device = choiceRow(
            _('_Works On'), [_('Touchpad and Touchscreen'), _('Touchpad'), _('Touchscreen')],
            index => this._change({only_on: DEVICES[index]}));
        device.selected = DEVICES.indexOf(this._draft.only_on);
        const learn = buttonRow(
            _('_Make the Gesture Yourself'), 'input-touchpad-symbolic', () => this._learn());
        addGroup([learn, this._movement, controlRow(_('_Fingers'), '', this._fingers), device]);
        addGroup([this._action, this._shortcut, this._application, this._command]);
        const applications = addGroup([], {
            title: _('Only In'), description: _('With no application here, it works in all'),
            header_suffix: addButton(_('Add App_lication…')),
        });
        const list = listApplications(applications, globs => this._change({only_in: globs}));
        list(this._draft.only_in);
        if (this._state.bindings.some(each => each.name === this._name && each.own)) {
            const remove = new Gtk.Button({
                label: _('_Delete Gesture'), use_underline: true, halign: Gtk.Align.CENTER,
                css_classes: ['destructive-action', 'pill'],
            });
            remove.connect('clicked', () => this._apply(
                stepsToDelete(this._name ?? '', this._state.values), _('Gesture deleted')));
            addGroup([remove]);
        }
        return page;
    }

    /** @param {Partial<Draft>} changes - to the draft */
    _change(changes) {
        Object.assign(this._draft, changes);
        this._show();
    }

    _show() {
        const {movement, fingers, action, keys, application} = this._draft;
        const unset = _('Not chosen yet');
        this._picture.child = drawing(movement ?? {type: ''}, fingers);
        const palm = movement?.type === 'edge' ? _('A palm can set it off while you type') : '';
        const lines = (/** @type {string[]} */ ...texts) => texts.filter(Boolean).join('\n');
        this._movement.subtitle = movement ? lines(movementTitle(movement), palm) : unset;
        this._fingers.value = fingers;
        const isTwoWay = movement?.type === 'drag' || movement?.direction === 'both';
        const offer = this._state.offers.find(each => each.action === action);
        const opposite = isTwoWay && offer?.opposite;
        const back = opposite ? _('The other way: {action}', {action: titleOf(opposite)}) : '';
        const caveat = caveatOf(action, this._state);
        this._action.subtitle = lines(titleOf(action), back, caveat) || unset;
        this._shortcut.set({visible: action === 'keys', subtitle: keys || unset});
        this._application.set({
            visible: action === 'application',
            subtitle: application ? applicationTitle(application) : unset,
        });
        this._command.visible = action === 'command';
        this._save.sensitive = isComplete(this._draft);
    }

    async _learn() {
        const made = await recordGesture(this._dialog);
        if (!made)
            return;
        const {fingers, ...movement} = made;
        this._change({fingers, movement});
        this._preferDrag();
    }

    async _chooseMovement() {
        /** @type {(movement: Movement) => number} */
        const fingersFor = ({type}) => {
            const {fingers, movement} = this._draft;
            if (type === 'edge')
                return movement?.type === 'edge' ? fingers : 1;
            // One finger is usual only at an edge. Anywhere else it would take the pointer.
            return fingers === 1 ? emptyDraft().fingers : fingers;
        };
        const chosen = await choose(this._dialog, _('Choose a Gesture'), MOVEMENTS,
            ({movement}) => drawing(movement, fingersFor(movement)));
        if (chosen)
            this._change({movement: chosen.movement, fingers: fingersFor(chosen.movement)});
    }

    async _chooseAction() {
        const chosen = await choose(this._dialog, _('Choose an Action'),
            offeredActions(this._state), ({icon}) => decoration(icon));
        if (!chosen)
            return;
        this._change({action: chosen.id});
        this._preferDrag();
        this._chooseDetail();
    }

    /** Turns a swipe into the drag on the same axis if it sets a level, which then follows it. */
    _preferDrag() {
        const {movement, action} = this._draft;
        if (movement?.type !== 'swipe' || !LEVELS.some(each => each.id === action))
            return;
        const isVertical = ['up', 'down'].includes(movement.direction ?? '');
        this._change({movement: {type: 'drag', direction: isVertical ? 'vertical' : 'horizontal'}});
    }

    /** Asks for the shortcut, the application or the command that the action needs. */
    async _chooseDetail() {
        const {action, keys, application} = this._draft;
        if (action === 'keys') {
            this._change({keys: await recordShortcut(this._dialog) ?? keys});
        } else if (action === 'application') {
            const chosen = await chooseApplication(this._dialog, installedApplications());
            this._change({application: chosen?.file ?? application});
        } else if (action === 'command') {
            this._command.grab_focus();
        }
    }

    async _saveAndClose() {
        this._fingers.update();
        const name = this._name ?? nameFor(this._draft, this._state.values);
        const summary = this._old ? _('Gesture changed') : _('Gesture added');
        const steps = stepsToSave(name, this._draft, this._old, {
            isSystems: this._state.bindings.some(each => each.name === name && !each.own),
            devices: Object.keys(this._state.values.device),
        });
        if (await this._apply(steps, summary))
            this._settings.askForKeys(name);
    }

    /**
     * @param {Step[]} steps - a change
     * @param {string} summary - for its toast
     * @returns {Promise<boolean>} whether it was saved, and the dialog has closed
     */
    async _apply(steps, summary) {
        this._save.sensitive = false;
        const isSaved = await this._settings.apply(steps, summary, this._dialog);
        if (isSaved)
            this._dialog.close();
        else
            this._show();
        return isSaved;
    }
}
