// Finding the bits that are set in a word.
#ifndef THUD_BASE_BITS_H
#define THUD_BASE_BITS_H

#include "base/private.h"

// Its index, in a word that is not 0.
static inline unsigned lowest_bit(unsigned bits) {
#ifdef __GNUC__
  return (unsigned)__builtin_ctz(bits);
#else
  unsigned index = 0;
  while (!(bits >> index & 1)) index++;
  return index;
#endif
}

#endif
