// A rule, and a set of rules that is indexed so that those about one target are found without trying the others.
#ifndef THUD_REACT_RULE_H
#define THUD_REACT_RULE_H

#include "world/world.h"

typedef enum When { WHEN_TOUCH, WHEN_CENTER, WHEN_INSIDE } When;
typedef enum EventType { EVENT_EXIT, EVENT_ENTER, EVENT_STAY, EVENT_TYPES } EventType;

// One call of `world:on`. The host provides its memory, and fills in the fields up to `owner`.
typedef struct Rule {
  Body *subject; // NULL when `subjects` says whom it is about
  Mask subjects, targets;
  // A rule by value asks for values in the target's data, and is indexed by one of them: by the host's number for its
  // key, and a digest of the value. This digest is only for the index, and does not enter the checksum.
  uintptr_t key; // 0 for a rule by layer
  uint64_t digest;
  When when;
  uint8_t sides; // bits of the subject's sides on which a contact counts
  bool group;    // all its targets make one contact
  bool handles[EVENT_TYPES];
  HostValue owner; // keeps the rule's memory. The log uses it for as long as it has a hold on the rule

  bool removed;
  uint64_t order;        // from 1, as they were added
  uint64_t moves_before; // how many moves the log had observed by then. It ignores their hits
  size_t holds;          // one until it is removed, and one for each of its contacts and events
} Rule;

typedef LIST(Rule *) RuleList;

static inline uint64_t rule_layers(const Rule *rule) { return rule->subjects.named | rule->targets.named; }

// How the log asks the host about the data of a body, or of a kind of its tiles. It must not use the world.
typedef struct DataReader {
  // Gives the digest of the data's value under the rule's key. False when the data is not a table.
  bool (*read)(struct DataReader *reader, const Rule *rule, const Body *body, int tile, uint64_t *digest);
  // Whether the data has all the values that the rule asks for.
  bool (*has_values)(struct DataReader *reader, const Rule *rule, const Body *body, int tile);
} DataReader;

// The layers of the targets that a set of rules is about. The log's `audience` is the same the other way round.
typedef struct Interest {
  uint64_t any;
  uint64_t centered;                       // by rules with WHEN_CENTER
  uint64_t touched, touched_on[SIDE_NONE]; // by rules with WHEN_TOUCH: on any side, and on each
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

static inline void rule_set_clear(RuleSet *set) {
  set->entries.count = 0;
  set->interest = (Interest){0};
}

// A search for the rules about one body or kind of tile.
typedef struct RuleSearch {
  DataReader *reader;
  const Body *subject, *other;
  int tile;
  RuleList found;
  bool read_data; // set if a rule read the data, so that the answer may change although the world does not
} RuleSearch;

// Appends to `found`, in no particular order. False when out of memory.
PRIVATE bool rule_set_search(const RuleSet *set, Allocator *memory, RuleSearch *search);

// Whether the rule's masks and values fit this subject and this target. Both must be in the world.
PRIVATE bool rule_applies(const Rule *rule, DataReader *reader, const Body *subject, const Body *other, int tile);

#endif
