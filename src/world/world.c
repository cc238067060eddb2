#include "world/world.h"

#include "base/trig.h"

#include <string.h>

void world_init(World *world, Allocator memory) {
  memset(world, 0, sizeof *world);
  world->memory = memory;
  world->defaults = (Options){.world = world,
                              .surface = {.cost = 1, .sides = ALL_SIDES, .ledge = SIDE_NONE},
                              .mask = FULL_MASK,
                              .bounciness = 1,
                              .max_slope = direction_of_angle(QUARTER_TURN * 50 / 90),
                              .response = RESPONSE_SLIDE};
}

void world_add_extension(World *world, WorldExtension *extension, void (*free)(WorldExtension *, World *)) {
  *extension = (WorldExtension){world->extensions, free};
  world->extensions = extension;
}

void world_remove_extension(World *world, WorldExtension *extension) {
  WorldExtension **link = &world->extensions;
  while (*link != extension) link = &(*link)->next;
  *link = extension->next;
}

static void orphan_proxy(void *context, Proxy *proxy) {
  (void)context;
  body_orphan(body_of_proxy(proxy));
}

void world_free(World *world) {
  Allocator *memory = &world->memory;
  while (world->extensions) {
    WorldExtension *extension = world->extensions;
    world->extensions = extension->next;
    extension->free(extension, world);
  }
  tree_free(&world->bodies, memory, orphan_proxy, NULL);
  tree_free(&world->maps, memory, orphan_proxy, NULL);
  list_free(memory, &world->found);
  list_free(memory, &world->pairs);
  list_free(memory, &world->hits);
  list_free(memory, &world->needs_reindex);
  list_free(memory, &world->candidates);
  list_free(memory, &world->near_pairs);
  list_free(memory, &world->unsorted_pairs);
  list_free(memory, &world->pair_buckets);
  grazes_free(&world->grazes, memory);
  world->released = NULL;
  world->version++;
}

COLD void world_announce(World *world, const Body *body, Box box) {
  for (WorldWatcher *watcher = world->watchers; watcher; watcher = watcher->next) watcher->changed(watcher, body, box);
}
