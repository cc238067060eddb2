// Lists whose items carry their own links, so that joining or leaving one never allocates and never fails.
#ifndef THUD_BASE_LINK_H
#define THUD_BASE_LINK_H

#include "base/private.h"

// A list is a ring through one link that belongs to no item, its head. CONTAINER gives the item of any other link.
typedef struct Link {
  struct Link *next, *previous;
} Link;

// Makes an empty list, or an item that is in none.
static inline void link_init(Link *link) { link->next = link->previous = link; }
static inline bool link_is_alone(const Link *link) { return link->next == link; }

// Before the head, this is the end of the list.
static inline void link_before(Link *place, Link *item) {
  *item = (Link){place, place->previous};
  item->previous->next = place->previous = item;
}

// Harmless for an item that is in no list.
static inline void link_remove(Link *item) {
  item->previous->next = item->next;
  item->next->previous = item->previous;
  link_init(item);
}

// Moves all items of one list to the end of another.
static inline void link_move_all(Link *to, Link *from) {
  if (link_is_alone(from)) return;
  from->next->previous = to->previous;
  from->previous->next = to;
  to->previous->next = from->next;
  to->previous = from->previous;
  link_init(from);
}

// The loop's body must not remove `link`.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `link`
#define FOR_LINKS(link, head) for (Link *link = (head)->next; (link) != (head); (link) = (link)->next)

#endif
