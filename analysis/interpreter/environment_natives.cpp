// What the catalog may learn of the installed packages, all of it from files.

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <set>
#include <utility>

#include "analysis/diagnostics/spelling.h"
#include "analysis/interpreter/faults.h"
#include "analysis/interpreter/imports.h"
#include "analysis/interpreter/natives.h"
#include "analysis/interpreter/reading.h"
#include "analysis/modules/module_loader.h"
#include "analysis/modules/text_search.h"
#include "grammar/characters.h"

namespace tensorls {
namespace {

std::string normalised(std::string_view package) {
  std::string name(package);
  std::ranges::transform(name, name.begin(), [](unsigned char letter) {
    return letter == '-' || letter == '.' ? '_' : static_cast<char>(std::tolower(letter));
  });
  return name;
}

std::uint64_t letters_of(std::string_view word) {
  std::uint64_t letters = 0;
  for (const char letter : word) letters |= std::uint64_t{1} << (static_cast<unsigned char>(letter) % 64);
  return letters;
}

std::set<std::string_view> words_near(std::string_view text, std::string_view name) {
  constexpr std::size_t kMostEdits = 3;  // Each adds at most one letter and removes one.
  const std::uint64_t letters = letters_of(name);
  std::set<std::string_view> words;
  for (std::uint32_t end = 0; end < text.size();) {
    const std::uint32_t begin = grammar::kNameCharacters.find(text, end);
    end = grammar::kNameCharacters.skip(text, begin);
    const std::string_view word = text.substr(begin, end - begin);
    if (word.size() + kMostEdits < name.size() || word.size() > name.size() + kMostEdits) continue;
    const std::uint64_t others = letters_of(word);
    const int changed = std::max(std::popcount(letters & ~others), std::popcount(others & ~letters));
    if (std::cmp_greater(changed, kMostEdits) || words.contains(word)) continue;
    if (!nearest_name(name, {&word, 1}).empty()) words.insert(word);
  }
  return words;
}

Value installed(Run& run, const Arguments& arguments) {
  if (!arguments[0].is(Kind::Str)) return undecided(run.world);
  const std::string_view name = arguments[0].text().substr(0, arguments[0].text().find('.'));
  Libraries& libraries = run.session.loader.libraries();
  const auto has_it = [&](const std::string& root) {
    return libraries.finder.locate(root, name).has_value();
  };
  return Value::boolean(is_standard_library(name) || std::ranges::any_of(libraries.paths.libraries, has_it));
}

Value version(Run& run, const Arguments& arguments) {
  if (!arguments[0].is(Kind::Str)) return unknown(run.world);
  Libraries& libraries = run.session.loader.libraries();
  const std::string wanted = normalised(arguments[0].text());
  for (const std::string& root : libraries.paths.libraries) {
    const auto listing = libraries.finder.list(root);
    for (const FolderEntry& entry : *listing) {
      const std::string_view name = entry.name;
      if (!name.ends_with(".dist-info") && !name.ends_with(".egg-info")) continue;
      const std::string_view stem = name.substr(0, name.rfind('.'));
      const std::size_t dash = stem.find('-');
      if (dash == std::string_view::npos || normalised(stem.substr(0, dash)) != wanted) continue;
      const std::string_view rest = stem.substr(dash + 1);
      return Value::string(Name(rest.substr(0, rest.find('-'))));
    }
  }
  return Value::none();
}

using Words = SourceFinder::Words;

std::optional<Words> ask_installed(Run& run, Name file, const std::string& question,
                                   const std::function<Words(std::string_view)>& search) {
  Libraries& libraries = run.session.loader.libraries();
  for (const std::string& root : libraries.paths.libraries) {
    if (auto answer = libraries.finder.ask(root + "/" + file.str(), question, search)) return answer;
  }
  return std::nullopt;
}

Value source_defines(Run& run, const Arguments& arguments) {
  if (!arguments[0].is(Kind::Str) || !arguments[2].is(Kind::Str)) return Value::none();
  const std::string owner(arguments[1].is(Kind::Str) ? arguments[1].text() : "");
  const std::string name(arguments[2].text());
  const auto found =
      ask_installed(run, arguments[0].name(), "defines " + owner + "." + name, [&](std::string_view text) {
        return defines_word(owner.empty() ? text : class_text(text, owner), name) ? Words{name} : Words{};
      });
  return found ? Value::boolean(!found->empty()) : Value::none();
}

// The words of an installed file that a name may be a slip for, or the name alone if it is among them.
Value source_words_near(Run& run, const Arguments& arguments) {
  if (!arguments[0].is(Kind::Str) || !arguments[1].is(Kind::Str)) return Value::none();
  const std::string name(arguments[1].text());
  const auto found = ask_installed(run, arguments[0].name(), "near " + name, [&](std::string_view text) {
    if (has_word(text, name)) return Words{name};
    const std::set<std::string_view> words = words_near(text, name);
    return Words(words.begin(), words.end());
  });
  if (!found) return Value::none();
  std::vector<Value> near;
  for (const std::string& word : *found) near.push_back(Value::string(Name(word)));
  return tuple(run.world, near);
}

Value original(Run& run, const Arguments& arguments) {
  const Module* module = run.frame->module->patched;
  return module != nullptr ? imported_global(run.session, *module, arguments[0].name(), Lookup::Unpatched)
                           : Value{};
}

Value import_native(Run& run, const Arguments& arguments) {
  if (!arguments[0].is(Kind::Str)) return derived(run.world, arguments[0]);
  const Frame* caller = calling_frame(run);
  const Module* importer = caller != nullptr ? caller->module : nullptr;
  if (caller != nullptr && arguments[0].name() == "__main__"_name)
    return importer->is_main ? Value::of(caller->globals) : Value{};
  const Module* module = run.session.loader.resolve(importer, 0, arguments[0].text());
  return module != nullptr ? Value::of(module->object)
                           : unknown(run.world, Reason::Unresolved, arguments[0].name());
}

// A registry's entry, found by the name of its definition among the files of a package.
Value find_definition(Run& run, const Arguments& arguments) {
  if (!has_layout(arguments[0], Layout::Module) || !arguments[1].is(Kind::Str)) return unknown(run.world);
  ModuleLoader& loader = run.session.loader;
  const Module& package = *arguments[0].object->module;
  read_whole_files(run, package);
  const std::string_view name = arguments[1].text();
  std::vector<std::string> stems;
  const auto listing = loader.libraries().finder.list(package.folder);
  for (const FolderEntry& entry : *listing) {
    if (entry.name.ends_with(".py")) stems.push_back(entry.name.substr(0, entry.name.size() - 3));
  }
  std::ranges::stable_partition(stems,
                                [&](const std::string& stem) { return name.starts_with(stem.substr(0, 3)); });
  const std::string heading = "\ndef " + std::string(name) + "(";
  for (const std::string& stem : stems) {
    const Module* module = loader.submodule(package, stem);
    if (module != nullptr && loader.mentions(*module, heading))
      return imported_global(run.session, *module, arguments[1].name(), Lookup::Global);
  }
  return Value::none();
}

// The parameters of the nearest function outside the catalog, as pairs of a name and its value now.
Value caller_parameters(Run& run, const Arguments& /*arguments*/) {
  const Frame* caller = calling_frame(run);
  if (caller == nullptr || caller->function == nullptr) return {};
  std::vector<Value> pairs;
  for (const Node& parameter : caller->function->function_info->parameters()) {
    const Value value = run.world.heap.get(caller->scope, parameter.name);
    if (!value.present()) continue;
    const bool is_keywords = parameter.parameter_kind() == ParameterKind::Keywords;
    pairs.push_back(tuple(run.world, {Value::string(is_keywords ? "**"_name : parameter.name), value}));
  }
  return tuple(run.world, pairs);
}

constexpr auto kNatives = std::to_array<Native>({
    {"caller_parameters", caller_parameters},
    {"installed", installed, 1},
    {"version", version, 1},
    {"source_defines", source_defines, 3},
    {"source_words_near", source_words_near, 2},
    {"original", original, 1},
    {"import_module", import_native, 1},
    {"find_definition", find_definition, 2},
});

}  // namespace

NativeTable environment_natives() { return kNatives; }

}  // namespace tensorls
