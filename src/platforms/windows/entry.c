// Where Windows enters the DLL. It is linked without a C runtime of its own, and has nothing to set up.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int _DllMainCRTStartup(void *module, unsigned reason, void *reserved);

int _DllMainCRTStartup(void *module, unsigned reason, void *reserved) {
  (void)module, (void)reason, (void)reserved;
  return 1;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
