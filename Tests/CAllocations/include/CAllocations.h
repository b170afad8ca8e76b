// How many times the main thread has asked for heap memory.
long allocation_count(void);
