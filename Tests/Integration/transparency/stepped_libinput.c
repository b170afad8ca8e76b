/*
 * Usage: stepped_libinput NODE RESET TOUCH...
 *
 * Plays each TOUCH on the input device NODE, and prints what real libinput makes of it. The files hold raw
 * `struct input_event`s. RESET has the events that put the kernel's copy of the device back to its first state.
 *
 * This program replaces the C library's clock and timers, for libinput too. Time moves only when the program steps
 * it to the next frame or to libinput's next timer, so the output is the same on a slow or busy machine.
 *
 * Each touch starts with the line "touch PATH". Each event is a line of its time in milliseconds, its name and its
 * values.
 *
 * Taps click, unless PATH contains "+no-taps". If it contains "+drag", three fingers drag with the button held,
 * which libinput can do from 1.28 on.
 */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <err.h>
#include <fcntl.h>
#include <libinput.h>
#include <linux/input.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* All times are in microseconds. A touch starts long after the device was opened, when no timer is pending. */
static const int64_t second = 1000000, touch_start = 60 * second;

static struct {
	int64_t now;
	int64_t alarm; /* When libinput's one timer is due, or 0. */
	int alarm_fd;
} stepped = { .now = second };

static struct libinput *libinput;
static int device_fd = -1;

int clock_gettime(clockid_t id, struct timespec *result)
{
	(void)id;
	result->tv_sec = stepped.now / second;
	result->tv_nsec = stepped.now % second * 1000;
	return 0;
}

int timerfd_create(int id, int flags)
{
	(void)id;
	stepped.alarm_fd = eventfd(0, flags);
	return stepped.alarm_fd;
}

int timerfd_settime(int fd, int flags, const struct itimerspec *setting, struct itimerspec *previous)
{
	(void)fd, (void)flags, (void)previous;
	stepped.alarm = setting->it_value.tv_sec * second + setting->it_value.tv_nsec / 1000;
	return 0;
}

/* The kernel stamps events with the real time, which is replaced here as libevdev reads them. */
ssize_t read(int fd, void *data, size_t size)
{
	ssize_t got = readv(fd, &(struct iovec){ data, size }, 1);
	struct input_event *event = data;
	for (ssize_t left = fd == device_fd ? got : 0; left > 0; left -= sizeof *event, event++) {
		event->input_event_sec = stepped.now / second;
		event->input_event_usec = stepped.now % second;
	}
	return got;
}

ssize_t __read_chk(int fd, void *data, size_t size, size_t room)
{
	(void)room;
	return read(fd, data, size);
}

static void print(const char *name, double first, double other)
{
	printf("%ld %s %.3f %.3f\n", (long)((stepped.now - touch_start) / 1000), name, first, other);
}

static double scroll_along(struct libinput_event_pointer *event, enum libinput_pointer_axis axis)
{
	if (!libinput_event_pointer_has_axis(event, axis))
		return 0;
	return libinput_event_pointer_get_scroll_value(event, axis);
}

static void print_event(struct libinput_event *event)
{
	struct libinput_event_pointer *pointer;
	struct libinput_event_gesture *gesture;
	switch (libinput_event_get_type(event)) {
	case LIBINPUT_EVENT_POINTER_MOTION:
		pointer = libinput_event_get_pointer_event(event);
		print("pointer", libinput_event_pointer_get_dx(pointer), libinput_event_pointer_get_dy(pointer));
		break;
	case LIBINPUT_EVENT_POINTER_BUTTON:
		pointer = libinput_event_get_pointer_event(event);
		print("button", libinput_event_pointer_get_button(pointer),
		      libinput_event_pointer_get_button_state(pointer));
		break;
	case LIBINPUT_EVENT_POINTER_SCROLL_FINGER:
		pointer = libinput_event_get_pointer_event(event);
		print("scroll", scroll_along(pointer, LIBINPUT_POINTER_AXIS_SCROLL_HORIZONTAL),
		      scroll_along(pointer, LIBINPUT_POINTER_AXIS_SCROLL_VERTICAL));
		break;
	case LIBINPUT_EVENT_GESTURE_SWIPE_BEGIN:
		print("swipe-begin", libinput_event_gesture_get_finger_count(libinput_event_get_gesture_event(event)), 0);
		break;
	case LIBINPUT_EVENT_GESTURE_SWIPE_UPDATE:
		gesture = libinput_event_get_gesture_event(event);
		print("swipe", libinput_event_gesture_get_dx_unaccelerated(gesture),
		      libinput_event_gesture_get_dy_unaccelerated(gesture));
		break;
	case LIBINPUT_EVENT_GESTURE_PINCH_END:
		gesture = libinput_event_get_gesture_event(event);
		print("pinch", libinput_event_gesture_get_scale(gesture), libinput_event_gesture_get_finger_count(gesture));
		break;
	default:
		break;
	}
}

