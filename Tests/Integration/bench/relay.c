// The floor for any program that filters a device: grab it, read it, and write to a uinput copy.
// Usage: relay /dev/input/eventN
#include <err.h>
#include <fcntl.h>
#include <linux/uinput.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CHECK(call) \
  if ((call) < 0) err(1, "%s", #call)

static int has(const unsigned char *bits, int bit) { return bits[bit / 8] >> bit % 8 & 1; }

static void copy_bits(int device, unsigned long get, int copy, unsigned long set) {
  unsigned char bits[KEY_CNT / 8] = {0};
  CHECK(ioctl(device, get, bits));
  for (int bit = 0; bit < KEY_CNT; bit++) {
    if (!has(bits, bit)) continue;
    CHECK(ioctl(copy, set, bit));
    if (set != UI_SET_ABSBIT) continue;
    struct uinput_abs_setup axis = {.code = bit};
    CHECK(ioctl(device, EVIOCGABS(bit), &axis.absinfo));
    CHECK(ioctl(copy, UI_ABS_SETUP, &axis));
  }
}

static int make_copy(int device, const char *node) {
  int copy = open("/dev/uinput", O_WRONLY);
  CHECK(copy);
  copy_bits(device, EVIOCGPROP(KEY_CNT / 8), copy, UI_SET_PROPBIT);
  copy_bits(device, EVIOCGBIT(0, KEY_CNT / 8), copy, UI_SET_EVBIT);
  copy_bits(device, EVIOCGBIT(EV_KEY, KEY_CNT / 8), copy, UI_SET_KEYBIT);
  copy_bits(device, EVIOCGBIT(EV_ABS, KEY_CNT / 8), copy, UI_SET_ABSBIT);
  copy_bits(device, EVIOCGBIT(EV_MSC, KEY_CNT / 8), copy, UI_SET_MSCBIT);
  // The daemon's marker, by which the benchmark finds either copy.
  char phys[64];
  snprintf(phys, sizeof phys, "relay/input-gestured%s", strrchr(node, '/'));
  CHECK(ioctl(copy, UI_SET_PHYS, phys));
  CHECK(ioctl(copy, UI_DEV_SETUP, &(struct uinput_setup){.name = "relay"}));
  CHECK(ioctl(copy, UI_DEV_CREATE));
  return copy;
}

int main(int argc, char **argv) {
  if (argc != 2 || argv[1][0] != '/') errx(64, "usage: relay /dev/input/eventN");
  int device = open(argv[1], O_RDONLY);
  CHECK(device);
  int copy = make_copy(device, argv[1]);
  CHECK(ioctl(device, EVIOCGRAB, 1));
  warnx("grabbed");
  for (;;) {
    struct input_event events[256];
    ssize_t size = read(device, events, sizeof events);
    CHECK(size);
    CHECK(write(copy, events, size));
  }
}
