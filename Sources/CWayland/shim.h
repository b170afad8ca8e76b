#include <wayland-client.h>

// Swift cannot take the lasting address of a C constant.
static inline const struct wl_interface *seat_interface(void) { return &wl_seat_interface; }
static inline const struct wl_interface *output_interface(void) { return &wl_output_interface; }

// Describes wlr-foreign-toplevel-management to libwayland, which does not ship that protocol. A message's
// opcode is its index in its table. The agent sends only `destroy`, so the other requests are left blank.
enum { TOPLEVEL_DESTROY = 7, TOPLEVEL_STATE_ACTIVATED = 2, TOPLEVEL_STATE_FULLSCREEN = 3 };

static inline const struct wl_interface *toplevel_manager_interface(void) {
  static const struct wl_interface *untyped[] = {NULL};
  static const struct wl_message requests[] = {[TOPLEVEL_DESTROY] = {"destroy", "", untyped}};
  static const struct wl_message events[] = {
      {"title", "s", untyped}, {"app_id", "s", untyped}, {"output_enter", "o", untyped}, {"output_leave", "o", untyped},
      {"state", "a", untyped}, {"done", "", untyped},    {"closed", "", untyped},        {"parent", "3?o", untyped},
  };
  static const struct wl_interface toplevel = {"zwlr_foreign_toplevel_handle_v1", 3, 8, requests, 8, events};
  static const struct wl_interface *new_toplevel[] = {&toplevel};
  static const struct wl_message manager_events[] = {{"toplevel", "n", new_toplevel}, {"finished", "", untyped}};
  static const struct wl_interface manager = {"zwlr_foreign_toplevel_manager_v1", 3, 0, NULL, 2, manager_events};
  return &manager;
}
