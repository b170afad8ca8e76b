// How many times this thread has asked for heap memory.
long allocation_count(void);
