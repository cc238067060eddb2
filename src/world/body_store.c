// Gives out the records of bodies, and takes them back.
#include "world/body_store.h"

void store_push(IdleBodies *list, Body *body) {
  ASSERT(body->holds == 0);
  body->flags |= BODY_REMOVED | BODY_RELEASED;
  body->holds = *list;
  *list = body->proxy.id;
}

Body *store_pop(const BodyStore *store, IdleBodies *list) {
  if (*list == 0) return NULL;
  Body *body = store_body(store, *list);
  *list = body->holds;
  body->holds = 0;
  return body;
}

static bool add_body_page(BodyStore *store, Allocator *memory) {
  Body *page = list_reserve(memory, &store->pages, 1) ? memory_new(memory, BODIES_IN_PAGE * sizeof *page) : NULL;
  if (page) store->pages.items[store->pages.count++] = page;
  return page != NULL;
}

Body *store_new_body(BodyStore *store, Allocator *memory) {
  uint32_t id = store->vacant;
  if (!store_pop(store, &store->vacant)) {
    ASSERT(store->count < MAX_BODIES);
    if (store->count == store->pages.count * BODIES_IN_PAGE && !add_body_page(store, memory)) return NULL;
    id = ++store->count;
  }
  Body *body = store_body(store, id);
  *body = (Body){.proxy.id = id};
  return body;
}

void store_free(BodyStore *store, Allocator *memory) {
  for (size_t i = 0; i < store->pages.count; i++) {
    memory_free(memory, store->pages.items[i], BODIES_IN_PAGE * sizeof(Body));
  }
  list_free(memory, &store->pages);
  *store = (BodyStore){.count = 0};
}
