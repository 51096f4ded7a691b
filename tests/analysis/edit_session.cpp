#include "tests/analysis/edit_session.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <sstream>

#include "analysis/interpreter/run.h"
#include "analysis/values/describe.h"

namespace tensorls {
namespace {

using Lines = std::vector<std::string>;

std::string text_of(ByteRange range) { return std::to_string(range.begin) + "-" + std::to_string(range.end); }

std::string text_of(const Location& location) {
  return location.file->path() + ":" + text_of(location.range) + " `" +
         std::string(location.file->source().slice(location.range)) + "`";
}

std::string text_of(const Diagnostic& diagnostic) {
  std::string text = text_of(diagnostic.location) + " " + diagnostic.message;
  for (const RelatedNote& note : diagnostic.related) text += "; " + text_of(note.location) + note.message;
  for (const Fix& fix : diagnostic.fixes) text += "; " + text_of(fix.range) + fix.replacement;
  return text;
}

std::string text_of(const ExpressionFact& fact) {
  std::string text = text_of(fact.range) + " " + fact.type;
  for (const std::string& instance : fact.instances) text += "; " + instance;
  for (const std::string& note : fact.notes) text += "; " + note;
  return text;
}

std::string text_of(const Binding& binding) {
  std::string text = text_of(binding.location);
  for (const TensorSummary& value : binding.values) text += "; " + value.text;
  return text;
}

template <typename Item>
void expect_same(const std::vector<Item>& items, const std::vector<Item>& fresh) {
  for (std::size_t index = 0; index < std::min(items.size(), fresh.size()); ++index)
    ASSERT_EQ(text_of(items[index]), text_of(fresh[index]));
  ASSERT_EQ(items.size(), fresh.size());
}

Lines lines_of(const std::string& text) {
  Lines lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::size_t below(std::mt19937& random, std::size_t limit) {
  return static_cast<std::size_t>(random() % limit);
}

// Changes a signature, a class statement or a global, or adds or removes one.
void edit_top_level(Lines& lines, std::mt19937& random) {
  static constexpr std::array<std::string_view, 8> kStatements{"import math",
                                                               "EXTRA = torch.ones(2, 3)",
                                                               "def extra(x): return x.T",
                                                               "class Extra(torch.nn.Module): pass",
                                                               "torch.set_default_dtype(torch.float64)",
                                                               "from math import *",
                                                               "len = abs",
                                                               "assert __doc__"};
  std::vector<Lines::iterator> heads;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (!line->empty() && (line->front() != ' ' || line->starts_with("    def "))) heads.push_back(line);
  }
  if (heads.empty()) return;
  const auto line = heads[below(random, heads.size())];
  const std::size_t digit = line->find_first_of("123456789");
  const std::size_t kind = below(random, 4);
  if (kind == 0) {
    lines.erase(line);
  } else if (kind != 1 && digit != std::string::npos) {
    (*line)[digit] = static_cast<char>('1' + below(random, 9));
  } else if (kind != 1 && line->find("def ") != std::string::npos && line->find(')') != std::string::npos) {
    line->insert(line->rfind(')'), kind == 2 ? ", extra=1" : ", needed");
  } else {
    lines.insert(line, std::string(kStatements[below(random, kStatements.size())]));
  }
}

void edit_any_line(Lines& lines, std::mt19937& random) {
  static constexpr std::array<std::string_view, 10> kStatements{
      "",
      "# a remark",
      "pass",
      "x = x[0]",
      "probe = torch.zeros(2, 3) @ torch.zeros(2, 3)",
      "probe = torch.ones(4, 5)  # (4, 6)",
      "self.scale = 2",
      "def inner(y): return y.T",
      "return None",
      "foo(a, "};
  auto line = lines.begin();
  // Most fall inside functions.
  for (int tries = 0; tries == 0 || (tries < 6 && !line->starts_with("    ")); ++tries)
    line = lines.begin() + static_cast<std::ptrdiff_t>(below(random, lines.size()));
  const std::string indent = line->substr(0, line->find_first_not_of(' '));
  const std::size_t digit = line->find_first_of("0123456789");
  switch (below(random, 7)) {
    case 0:
      line->append("  # a remark");
      break;
    case 1:
      if (digit != std::string::npos) (*line)[digit] = static_cast<char>('1' + below(random, 9));
      break;
    case 2:
      line->resize(below(random, line->size() + 1));
      break;
    case 3:
      lines.insert(line, std::string(*line));
      break;
    default:
      lines.insert(line, indent + std::string(kStatements[below(random, kStatements.size())]));
  }
}

std::string edited(const std::string& text, std::mt19937& random) {
  Lines lines = lines_of(text.empty() ? "\n" : text);
  (below(random, 2) == 0 ? edit_top_level : edit_any_line)(lines, random);
  std::string joined;
  for (const std::string& each : lines) joined += each + "\n";
  return joined;
}

}  // namespace

void EditSession::write(const std::string& path, std::string text) {
  files_->texts[path] = std::move(text);
  workspace_.file_changed(path);
}

std::shared_ptr<const FileReport> EditSession::analyze(const std::string& path) {
  std::shared_ptr<const FileReport> report;
  std::shared_ptr<const FileReport> fresh;
  std::shared_ptr<const FileReport> early;
  run_with_stack([&] {
    const auto file = parsers_.try_emplace(path, path).first->second.parse(text(path));
    early = workspace_.analyze_edited(file, {.extent = Extent::Importers});
    report = workspace_.analyze_edited(file);
    fresh = Workspace(files_, paths_).analyze(parse(path, text(path)), Detail::Expressions);
  });
  EXPECT_EQ(report->internal_errors, Lines{});
  EXPECT_EQ(report->steps, fresh->steps);
  expect_same(report->diagnostics, fresh->diagnostics);
  expect_same(report->bindings, fresh->bindings);
  expect_same(report->expressions, fresh->expressions);
  expect_same(early->diagnostics, fresh->diagnostics);
  for (const ExpressionFact& fact : early->expressions) {
    const auto same = std::ranges::find(fresh->expressions, fact.range, &ExpressionFact::range);
    EXPECT_EQ(text_of(fact), same != fresh->expressions.end() ? text_of(*same) : "nothing");
  }
  auto both = std::make_shared<FileReport>(*report);
  both->steps_run += early->steps_run;
  return both;
}

void EditSession::glance(const std::string& path, std::size_t which) {
  const auto describe = [](Run& run, const Place&, const Value& value, std::any& answer) {
    if (!answer.has_value()) answer = describe_type(run.world, value);
  };
  run_with_stack([&] {
    const auto file = parsers_.try_emplace(path, path).first->second.parse(text(path));
    std::stop_source cancelled;
    cancelled.request_stop();
    EXPECT_EQ(workspace_.analyze_edited(file, {cancelled.get_token()}), nullptr);
    if (which % 3 == 0) return;
    Workspace fresh(files_, paths_);
    const auto report = fresh.analyze(file, Detail::Expressions);
    expect_same(workspace_.analyze_edited(file, {.extent = Extent::Importers})->diagnostics,
                report->diagnostics);
    if (report->bindings.empty()) return;
    const auto inspect = [&](Workspace& workspace) {
      const std::any answer =
          workspace.inspect(file, report->bindings[which % report->bindings.size()].location.range, describe);
      return answer.has_value() ? std::any_cast<std::string>(answer) : "nothing";
    };
    EXPECT_EQ(inspect(workspace_), inspect(fresh));
  });
}

void edit_at_random(EditSession& session, const std::vector<std::string>& paths, unsigned seed, int count) {
  std::mt19937 random(seed);
  std::map<std::string, std::string> before_last_edit;
  for (const std::string& path : paths) session.analyze(path);
  for (int number = 0; number < count && !testing::Test::HasFailure(); ++number) {
    const std::string& path = paths[random() % paths.size()];
    SCOPED_TRACE(path + ", edit " + std::to_string(number) + " of seed " + std::to_string(seed));
    // Undoing keeps the file from decaying.
    const auto undone = before_last_edit.extract(path);
    if (!undone.empty() && random() % 2 == 0) {
      session.write(path, undone.mapped());
    } else {
      before_last_edit[path] = session.text(path);
      session.write(path, edited(session.text(path), random));
    }
    const std::string& shown = paths[random() % paths.size()];
    if (random() % 4 == 0) {
      session.glance(shown, random());
    } else {
      session.analyze(shown);
    }
  }
}

}  // namespace tensorls
