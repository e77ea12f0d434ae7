/* Preloaded by the sanitize preset. The leak check runs at exit, when the Vulkan loader has unloaded the driver: what
   the driver's globals hold would seem leaked, and by code with no name to suppress. */
int dlclose(void* library) {
  (void)library;
  return 0;
}
