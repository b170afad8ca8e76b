#include <xcb/randr.h>
#include <xcb/xcb.h>
#include <xcb/xinput.h>

// Swift 6 refuses to touch a mutable C global.
static inline xcb_extension_t *xinput_extension(void) { return &xcb_input_id; }
