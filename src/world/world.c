// Makes and frees a world.
#include "world/world.h"

#include "world/family.h"
#include "world/saving.h"
#include "world/validate.h"

void world_init(World *world, Allocator memory) {
  memset(world, 0, sizeof *world);
  world->memory = memory;
  world->defaults = default_options(world);
  archive_init(&world->archive, &world->memory);
  world_open_body_records(world);
}

void world_add_extension(World *world, WorldExtension *extension, void (*free)(WorldExtension *, World *)) {
  *extension = (WorldExtension){world->extensions, free, NULL};
  world->extensions = extension;
}

void world_remove_extension(World *world, WorldExtension *extension) {
  WorldExtension **link = &world->extensions;
  while (*link != extension) link = &(*link)->next;
  *link = extension->next;
}

// A body's proxy is part of its record, and goes with the store.
static void leave_proxy(void *context, Proxy *proxy) {
  (void)context;
  (void)proxy;
}

void world_free(World *world) {
  Allocator *memory = &world->memory;
  archive_free(&world->archive);
#ifdef THUD_DEBUG
  world_validate(world);
#endif
  while (world->extensions) {
    WorldExtension *extension = world->extensions;
    world->extensions = extension->next;
    extension->free(extension, world);
  }
  tree_free(&world->bodies, memory, leave_proxy, NULL);
  tree_free(&world->maps, memory, leave_proxy, NULL);
  world_free_bodies(world);
  world_free_families(world);
  list_free(memory, &world->values.users);
  list_free(memory, &world->found);
  list_free(memory, &world->pairs);
  list_free(memory, &world->hits);
  list_free(memory, &world->needs_reindex);
  list_free(memory, &world->candidates);
  list_free(memory, &world->near_pairs);
  list_free(memory, &world->unsorted_pairs);
  list_free(memory, &world->pair_buckets);
  grazes_free(&world->grazes, memory);
  world->version++;
}

bool world_watches(const World *world, const Options *options) {
  const WorldWatcher *watcher = world->watchers;
  while (watcher && watcher->cares && !watcher->cares(watcher, options)) watcher = watcher->next;
  return watcher != NULL;
}

COLD void world_announce(World *world, const Body *body, Box box) {
  for (WorldWatcher *watcher = world->watchers; watcher; watcher = watcher->next) watcher->changed(watcher, body, box);
}
