#pragma once

#include <map>
#include <set>
#include <string>

#include "analysis/entries/fact_collector.h"

namespace tensorls {

// What hovers say apart from a value's type: functions' results, and what compilers make of the code.
// Unlike types, these are gathered from every entry point.
class ExtraNotes {
 public:
  void add(const Session& session, const EntryFacts& facts);
  bool has_result(ByteRange function_name) const { return results_.contains(function_name); }
  void apply_to(ExpressionFact& expression) const;
  // The compiler also types code that no run reaches. `expressions` is ordered, and stays so.
  void add_scripted_places(std::vector<ExpressionFact>& expressions) const;

 private:
  // From each time that a place was compiled.
  struct Scripted {
    std::set<std::string> types;
    std::set<std::string> members;
  };

  std::map<ByteRange, std::string_view> results_;
  std::map<ByteRange, std::set<std::string_view>> compiler_notes_;
  std::map<ByteRange, Scripted> scripted_;
};

}  // namespace tensorls
