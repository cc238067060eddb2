// A rule, and the sets in which a subject finds those that speak of a target without looking at the others.
#ifndef THUD_REACT_RULE_H
#define THUD_REACT_RULE_H

#include "world/world.h"

typedef enum When { WHEN_TOUCH, WHEN_CENTER, WHEN_INSIDE } When;
typedef enum EventType { EVENT_EXIT, EVENT_ENTER, EVENT_STAY, EVENT_TYPES } EventType;

// The host provides a rule's memory and fills in the first part. It keeps it until the log releases the rule.
typedef struct Rule {
  Body *subject; // NULL when it is the mask
  Mask subjects, targets;
  // For a rule that asks for values in the target's data: which key is read first, and a digest of its value.
  uintptr_t key; // 0 for a rule by layer
  uint64_t digest;
  When when;
  uint8_t sides;
  bool group;
  bool handles[EVENT_TYPES];

  bool removed;
  uint64_t order; // from 1, as they were added
  uint64_t since; // how many moves the log had seen by then
  size_t users;   // itself until it is removed, and its touches and events
  struct Rule *next_released;
} Rule;

typedef LIST(Rule *) RuleList;

// Reads the data of a body, or of a kind of its tiles, for the log. It must not use the world.
typedef struct Matcher {
  // The digest of the value under the rule's key. False when the data is of no kind that holds values.
  bool (*read)(struct Matcher *matcher, const Rule *rule, const Body *body, int tile, uint64_t *digest);
  bool (*holds)(struct Matcher *matcher, const Rule *rule, const Body *body, int tile);
} Matcher;

// The layers that rules speak of.
typedef struct Interest {
  uint64_t any;
  uint64_t centered;
  uint64_t touched, touched_on[SIDE_NONE];
} Interest;

typedef struct RuleEntry {
  uintptr_t key;
  uint64_t digest; // for a rule by layer, that layer, or MAX_LAYERS for several
  Rule *rule;
} RuleEntry;

// All zeroes is empty.
typedef struct RuleSet {
  LIST(RuleEntry) entries; // by key, then digest
  Interest interest;
} RuleSet;

// There must be room in `entries`.
PRIVATE void rule_set_add(RuleSet *set, Rule *rule);
PRIVATE void rule_set_remove(RuleSet *set, const Rule *rule);

// A search for the rules about one body or kind of tile.
typedef struct RuleSearch {
  Matcher *matcher;
  const Body *subject, *other;
  int tile;
  RuleList found;
  bool read_data; // so the answer may change although the world does not
} RuleSearch;

// Appends to `found`, in no particular order. False when out of memory.
PRIVATE bool rule_set_search(const RuleSet *set, Allocator *memory, RuleSearch *search);

// For bodies that are in the world.
PRIVATE bool rule_applies(const Rule *rule, Matcher *matcher, const Body *subject, const Body *other, int tile);

#endif
