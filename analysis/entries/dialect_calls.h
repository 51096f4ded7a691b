#pragma once

#include <optional>
#include <string_view>
#include <unordered_set>

#include "analysis/entries/guesses.h"
#include "analysis/entries/shown_sites.h"

namespace tensorls {

// Hands a file's models and tensor functions to a compiler that the file itself need not mention.
class DialectCalls {
 public:
  // `dialect` is one of kDialectNames. A file that works with another framework is left alone.
  DialectCalls(const Entry& top_level, const SyntaxTree& file, const std::vector<Definition>& definitions,
               std::string_view dialect);

  // In this order, so that an inner layer or a helper is judged by what its users pass.
  void compile_global_models();
  void compile_product(const Definition& factory);
  void compile_class(const Definition& definition);
  void compile_function(const Definition& definition);
  std::uint64_t steps() const;

  std::vector<std::shared_ptr<const SharedFacts>> findings;

 private:
  bool is_active() const { return guesser_.has_value() && budget_ > 0; }
  Value exported(const Definition& definition) const;
  Value ask(Run& run, Name method, const Arguments& arguments) const;
  // `name` is the global that diagnostics give as the place of compiling.
  void build(Name name, const Value& maker, const Questions& questions);
  bool compile_model(const Entry& base, Name name, const Value& model);
  void compile(const Entry& base, Name name, const Value& target, const Questions& questions);
  void spend(const Entry& entry);

  const Entry& top_level_;
  const std::vector<Definition>& definitions_;

  Entry lookups_;
  Value dialect_;
  const Object* globals_ = nullptr;
  std::optional<Guesser> guesser_;
  std::int64_t budget_;
  std::unordered_set<const Object*> compiled_classes_;
  std::unordered_set<const Node*> reached_;
  std::unordered_set<Name> called_by_constructors_;
};

}  // namespace tensorls
