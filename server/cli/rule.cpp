#include <algorithm>

#include "server/cli/commands.h"
#include "server/system/process.h"
#include "server/text.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

std::vector<const Rule*> rules_by_code() {
  std::vector<const Rule*> rules;
  for (const Rule& rule : all_rules()) rules.push_back(&rule);
  std::ranges::sort(rules, {}, &Rule::code);
  return rules;
}

std::string paragraph(std::string_view text) { return std::string(trim_spaces(text)) + "\n"; }

std::string padded(std::string_view text, std::size_t width) {
  return std::string(text) + std::string(width + 2 - text.size(), ' ');
}

std::string rule_list() {
  std::size_t code_width = 0;
  for (const Rule& rule : all_rules()) code_width = std::max(code_width, rule.code.size());
  std::string text;
  for (const Rule* rule : rules_by_code()) {
    text += padded(rule->code, code_width);
    text += padded(severity_name(rule->severity), severity_name(Severity::Information).size());
    text += paragraph(rule->summary);
  }
  return text;
}

std::string explanation(const Rule& rule, OutputFormat format) {
  const bool markdown = format == OutputFormat::Markdown;
  std::string text = (markdown ? "## " : "") + std::string(rule.code) + "\n\n" + paragraph(rule.summary);
  text += "\nDefault severity: " + std::string(severity_name(rule.severity)) + ".\n\n" +
          paragraph(rule.explanation);
  if (rule.example.empty()) return text;
  return text + (markdown ? "\n```python\n" : "\nExample:\n\n") + paragraph(rule.example) +
         (markdown ? "```\n" : "");
}

std::string rule_reference() {
  std::string table = "| Rule | Severity | Summary |\n|---|---|---|\n";
  std::string sections;
  for (const Rule* rule : rules_by_code()) {
    table.append("| [").append(rule->code).append("](#").append(rule->code).append(") | ");
    table.append(severity_name(rule->severity))
        .append(" | ")
        .append(trim_spaces(rule->summary))
        .append(" |\n");
    sections += "\n" + explanation(*rule, OutputFormat::Markdown);
  }
  return "# Rules\n\nThis page is the output of `tensorls rule --output-format markdown`.\n"
         "[Configuration](configuration.md) shows how to change a severity or ignore a line.\n\n" +
         table + sections;
}

}  // namespace

int run_command(const RuleOptions& options) {
  if (options.code) {
    const Rule* rule = find_rule(*options.code);
    if (rule == nullptr) throw UserError(unknown_rule_message(*options.code));
    write_output(explanation(*rule, options.format));
  } else {
    write_output(options.format == OutputFormat::Markdown ? rule_reference() : rule_list());
  }
  return kExitClean;
}

}  // namespace tensorls::server
