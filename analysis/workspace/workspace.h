#pragma once

#include <any>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/queries/file_report.h"
#include "analysis/workspace/file_system.h"
#include "grammar/syntax_tree.h"

namespace tensorls {

struct SearchPaths {
  std::vector<std::string> project;    // The user's own code: roots, `src/`, editable installs.
  std::vector<std::string> libraries;  // site-packages.
  std::vector<std::string> catalogs;   // Catalog folders, which come before the built-in catalog.
};

enum class Detail : std::uint8_t {
  Diagnostics,  // For `check`.
  Bindings,     // Also the tensors that assignments bind to names.
  Expressions,  // Also the type of every expression, for hovers.
  Trace,        // The top level alone, with the bindings of every file that it reaches.
};

struct AnalysisOptions {
  std::stop_token cancel;
  std::string_view
      dialect;  // One of kDialectNames: the file is also checked as if that compiler were given it.
  Extent extent = Extent::Everything;  // The report may go further.
};

class ModuleLoader;
class Run;
struct Place;
class Value;

// Looks at each value of an expression while a run is there, and may add to that entry point's answer.
using Inspector = std::function<void(Run&, const Place&, const Value&, std::any& answer)>;

// One environment and one project. Every method may be called from any thread.
class Workspace {
 public:
  // What a thread that calls analyze() needs.
  static constexpr std::size_t kStackBytes = std::size_t{64} << 20;

  Workspace(std::shared_ptr<const FileSystem> files, SearchPaths paths);
  ~Workspace();

  // Nothing when cancelled. Imports see the file's own folder too, as Python's do. With one of
  // kDialectNames, the file is also checked as if that compiler were given it.
  std::shared_ptr<const FileReport> analyze(const std::shared_ptr<const SyntaxTree>& file, Detail detail,
                                            const std::stop_token& cancel = {},
                                            std::string_view dialect = {});

  // Gives what analyze() with Detail::Expressions would, but repeats only the runs that read what has changed
  // since the last call for this path.
  std::shared_ptr<const FileReport> analyze_edited(const std::shared_ptr<const SyntaxTree>& file,
                                                   const AnalysisOptions& options = {});
  // Evaluates the imports that the file needs, starting with those that an analysis on another thread needs
  // last.
  void read_ahead(const std::shared_ptr<const SyntaxTree>& file, const std::stop_token& cancel);
  void forget(const std::string& path);  // What analyze_edited() and inspect() have kept.

  // The inspector's first answer for the expression with exactly this range, in the order in which entry
  // points supply hovers. Empty if none reaches it.
  std::any inspect(const std::shared_ptr<const SyntaxTree>& file, ByteRange range, const Inspector& inspector,
                   const std::stop_token& cancel = {});

  // The present version of the project's modules, for those who make runs of their own.
  std::shared_ptr<ModuleLoader> project();

  // Call once the file system shows the file's new text, or that it was created or deleted.
  // Returns whether reports of other files may be outdated.
  bool file_changed(const std::string& path);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tensorls
