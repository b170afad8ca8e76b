// The C libraries that gestured uses, and what Swift cannot import of them.
#include <acl/libacl.h>
#include <jansson.h>
#include <libevdev/libevdev-uinput.h>
#include <libevdev/libevdev.h>
#include <libinput.h>
#include <libudev.h>
#include <linux/memfd.h>
#include <linux/uinput.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <systemd/sd-bus.h>
#include <systemd/sd-daemon.h>
#include <systemd/sd-event.h>
#include <systemd/sd-login.h>
#include <unistd.h>
#include <yaml.h>

// glibc declares it only with _GNU_SOURCE, which Swift's Glibc module is built without.
int memfd_create(const char *name, unsigned int flags);

// Swift cannot call a variadic function, and glibc has a wrapper only from release 2.36.
static inline int open_pidfd(pid_t id) { return (int)syscall(SYS_pidfd_open, id, 0); }

static const unsigned long evdev_set_mask = EVIOCSMASK;
static const unsigned long uinput_set_phys = UI_SET_PHYS;

// The handler's type has a va_list, on which Swift 6.0's compiler crashes for arm64.
static inline void libinput_log_nothing(struct libinput *context) { libinput_log_set_handler(context, NULL); }
