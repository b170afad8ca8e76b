"""The constants of linux/input-event-codes.h that touches need. The host has no python-evdev."""

EV_SYN, EV_KEY, EV_ABS, EV_MSC = 0x00, 0x01, 0x03, 0x04
SYN_REPORT, SYN_MT_REPORT = 0, 2
MSC_TIMESTAMP = 0x05
INPUT_PROP_POINTER, INPUT_PROP_DIRECT, INPUT_PROP_BUTTONPAD = 0, 1, 2
BUS_BLUETOOTH, BUS_I2C, BUS_HOST = 0x05, 0x18, 0x19

ABS_X, ABS_Y, ABS_PRESSURE = 0x00, 0x01, 0x18
ABS_MT_SLOT, ABS_MT_POSITION_X, ABS_MT_POSITION_Y = 0x2F, 0x35, 0x36
ABS_MT_TOOL_TYPE, ABS_MT_TRACKING_ID, ABS_MT_PRESSURE = 0x37, 0x39, 0x3A
MT_TOOL_FINGER, MT_TOOL_PALM = 0, 2

BTN_LEFT, BTN_TOUCH = 0x110, 0x14A
# Every button of a touch device, from BTN_MISC up to BTN_TOOL_QUADTAP.
BUTTONS = range(0x100, 0x150)
# The buttons that a person presses, from BTN_MISC up to BTN_TOOL_PEN.
PHYSICAL_BUTTONS = range(0x100, 0x140)
# The number of fingers that each of BTN_TOOL_FINGER to BTN_TOOL_QUINTTAP reports.
FINGER_COUNTS = {0x145: 1, 0x14D: 2, 0x14E: 3, 0x14F: 4, 0x148: 5}
