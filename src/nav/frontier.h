// The state of one search: the best way known to each cell, and a heap of the cells still to expand.
#ifndef THUD_NAV_FRONTIER_H
#define THUD_NAV_FRONTIER_H

#include "nav/cell.h"

#define NODE_SETTLED UINT32_MAX

enum { NODE_INDEX_BITS = 27 };

typedef struct Arrival {
  uint32_t parent : NODE_INDEX_BITS; // the index of the node it was reached from
  uint32_t heading : 4;              // the direction of the last step, or NO_DIRECTION at the origin
  uint32_t leapt : 1;                // over a ledge
} Arrival;

typedef struct Node {
  double cost;
  uint64_t search; // the rest is from an earlier search unless this matches, so nothing needs clearing
  uint32_t slot;   // in the heap, or NODE_SETTLED
  Arrival arrival;
} Node;

typedef struct Candidate {
  double total;   // cost so far plus the estimate
  float estimate; // breaks ties in favour of the cell nearer the goal
  uint32_t index;
} Candidate;

// Both arrays have room for every node of the grid. They move when a survey finds a chunk's first passage.
typedef struct Frontier {
  Node *nodes;
  Candidate *heap;
  size_t node_capacity, heap_capacity;
  uint32_t count;
  uint64_t search;
} Frontier;

static inline void frontier_restart(Frontier *frontier) {
  frontier->count = 0;
  frontier->search++;
}

static inline bool candidate_precedes(Candidate a, Candidate b) {
  return (a.total < b.total) | ((a.total == b.total) & (a.estimate < b.estimate));
}

static inline void frontier_store(Frontier *frontier, uint32_t slot, Candidate candidate) {
  frontier->heap[slot] = candidate;
  frontier->nodes[candidate.index].slot = slot;
}

HOT void frontier_raise(Frontier *frontier, uint32_t slot, Candidate candidate) {
  for (; slot > 0 && candidate_precedes(candidate, frontier->heap[(slot - 1) / 2]); slot = (slot - 1) / 2)
    frontier_store(frontier, slot, frontier->heap[(slot - 1) / 2]);
  frontier_store(frontier, slot, candidate);
}

static inline bool frontier_improves(const Frontier *frontier, uint32_t index, double cost) {
  const Node *node = &frontier->nodes[index];
  return node->search != frontier->search || (cost < node->cost && node->slot != NODE_SETTLED);
}

// Records a cheaper way to a cell.
HOT void frontier_push(Frontier *frontier, uint32_t index, double cost, double estimate, Arrival arrival) {
  ASSERT(frontier_improves(frontier, index, cost));
  Node *node = &frontier->nodes[index];
  uint32_t slot = node->search == frontier->search ? node->slot : frontier->count++;
  *node = (Node){cost, frontier->search, slot, arrival};
  frontier_raise(frontier, slot, (Candidate){cost + estimate, (float)estimate, index});
}

// Removes and settles the first candidate.
HOT Candidate frontier_pop(Frontier *frontier) {
  ASSERT(frontier->count > 0);
  const Candidate *heap = frontier->heap;
  Candidate first = heap[0];
  uint32_t count = --frontier->count, slot = 0;
  for (uint32_t child = 1; child < count; slot = child, child = 2 * child + 1) {
    child += child + 1 < count && candidate_precedes(heap[child + 1], heap[child]);
    frontier_store(frontier, slot, heap[child]);
  }
  frontier_raise(frontier, slot, heap[count]);
  frontier->nodes[first.index].slot = NODE_SETTLED;
  return first;
}

#endif
