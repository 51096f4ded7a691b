#include "server/lsp/hover.h"

#include <nlohmann/json.hpp>

#include "analysis/queries/hover_details.h"
#include "server/lsp/documentation_text.h"
#include "server/lsp/markdown.h"
#include "server/lsp/protocol_json.h"
#include "server/text.h"

namespace tensorls::server {
namespace {

constexpr std::size_t kLongestQuotedLine = 100;

std::string joined(const std::vector<std::string>& texts, std::string_view separator) {
  std::string all;
  for (const std::string& text : texts) all.append(all.empty() ? "" : separator).append(text);
  return all;
}

class HoverText {
 public:
  explicit HoverText(bool markdown) : markdown_(markdown) {}

  void add_code(const std::vector<std::string>& lines, const std::string& heading = "") {
    if (!lines.empty())
      add(heading + (markdown_ ? markdown_code_block(joined(lines, "\n")) : joined(lines, "\n")));
  }
  void add_note(const std::string& note) { add(markdown_ ? markdown_text(note) : note); }
  void add_documentation(const queries::Documentation& blocks) {
    if (!blocks.empty()) add((markdown_ ? "---\n\n" : "") + documentation_text(blocks, markdown_));
  }
  Json at(const lsp::Range& range) const { return lsp::Hover{range, text_, markdown_}; }

 private:
  void add(const std::string& part) {
    if (!part.empty()) text_.append(text_.empty() ? "" : "\n\n").append(part);
  }

  bool markdown_;
  std::string text_;
};

std::string origin_note(const RequestSnapshot& snapshot, const queries::SizeOrigin& origin) {
  const SourceText& source = origin.location.file->source();
  const std::uint32_t line = source.position(origin.location.range.begin, ColumnUnit::Utf8).line;
  const std::string code(trim_spaces(source.slice(source.line_range(line))));
  const bool is_quotable = code.size() <= kLongestQuotedLine && code.find('`') == std::string::npos;
  return "`" + origin.size + "` comes from " + snapshot.label(origin.location) +
         (is_quotable ? ": `" + code + "`" : ".");
}

HoverText hover_text(const ExpressionFact& fact, const queries::HoverDetails& details,
                     const std::vector<std::string>& notes, bool markdown) {
  HoverText text(markdown);
  std::vector<std::string> heading = details.signatures.empty() ? std::vector{fact.type} : details.signatures;
  heading.insert(heading.end(), details.flows.begin(), details.flows.end());
  text.add_code(heading);
  for (const std::string& note : notes) text.add_note(note);
  if (!details.parameter_counts.empty())
    text.add_note("Parameters: " + joined(details.parameter_counts, " or "));
  text.add_code(fact.instances, "In each call:\n");
  for (const std::string& note : fact.notes) {
    // The catalog's signature of a member gives way to the installed one.
    const bool is_replaced =
        !details.signatures.empty() && (note.starts_with("method ") || note.starts_with("static method "));
    text.add_note(is_replaced ? note.substr(0, note.find('(')) : note);
  }
  text.add_documentation(details.documentation);
  return text;
}

void answer(Context& context, BackgroundAnswers& background, const OpenDocument& open, const Cell& cell,
            Position position, Ticket ticket) {
  const FileReport& report = *open.report;
  const ExpressionFact* fact = report.expression_at(cell.offset(position, context.client.unit));
  if (fact == nullptr) return context.rpc.reply(ticket, nullptr);
  const std::string observation = context.observation(open, *fact);
  const bool is_limited = context.settings.hover_tensors_only;
  if (is_limited && !fact->concerns_tensors && observation.empty() &&
      !queries::is_constant_size(report, *fact))
    return context.rpc.reply(ticket, nullptr);
  const lsp::Range range = cell.range(fact->range, context.client.unit);
  const bool markdown = context.client.markdown_hovers;
  if (!queries::has_details(report, *fact))
    return context.rpc.reply(ticket, hover_text(*fact, {}, {observation}, markdown).at(range));
  background.start(open, ticket, [=](const RequestSnapshot& snapshot) {
    queries::Inquiry inquiry(snapshot.project->workspace(), snapshot.file(), snapshot.cancel);
    queries::HoverDetails details = queries::details_of(inquiry, *snapshot.report, *fact);
    // Whoever limits hovers has another server for documentation.
    if (is_limited) details.documentation.clear();
    std::vector<std::string> notes{observation};
    for (const queries::SizeOrigin& origin : details.origins) notes.push_back(origin_note(snapshot, origin));
    return [text = hover_text(*fact, details, notes, markdown), range] { return text.at(range); };
  });
}

}  // namespace

void answer_hover(Context& context, BackgroundAnswers& background, const Json& params, Ticket ticket) {
  const Position position = lsp::read_position(params.at("position"));
  const auto is_ready = [&context, position](const FileReport& report, const Cell& cell) {
    const ExpressionFact* fact = report.expression_at(cell.offset(position, context.client.unit));
    return fact != nullptr && !queries::has_details(report, *fact);
  };
  const auto reply = [&context, &background, position, ticket](const OpenDocument& open, const Cell& cell) {
    answer(context, background, open, cell, position, ticket);
  };
  context.ask({.uri = lsp::read_uri(params.at("textDocument")), .answer = reply, .is_ready = is_ready},
              ticket);
}

}  // namespace tensorls::server
