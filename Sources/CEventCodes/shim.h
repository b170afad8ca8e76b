// The kernel's names for input events. The header holds only constants, so the pure targets may import it.
#include <linux/input-event-codes.h>

// These values of ABS_MT_TOOL_TYPE are defined in linux/input.h, which would also declare system calls.
#define MT_TOOL_PEN 0x01
#define MT_TOOL_PALM 0x02
