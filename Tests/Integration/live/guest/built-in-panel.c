// Preloaded into every process of the guest. It reports QEMU's connector as eDP, because a desktop
// gives a backlight only to a built-in panel.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>

// From drm_mode.h, and the head of libdrm's drmModeConnector.
enum { CONNECTOR_EDP = 14, CONNECTOR_VIRTUAL = 15 };
typedef struct {
    uint32_t connector_id, encoder_id, connector_type;
} Connector;
typedef Connector *Getter(int fd, uint32_t id);

static Connector *as_built_in(const char *symbol, int fd, uint32_t id) {
    // RTLD_NEXT would miss a libdrm that came in with a plug-in.
    Getter *get = dlsym(dlopen("libdrm.so.2", RTLD_LAZY), symbol);
    Connector *connector = get(fd, id);
    if (connector && connector->connector_type == CONNECTOR_VIRTUAL)
        connector->connector_type = CONNECTOR_EDP;
    return connector;
}

Connector *drmModeGetConnector(int fd, uint32_t id) {
    return as_built_in("drmModeGetConnector", fd, id);
}

Connector *drmModeGetConnectorCurrent(int fd, uint32_t id) {
    return as_built_in("drmModeGetConnectorCurrent", fd, id);
}
