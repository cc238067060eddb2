// The inside of the tree, shared by its upkeep and its search.
#ifndef THUD_SPACE_TREE_NODE_H
#define THUD_SPACE_TREE_NODE_H

#include "space/tree.h"

// Cells are ranges of keys: coordinates as positive whole numbers. The bias puts the origin, round which most levels
// lie, away from the border of cells of every size.
#define KEY_BIAS 2863311530.6666665
#define KEYS_PER_UNIT 4096.0
#define KEY_LIMIT 2e9

enum { ROOT_PLACE = 0, TREE_MAX_SHIFT = 46 };

// Least x and y, then greatest x and y negated, so that one comparison of four numbers tests two boxes. Rounding
// keeps the order of numbers, so boxes that meet still do as floats.
typedef struct TreeBox {
  float limits[4];
} TreeBox;

struct TreeEntry {
  TreeBox box;
  Proxy *proxy;
};

struct TreeBranch {
  int64_t x, y;     // the keys of its first cell, shifted down by `shift`
  int64_t reach;    // the largest side of a box below it, in keys
  uint64_t groups;  // like `reach`, only ever grows
  TreeCell *holder; // the cell that it splits
  int shift;        // its cells are 2^shift keys wide
  TreeCell cells[16];
};

HOT float tree_float(double coordinate) { return (float)lesser(greater(coordinate, -KEY_LIMIT), KEY_LIMIT); }

HOT TreeBox tree_box(Box box) {
  return (TreeBox){{tree_float(box.min.x), tree_float(box.min.y), -tree_float(box.max.x), -tree_float(box.max.y)}};
}

HOT int64_t tree_key(float coordinate) { return (int64_t)(((double)coordinate + KEY_BIAS) * KEYS_PER_UNIT); }

#endif
