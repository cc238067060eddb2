// What every file of the module starts with: libc, linkage, hints to the compiler, assertions and a call's status.
#ifndef THUD_BASE_PRIVATE_H
#define THUD_BASE_PRIVATE_H

#include "base/libc.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Marks what the files of the module share. thud.c makes it `static`, so that none of it is exported.
#ifndef PRIVATE
#define PRIVATE extern
#endif

// A debug build (THUD_DEBUG) stops the program at an assertion that fails. Other builds never evaluate the condition.
#ifdef THUD_DEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(!(condition)))
#endif

// Plain `static` and `static inline` are the rule. These marks are for where a benchmark shows that the compiler
// chooses badly: HOT, or HOT_DEFINITION on a PRIVATE function, is always inlined, and COLD never is.
#if defined(__GNUC__) && !defined(THUD_DEBUG)
#define HOT_DEFINITION inline __attribute__((always_inline))
#define COLD __attribute__((noinline))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define HOT_DEFINITION inline
#define COLD
#define PREFETCH(address) (void)(address)
#endif
#define HOT static HOT_DEFINITION

// How many items ahead a loop over scattered bodies asks for their memory.
enum { PREFETCH_AHEAD = 8 };

// The struct that holds `*pointer` as its `member`.
#define CONTAINER(Type, member, pointer) ((Type *)(void *)((char *)(pointer)-offsetof(Type, member)))

typedef enum Status {
  STATUS_OK,
  STATUS_NO_MEMORY,
  STATUS_FILTER_FAILED,
  STATUS_TOO_DEEP,
  STATUS_OUT_OF_RANGE,
  STATUS_TOO_MANY_HITS,
} Status;

#endif
