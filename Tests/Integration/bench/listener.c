// Stands for a compositor, at the real-time priority that KWin and sway take. It prints a line for each frame.
// Usage: listener raw|libinput /dev/input/eventN
//   raw:      the frame's MSC_TIMESTAMP, and the kernel's time of it in microseconds
//   libinput: the kernel's time of each pointer motion, and the time at which libinput gave it
#include <err.h>
#include <fcntl.h>
#include <libinput.h>
#include <linux/input.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static void listen_raw(const char *node) {
  int device = open(node, O_RDONLY), clock = CLOCK_MONOTONIC;
  // A frame that it lost by being paged out would be blamed on the program under test.
  if (device < 0 || ioctl(device, EVIOCSCLOCKID, &clock) < 0 || mlockall(MCL_CURRENT) < 0) err(1, "%s", node);
  puts("listening");
  for (struct input_event event; read(device, &event, sizeof event) > 0;)
    if (event.type == EV_MSC && event.code == MSC_TIMESTAMP)
      printf("%d %lld\n", event.value, event.input_event_sec * 1000000LL + event.input_event_usec);
}

static int open_node(const char *path, int flags, void *) { return open(path, flags); }
static void close_node(int descriptor, void *) { close(descriptor); }

static void listen_through_libinput(const char *node) {
  static const struct libinput_interface interface = {open_node, close_node};
  struct libinput *context = libinput_path_create_context(&interface, NULL);
  if (!libinput_path_add_device(context, node)) errx(1, "libinput refuses %s", node);
  puts("listening");
  while (poll(&(struct pollfd){libinput_get_fd(context), POLLIN, 0}, 1, -1) > 0) {
    libinput_dispatch(context);
    for (struct libinput_event *event; (event = libinput_get_event(context)); libinput_event_destroy(event)) {
      if (libinput_event_get_type(event) != LIBINPUT_EVENT_POINTER_MOTION) continue;
      struct timespec now;
      clock_gettime(CLOCK_MONOTONIC, &now);
      long long made = libinput_event_pointer_get_time_usec(libinput_event_get_pointer_event(event));
      printf("%lld %lld\n", made, now.tv_sec * 1000000LL + now.tv_nsec / 1000);
    }
  }
}

int main(int argc, char **argv) {
  if (argc != 3) errx(64, "usage: listener raw|libinput /dev/input/eventN");
  if (sched_setscheduler(0, SCHED_RR, &(struct sched_param){1}) < 0) err(1, "sched_setscheduler");
  setlinebuf(stdout);
  (strcmp(argv[1], "raw") ? listen_through_libinput : listen_raw)(argv[2]);
}
