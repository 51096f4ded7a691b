#include <algorithm>
#include <map>
#include <set>

#include "server/cli/check.h"
#include "server/cli/fix_safety.h"
#include "server/cli/terminal.h"
#include "server/project/saved_edits.h"
#include "server/system/disk.h"
#include "server/system/process.h"
#include "server/text.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

// A fault hides those that depend on its result, so a fix can bring more to light.
constexpr int kMostPasses = 100;

struct FileFixes {
  std::shared_ptr<const SyntaxTree> file;
  std::map<ByteRange, Fix> fixes;

  std::vector<Fix> without_overlaps() const {
    std::vector<Fix> kept;
    for (const auto& [range, fix] : fixes) {
      if (kept.empty() || kept.back().range.end < range.begin) kept.push_back(fix);
    }
    return kept;
  }
};

class Fixer {
 public:
  Fixer(const std::vector<std::string>& files, Projects& projects, bool unsafe_too)
      : projects_(projects), unsafe_too_(unsafe_too) {
    for (const std::string& file : files) names_[real_path(file)].push_back(file);
  }

  // Whether any file changed.
  bool apply(const BatchResult& result) {
    const std::size_t count_before = fix_count_;
    for (const auto& [target, planned] : plan(result)) {
      const std::vector<Fix> fixes = planned.without_overlaps();
      try {
        save_with_fixes(*planned.file, fixes);
        fix_count_ += fixes.size();
        fixed_.insert(target);
        announce_change(target, projects_);
        for (const std::string& name : names_.at(target)) announce_change(name, projects_);
      } catch (const UserError& error) {
        write_error_line(
            printable("cannot fix " + result.places.short_path(planned.file->path()) + ": " + error.what()));
        names_.erase(target);
      }
    }
    return fix_count_ > count_before;
  }

  std::string summary(const BatchResult& remaining) const {
    std::string text = "fixed " + counted(fix_count_, "fault") + " in " + counted(fixed_.size(), "file");
    const auto held_back = std::ranges::count_if(remaining.diagnostics, [&](const Diagnostic& diagnostic) {
      return can_fix(diagnostic) && !is_wanted(diagnostic);
    });
    return held_back == 0 ? text : text + "; --unsafe-fixes would try " + std::to_string(held_back) + " more";
  }

 private:
  bool can_fix(const Diagnostic& diagnostic) const {
    return !diagnostic.fixes.empty() && names_.contains(real_path(diagnostic.location.file->path()));
  }

  bool is_wanted(const Diagnostic& diagnostic) const { return unsafe_too_ || has_safe_fix(diagnostic); }

  // By real path, so that a file with several names is written once.
  std::map<std::string, FileFixes> plan(const BatchResult& result) const {
    std::map<std::string, FileFixes> planned;
    for (const Diagnostic& diagnostic : result.diagnostics) {
      if (!can_fix(diagnostic) || !is_wanted(diagnostic)) continue;
      FileFixes& file = planned[real_path(diagnostic.location.file->path())];
      if (!file.file) file.file = diagnostic.location.file;
      if (file.file->source().text() != diagnostic.location.file->source().text()) continue;
      file.fixes.emplace(diagnostic.fixes.front().range, diagnostic.fixes.front());
    }
    return planned;
  }

  Projects& projects_;
  bool unsafe_too_;
  std::map<std::string, std::vector<std::string>> names_;  // Of the files that may be written, by real path.
  std::set<std::string> fixed_;
  std::size_t fix_count_ = 0;
};

}  // namespace

BatchResult check_and_fix(const std::vector<std::string>& files, Projects& projects,
                          const CheckOptions& options) {
  Fixer fixer(files, projects, options.unsafe_fixes);
  BatchResult result = check_files(files, projects, options);
  for (int pass = 0; pass < kMostPasses && fixer.apply(result); ++pass) {
    result = check_files(files, projects, options);
  }
  write_error_line(fixer.summary(result));
  return result;
}

}  // namespace tensorls::server
