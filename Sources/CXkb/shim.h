#include <wayland-client.h>
#include <xcb/xkb.h>
#include <xkbcommon/xkbcommon-x11.h>
#include <xkbcommon/xkbcommon.h>

// Swift cannot take the lasting address of a C constant.
static inline const struct wl_interface *seat_interface(void) { return &wl_seat_interface; }
