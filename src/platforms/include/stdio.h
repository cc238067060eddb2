// Stands in for the C library's header where a build has none. Lua's lauxlib.h takes the size of its buffers from it.
#define BUFSIZ 1024
