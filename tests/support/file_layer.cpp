// Preloaded under the program, this stops it at each call that syncs or renames, until the test at
// the other end of a socket has noted what a power cut would leave. See cli/test_power_cuts.py.
#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>

namespace {

// `synced` is the descriptor that is being synced, or -1.
void Report(int synced) {
  static std::mutex mutex;
  static const int kSocket = std::strtol(std::getenv("FILE_LAYER_SOCKET"), nullptr, 10);
  const std::lock_guard lock(mutex);
  char go_on = 0;
  if (write(kSocket, &synced, sizeof synced) != sizeof synced || read(kSocket, &go_on, 1) != 1) {
    std::abort();
  }
}

template <typename... Arguments>
int PassOn(const char* name, Arguments... arguments) {
  Report(-1);
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {
int fsync(int descriptor) { return Report(descriptor), 0; }
int fdatasync(int descriptor) { return Report(descriptor), 0; }
int rename(const char* from, const char* to) noexcept { return PassOn("rename", from, to); }
int link(const char* from, const char* to) noexcept { return PassOn("link", from, to); }
int unlink(const char* path) noexcept { return PassOn("unlink", path); }
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
