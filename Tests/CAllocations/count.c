// Stands in front of glibc's allocator, in a program that links or preloads this file.
#include "CAllocations.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>

void *__libc_malloc(size_t);
void *__libc_calloc(size_t, size_t);
void *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);

// Set for the main thread alone.
static _Thread_local long *count;

// With ALLOCATIONS naming a file, the count is kept there, for another process to read.
__attribute__((constructor)) static void start_counting(void) {
  static long own;
  const char *path = getenv("ALLOCATIONS");
  count = path ? mmap(NULL, sizeof own, PROT_READ | PROT_WRITE, MAP_SHARED, open(path, O_RDWR), 0) : &own;
}

static void *counted(void *memory) {
  if (count) ++*count;
  return memory;
}

long allocation_count(void) { return *count; }

void *malloc(size_t size) { return counted(__libc_malloc(size)); }
void *calloc(size_t number, size_t size) { return counted(__libc_calloc(number, size)); }
void *realloc(void *old, size_t size) { return counted(__libc_realloc(old, size)); }
void *aligned_alloc(size_t alignment, size_t size) { return counted(__libc_memalign(alignment, size)); }

int posix_memalign(void **result, size_t alignment, size_t size) {
  *result = aligned_alloc(alignment, size);
  return *result ? 0 : ENOMEM;
}