static void serve_libinput(void)
{
	libinput_dispatch(libinput);
	while (libinput_next_event_type(libinput) != LIBINPUT_EVENT_NONE) {
		struct libinput_event *event = libinput_get_event(libinput);
		print_event(event);
		libinput_event_destroy(event);
	}
}

static void step_clock_to(int64_t goal)
{
	while (stepped.alarm != 0 && stepped.alarm <= goal) {
		stepped.now = stepped.alarm > stepped.now ? stepped.alarm : stepped.now;
		stepped.alarm = 0;
		eventfd_write(stepped.alarm_fd, 1);
		serve_libinput();
	}
	stepped.now = goal > stepped.now ? goal : stepped.now;
}

/* Writes a file to the device frame by frame, and calls `before` with the time of each frame, and then `after`. */
static void write_frames(const char *path, void (*before)(int64_t), void (*after)(void))
{
	struct stat status;
	int fd = open(path, O_RDONLY);
	if (fd < 0 || fstat(fd, &status) < 0)
		err(1, "cannot open %s", path);
	const struct input_event *frame = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
	const struct input_event *end = frame + status.st_size / sizeof *frame;
	for (const struct input_event *event = frame; event != end; event++) {
		if (event->type != EV_SYN || event->code != SYN_REPORT)
			continue;
		if (before)
			before(touch_start + event->input_event_sec * second + event->input_event_usec);
		if (write(device_fd, frame, (event + 1 - frame) * sizeof *frame) < 0)
			err(1, "cannot play %s", path);
		after();
		frame = event + 1;
	}
	close(fd);
}

static void discard_events(void)
{
	struct input_event events[256];
	while (read(device_fd, events, sizeof events) > 0) {
	}
}

static int open_node(const char *path, int flags, void *data)
{
	(void)data;
	return device_fd = open(path, flags);
}

static void close_node(int fd, void *data)
{
	(void)data;
	close(fd);
}

static void configure(struct libinput_device *device, const char *touch)
{
	int (*set_drag)(struct libinput_device *, int) = dlsym(RTLD_DEFAULT, "libinput_device_config_3fg_drag_set_enabled");
	if (strstr(touch, "+no-taps"))
		libinput_device_config_tap_set_enabled(device, LIBINPUT_CONFIG_TAP_DISABLED);
	if (strstr(touch, "+drag") && set_drag)
		set_drag(device, 1); /* LIBINPUT_CONFIG_3FG_DRAG_ENABLED_3FG */
}

int main(int count, char **arguments)
{
	if (count < 4)
		errx(64, "Usage: stepped_libinput NODE RESET TOUCH...");
	const struct libinput_interface access = { open_node, close_node };
	libinput = libinput_path_create_context(&access, NULL);
	libinput_log_set_handler(libinput, NULL);
	struct libinput_device *device = libinput_path_add_device(libinput, arguments[1]);
	if (!device)
		errx(1, "libinput refuses %s", arguments[1]);
	/* These are GNOME's settings. */
	libinput_device_config_tap_set_enabled(device, LIBINPUT_CONFIG_TAP_ENABLED);
	libinput_device_config_click_set_method(device, LIBINPUT_CONFIG_CLICK_METHOD_CLICKFINGER);
	serve_libinput();

	/* libinput adapts to what it has seen, so each touch gets a child with a fresh copy of its state. */
	for (char **touch = arguments + 3; *touch; touch++) {
		if (fork() == 0) {
			printf("touch %s\n", *touch);
			configure(device, *touch);
			write_frames(*touch, step_clock_to, serve_libinput);
			step_clock_to(stepped.now + 2 * second);
			exit(0);
		}
		int status;
		if (wait(&status) < 0 || status != 0)
			errx(1, "libinput failed on %s", *touch);
		write_frames(arguments[2], NULL, discard_events);
	}
	return 0;
}
