// A fixed tree of bounds over numbered items, stored as an array.
#ifndef ELLIPSA_PLANE_TREE_H
#define ELLIPSA_PLANE_TREE_H

#include "base/bounds.h"
#include "plane/storage.h"

// The root is first, and a node's first child follows it.
typedef struct FixedNode {
    Bounds bounds;
    int second; // the other child, or 0 at a leaf
    int item;   // at a leaf
} FixedNode;

typedef Bounds ItemBounds(const void *items, int index);

EL_INLINE int fixed_tree_size(int item_count) {
    return item_count > 0 ? 2 * item_count - 1 : 0;
}

// Builds a balanced tree over one or more items.
void el_fixed_tree_build(FixedNode *nodes, int count, ItemBounds *bounds_of, const void *items,
                         Scratch *scratch);

// Takes up the items' new bounds, and keeps the tree's structure.
void el_fixed_tree_refit(FixedNode *nodes, int count, ItemBounds *bounds_of, const void *items);

#endif
