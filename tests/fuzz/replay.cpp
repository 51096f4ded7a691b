// Runs a target on the files that are named, in a build without libFuzzer.
#include <fstream>
#include <span>
#include <sstream>

#include "server/system/worker_pool.h"
#include "tests/fuzz/target.h"

namespace {

void replay(const char* path) {
  std::cerr << path << '\n';
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string bytes = content.str();
  tensorls::abort_unless(!bytes.empty(), "the file is empty or cannot be read");
  LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

}  // namespace

int main(int argc, char** argv) {
  tensorls::abort_unless(argc > 1, "name at least one input");
  tensorls::server::WorkerPool worker(1);
  for (const char* path : std::span(argv, argc).subspan(1)) worker.submit([path] { replay(path); });
}
