// All that thud takes from the C library. private.h brings it to every file, and no other file includes those headers.
//
// The builds for Android and the web have no such headers, so the list is also spelled out. To add to it, pick only a
// function whose result is exact, and for the web define it in src/platforms/web/libc.c.
#ifndef THUD_BASE_LIBC_H
#define THUD_BASE_LIBC_H

#ifndef WITHOUT_LIBC_HEADERS

#include <math.h>
#include <stdlib.h>
#include <string.h>

#else

#include <stddef.h>

#define INFINITY __builtin_inff()
#define HUGE_VAL __builtin_huge_val()
#define NAN __builtin_nanf("")
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf(x)
#define isnan(x) __builtin_isnan(x)
#define signbit(x) __builtin_signbit(x)

double ceil(double x);
double copysign(double size, double sign);
double fabs(double x);
double floor(double x);
double fmod(double x, double divisor);
double sqrt(double x);

int abs(int x);

int memcmp(const void *a, const void *b, size_t size);
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int strcmp(const char *a, const char *b);
size_t strlen(const char *text);
int strncmp(const char *a, const char *b, size_t most);

#endif
#endif
