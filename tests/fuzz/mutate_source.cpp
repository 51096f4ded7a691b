// Changes of bytes mostly give syntax errors. These changes keep the syntax, and so reach the analysis.
#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "analysis/modules/embedded_catalog.h"
#include "analysis/rules/words.h"
#include "tests/fuzz/target.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace tensorls {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view kOddValues =
    "0 1 -1 2 -2 3 65 -65 4097 2**31 2**62 9223372036854775807 (-9223372036854775807-1) -9223372036854775807 "
    "0.5 1e308 float('nan') None True ... '' 'a' () [] {} (1,) (0,0) [[]] [1,2] (2,-1) [1]*70 range(0) "
    "slice(None) slice(1,None,-1) slice(0,None,2**62) u int(u) bool(u) *u [*u] (1,*u) (*u,2) "
    "(1if(u)else(None)) "
    "torch.ones(()) torch.ones(0) torch.ones(2,0,3) torch.ones(*u) torch.ones(2,*u,3) torch.tensor([1,2])";

// The names and numbers of a text.
Words words_of(std::string_view text) {
  Words words;
  for (const auto* next = text.begin();
       (next = std::find_if(next, text.end(), rules::is_name_part)) != text.end();) {
    const auto* end = std::find_if_not(next, text.end(), rules::is_name_part);
    words.emplace_back(next, end);
    next = end;
  }
  return words;
}

// The functions and classes that one file of the catalog defines.
Words defined_names(std::string_view text) {
  const Words words = words_of(text);
  Words names;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "def" || words[i - 1] == "class") names.push_back(words[i]);
  }
  return names;
}

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  bool chance(unsigned one_in) { return random_() % one_in == 0; }

  std::string mutated(std::string_view source) {
    const Words words = words_of(source);
    // What is near the end uses most of the rest.
    const std::string_view word = words[words.size() - 1 - random_() % (1 + random_() % words.size())];
    const std::size_t start = word.data() - source.data();
    return std::string(source).replace(start, word.size(), replacement(word, source.substr(0, start), words));
  }

 private:
  std::string pick(const Words& words) { return std::string(words[random_() % words.size()]); }

  std::string replacement(std::string_view word, std::string_view before, const Words& words) {
    static const Words odd_values = rules::split_words(kOddValues);
    if (before.ends_with('.')) return sibling(word);
    if (chance(5)) return std::string(word) + ", " + pick(odd_values);
    return pick(rules::is_digit(word[0]) || chance(2) ? odd_values : words);
  }

  // Another name from a file of the catalog that defines this one.
  std::string sibling(std::string_view name) {
    static const std::vector<Words> files = [] {
      std::vector<Words> names;
      for (const CatalogFile& file : embedded_catalog()) names.push_back(defined_names(file.text));
      return names;
    }();
    const std::size_t first = random_();
    for (std::size_t i = 0; i < files.size(); ++i) {
      const Words& names = files[(first + i) % files.size()];
      if (std::ranges::find(names, name) != names.end()) return pick(names);
    }
    return std::string(name);
  }

  std::minstd_rand random_;
};

}  // namespace
}  // namespace tensorls

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  using namespace tensorls;
  Mutator mutator(seed);
  const std::string_view source = as_text(data, size);
  if (mutator.chance(5) || std::ranges::none_of(source, rules::is_name_part))
    return LLVMFuzzerMutate(data, size, max_size);
  const std::string changed = mutator.mutated(source).substr(0, max_size);
  std::ranges::copy(changed, data);
  return changed.size();
}
