#pragma once

#include <array>

#include "analysis/interpreter/reads.h"
#include "analysis/interpreter/run.h"

namespace tensorls {

// What this thread has looked up lately, which spares most lookups the modules' locks.
class RecentGlobals {
 public:
  const Value* find(const Module& module, Name name, Lookup lookup) const {
    const std::uint64_t key = key_of(module, name, lookup);
    const Entry& entry = entries_[bucket_of(key)];
    return entry.key == key ? &entry.value : nullptr;
  }
  void add(const Module& module, Name name, Lookup lookup, const Value& value) {
    const std::uint64_t key = key_of(module, name, lookup);
    entries_[bucket_of(key)] = {key, value};
  }

 private:
  static constexpr unsigned kBucketBits = 12;

  struct Entry {
    std::uint64_t key = 0;
    Value value;
  };

  static std::uint64_t key_of(const Module& module, Name name, Lookup lookup) {
    return (std::uint64_t{module.serial} << 2U | static_cast<std::uint64_t>(lookup)) << 32U | name.id();
  }
  static std::size_t bucket_of(std::uint64_t key) { return key * 0x9E3779B97F4A7C15U >> (64 - kBucketBits); }

  std::array<Entry, std::size_t{1} << kBucketBits> entries_{};
};

extern constinit thread_local RecentGlobals recent_globals;

void record_global_read(Session& session, const GlobalRead& read);
inline void note_global_read(Session& session, const Module& module, Name name,
                             Lookup lookup = Lookup::Global) {
  if (module.is_editable && session.reads != nullptr) record_global_read(session, {&module, name, lookup});
}

Value imported_global_slowly(Session& session, const Module& module, Name name, Lookup lookup);

// The frozen value of a name of an imported module, or Absent. Only the statements that it needs are run.
inline Value imported_global(Session& session, const Module& module, Name name, Lookup lookup) {
  note_global_read(session, module, name, lookup);
  const Value* recent = recent_globals.find(module, name, lookup);
  return recent != nullptr ? *recent : imported_global_slowly(session, module, name, lookup);
}

// `__name__`, `__file__` and the like, or Absent.
Value module_constant(Run& run, const Module& module, Name name);
// `module.name`; Absent if there is certainly none.
Value module_attribute(Run& run, const Object* module, Name name);
// One name of an Import or ImportFrom statement.
void execute_import(Run& run, const Node& statement, const Node& alias);

}  // namespace tensorls
