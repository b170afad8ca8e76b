// The shell's own Eval needs unsafe mode, which would also let the agent make calls that a user's
// shell refuses.
import Gio from 'gi://Gio';

import * as Main from 'resource:///org/gnome/shell/ui/main.js';

const INTERFACE = `<node><interface name="test.Probe"><method name="Evaluate">
    <arg type="s" direction="in"/><arg type="s" direction="out"/>
</method></interface></node>`;

export default class Probe {
    enable() {
        this._object = Gio.DBusExportedObject.wrapJSObject(INTERFACE, this);
        this._object.export(Gio.DBus.session, '/test/Probe');
    }

    disable() {
        this._object.unexport();
    }

    Evaluate(expression) {
        return JSON.stringify(new Function('Main', `return ${expression}`)(Main) ?? null);
    }
}
