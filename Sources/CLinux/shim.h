// The C libraries that LinuxIO uses, and the ioctl numbers that are macros Swift cannot import.
#include <libevdev/libevdev.h>
#include <libinput.h>
#include <libudev.h>
#include <linux/uinput.h>
#include <sys/epoll.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <sys/xattr.h>
#include <systemd/sd-bus.h>
#include <systemd/sd-daemon.h>
#include <systemd/sd-login.h>
#include <yaml.h>

static const unsigned long evdev_grab = EVIOCGRAB;
static const unsigned long evdev_set_clock = EVIOCSCLOCKID;
static const unsigned long uinput_set_type = UI_SET_EVBIT;
static const unsigned long uinput_set_key = UI_SET_KEYBIT;
static const unsigned long uinput_set_relative = UI_SET_RELBIT;
static const unsigned long uinput_set_misc = UI_SET_MSCBIT;
static const unsigned long uinput_set_switch = UI_SET_SWBIT;
static const unsigned long uinput_set_property = UI_SET_PROPBIT;
static const unsigned long uinput_set_phys = UI_SET_PHYS;
static const unsigned long uinput_set_axis = UI_ABS_SETUP;
static const unsigned long uinput_set_identity = UI_DEV_SETUP;
static const unsigned long uinput_create = UI_DEV_CREATE;

static inline int uinput_get_name(int fd, char *name, size_t size) {
  return ioctl(fd, UI_GET_SYSNAME(size), name);
}
