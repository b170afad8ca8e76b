// The same as probe@test, for a shell that cannot load ES modules.
/* global imports */
const {Gio} = imports.gi;
const Main = imports.ui.main;

const INTERFACE = `<node><interface name="test.Probe"><method name="Evaluate">
    <arg type="s" direction="in"/><arg type="s" direction="out"/>
</method></interface></node>`;

class Probe {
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

// The shell calls this.
// eslint-disable-next-line no-unused-vars
function init() {
    return new Probe();
}
