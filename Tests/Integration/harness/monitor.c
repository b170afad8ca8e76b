// A monitor on /dev/i2c-7, for the real ddcutil to preload. It keeps its brightness in the file that
// $MONITOR_HISTORY names: each level that it is given is a new line, after the time on the monotonic clock.
// $MONITOR_EDID names its EDID, and it rounds each level down to a multiple of $MONITOR_STEP.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { edid_address = 0x50, ddc_address = 0x37, get_feature = 1, set_feature = 3, brightness = 0x10, maximum = 100 };

static unsigned char reply[11];

static FILE *history(const char *mode) { return fopen(getenv("MONITOR_HISTORY"), mode); }

static void answer(unsigned char feature) {
  FILE *file = history("r");
  int level = 0;
  while (fscanf(file, "%*f %d", &level) == 1) {}
  fclose(file);
  unsigned char fields[] = {0x6e, 0x88, 2, feature != brightness, feature, 0, 0, maximum, 0, level, 0x50};
  for (int index = 0; index < 10; index++) fields[10] ^= fields[index];
  memcpy(reply, fields, sizeof reply);
}

static void keep(int level) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  FILE *file = history("a");
  fprintf(file, "%f %d\n", now.tv_sec + now.tv_nsec / 1e9, level - level % atoi(getenv("MONITOR_STEP")));
  fclose(file);
}

static void read_edid(struct i2c_msg *message) {
  FILE *file = fopen(getenv("MONITOR_EDID"), "r");
  if (!fread(message->buf, 1, message->len, file)) abort();
  fclose(file);
}

static int transfer(struct i2c_msg *message) {
  unsigned char *bytes = message->buf;
  if (message->addr != edid_address && message->addr != ddc_address) return 0;
  if (message->flags & I2C_M_RD) {
    memset(bytes, 0, message->len);
    if (message->addr == edid_address) read_edid(message);
    else memcpy(bytes, reply, message->len < sizeof reply ? message->len : sizeof reply);
  } else if (message->addr == ddc_address && message->len >= 5) {
    if (bytes[2] == get_feature) answer(bytes[3]);
    if (bytes[2] == set_feature && bytes[3] == brightness) keep(bytes[4] << 8 | bytes[5]);
  }
  return 1;
}

// The testbed's own node would expect umockdev's server.
int __open_2(const char *path, int flags) {
  int (*next)(const char *, int) = dlsym(RTLD_NEXT, "__open_2");
  return next(strcmp(path, "/dev/i2c-7") ? path : getenv("MONITOR_HISTORY"), flags);
}

int ioctl(int descriptor, unsigned long request, ...) {
  va_list arguments;
  va_start(arguments, request);
  void *argument = va_arg(arguments, void *);
  va_end(arguments);
  if (request == I2C_SLAVE) return 0;
  if (request == I2C_FUNCS) return *(unsigned long *)argument = I2C_FUNC_I2C, 0;
  if (request != I2C_RDWR) {
    int (*next)(int, unsigned long, ...) = dlsym(RTLD_NEXT, "ioctl");
    return next(descriptor, request, argument);
  }
  struct i2c_rdwr_ioctl_data *exchange = argument;
  for (unsigned index = 0; index < exchange->nmsgs; index++)
    if (!transfer(&exchange->msgs[index])) return errno = ENXIO, -1;
  return exchange->nmsgs;
}
