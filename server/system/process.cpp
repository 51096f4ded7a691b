#include "server/system/process.h"

#include <malloc.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <system_error>

#include "server/user_error.h"

namespace tensorls::server {

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::size_t available_cores() {
  cpu_set_t allowed;  // A job scheduler may grant far fewer cores than the machine has.
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return sysconf(_SC_NPROCESSORS_ONLN);
  return CPU_COUNT(&allowed);
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TOP_PAD, 32 << 20);  // Or a thread's heap grows by one system call for every few pages.
#endif
}

bool process_is_alive(int process_id) {
  return process_id > 0 && (kill(process_id, 0) == 0 || errno == EPERM);
}

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

void write_output(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw UserError("cannot write the output: " + std::generic_category().message(errno));
  }
}

void write_errors(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void write_error_line(std::string_view text) { write_errors("tensorls: " + std::string(text) + "\n"); }

std::size_t display_width(std::string_view text) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  std::size_t width = 0;
  while (!text.empty()) {
    std::mbstate_t state{};
    wchar_t character = L'?';
    const std::size_t length = std::mbrtowc(&character, text.data(), text.size(), &state);
    width += std::max(wcwidth(character), 0);
    text.remove_prefix(length == 0 || length > text.size() ? 1 : length);
  }
  uselocale(previous);
  return width;
}

}  // namespace tensorls::server
