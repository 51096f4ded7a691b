#include "server/cli/options.h"

#include <CLI/CLI.hpp>
#include <map>

#include "server/cli/option_values.h"
#include "server/project/notebook.h"
#include "server/user_error.h"

namespace tensorls::server {
namespace {

template <typename Choice>
void add_choice(CLI::App& command, const std::string& flag, Choice& chosen,
                const std::map<std::string, Choice>& choices, const std::string& help) {
  const auto choose = [&chosen, choices](const std::string& name) { chosen = choices.at(name); };
  command.add_option_function<std::string>(flag, choose, help)->check(CLI::IsMember(choices));
}

void add_format(CLI::App& command, OutputFormat& format, std::map<std::string, OutputFormat> others) {
  others.emplace("full", OutputFormat::Full);
  others.emplace("text", OutputFormat::Full);
  add_choice(command, "--output-format", format, others,
             "How to print the result (default: full, also called text)");
}

// `take` is called for each value, and throws UserError to say what was expected instead.
CLI::Option* add_parsed(CLI::App& command, const std::string& flag, const std::string& form,
                        const std::string& help, const std::function<void(const std::string&)>& take) {
  const auto take_all = [flag, take](const CLI::results_t& values) {
    for (const std::string& value : values) {
      try {
        take(value);
      } catch (const UserError& error) {
        throw CLI::ValidationError(flag + " " + value, error.what());
      }
    }
    return true;
  };
  return command.add_option(flag, take_all, help)->type_name(form);
}

void add_color(CLI::App& command, ColorChoice& color) {
  add_choice(command, "--color", color,
             {{"auto", ColorChoice::Auto}, {"always", ColorChoice::Always}, {"never", ColorChoice::Never}},
             "When to use colour (default: auto, which honours NO_COLOR)");
}

void add_project_options(CLI::App& command, ProjectOptions& project) {
  command.add_option("--python", project.python, "The interpreter or environment whose packages are read")
      ->type_name("PATH");
  command
      .add_option("--catalog", project.catalogs, "A folder that describes more operations; may be repeated")
      ->allow_extra_args(false)
      ->check(CLI::ExistingDirectory);
}

void describe(CLI::App& command, CheckOptions& options) {
  command.add_option("paths", options.paths, "Files and folders (default: the current folder)")
      ->type_name("PATH");
  add_project_options(command, options.project);
  add_format(command, options.format,
             {{"concise", OutputFormat::Concise},
              {"json", OutputFormat::Json},
              {"github", OutputFormat::Github},
              {"sarif", OutputFormat::Sarif}});
  add_color(command, options.color);
  const auto choose_dialect = [&options](const std::string& name) {
    options.project.dialect = dialect_named(name);
  };
  command
      .add_option_function<std::string>("--dialect", choose_dialect,
                                        "Check as if this compiled the code: " + dialect_list())
      ->type_name("NAME");
  command.add_option("--threads", options.threads, "How many files to check at once (default: one per core)")
      ->check(CLI::Range(1, 1024));
  CLI::Option* fix =
      command.add_flag("--fix", options.fix, "Apply the fixes that are safe, then report the rest");
  command
      .add_flag("--unsafe-fixes", options.unsafe_fixes, "Also apply fixes that may change what the code does")
      ->needs(fix);
  command.add_flag("--watch", options.watch, "Check again whenever a file changes")->excludes(fix);
}

void add_file_options(CLI::App& command, auto& options) {
  command.add_option("file", options.path, "A Python file or notebook")->type_name("PATH")->required();
  add_project_options(command, options.project);
  add_format(command, options.format, {{"json", OutputFormat::Json}});
  add_color(command, options.color);
}

void describe(CLI::App& command, ShapesOptions& options) {
  add_file_options(command, options);
  command.add_flag("--trace", options.trace, "Follow the top level alone, into every file that it reaches");
}

void describe(CLI::App& command, SummaryOptions& options) {
  add_file_options(command, options);
  add_parsed(command, "--depth", "N", "How many levels of layers to show; 0 gives only the totals",
             [&](const std::string& text) { options.depth = parse_at_least(0, text); });
  command.add_option("--model", options.model, "Only the variable, class or function of this name")
      ->type_name("NAME");
}

void add_selection(CLI::App& command, EvalOptions& options) {
  add_parsed(command, "--lines", "A[-B]", "The lines to evaluate, counted from 1",
             [&](const std::string& text) { options.lines = parse_range(text); })
      ->required();
  add_parsed(command, "--cell", "N", "The notebook cell that holds the lines, counted from 1",
             [&](const std::string& text) { options.cell = parse_at_least(1, text); });
  add_parsed(command, "--columns", "A-B", "Evaluate one expression: its first and last character",
             [&](const std::string& text) { options.columns = parse_range(text); });
}

void add_worker_options(CLI::App& command, EvalOptions& options) {
  add_parsed(command, "--timeout", "SECONDS", "Stop the evaluation after this long",
             [&](const std::string& text) { options.timeout_seconds = parse_seconds(text); });
  add_parsed(command, "--memory-limit", "MiB", "Stop the evaluation when it uses more memory",
             [&](const std::string& text) { options.memory_limit_mebibytes = parse_at_least(1, text); });
  add_parsed(command, "--output-limit", "BYTES", "Keep this much of what the code prints",
             [&](const std::string& text) { options.output_limit_bytes = parse_at_least(0, text); });
  command.add_option("--device", options.device, "auto (the default), cpu, cuda, cuda:N or mps")
      ->type_name("DEVICE");
  command.add_option("--launcher", options.launcher, "Start Python through this command, such as `ssh host`")
      ->type_name("COMMAND");
}

void add_value_options(CLI::App& command, EvalOptions& options) {
  const auto add_named = [&](const char* flag, const char* form, const std::string& help, auto& values,
                             auto parse) {
    add_parsed(command, flag, form, help + "; may be repeated", [&values, parse](const std::string& text) {
      const auto [name, value] = parse_named(text);
      values[std::string(name)] = parse(value);
    })->take_all();
  };
  add_named("--size", "NAME=N", "A size of the invented inputs", options.sizes,
            [](std::string_view text) { return parse_at_least(0, text); });
  add_named("--input", "NAME=EXPR", "A Python expression for an input", options.inputs,
            [](std::string_view text) { return text; });
  add_named("--slice", "NAME=I,J", "The indices of the slice that is drawn for a value", options.slices,
            parse_indices);
}

void describe(CLI::App& command, EvalOptions& options) {
  add_file_options(command, options);
  command.get_option("--python")->description("The interpreter or environment that runs the code");
  add_selection(command, options);
  add_worker_options(command, options);
  add_value_options(command, options);
}

void validate(const auto& /*options*/) {}

void validate(const EvalOptions& options) {
  if (options.lines.first > options.lines.last) throw UserError("--lines ends before it starts");
  if (options.columns && options.lines.first == options.lines.last &&
      options.columns->first > options.columns->last) {
    throw UserError("--columns ends before it starts");
  }
  if (is_notebook_path(options.path) != options.cell.has_value()) {
    throw UserError(options.cell ? "--cell is only for notebooks" : "a notebook needs --cell");
  }
}

void describe(CLI::App& command, RuleOptions& options) {
  command.add_option("code", options.code, "The rule to explain (default: list them all)");
  add_format(command, options.format, {{"markdown", OutputFormat::Markdown}});
}

void describe(CLI::App& command, ServerOptions& options) {
  add_project_options(command, options.project);
  CLI::Option* standard =
      command.add_flag("--stdio")->description("Use standard input and output (the default)");
  CLI::Option* port = command.add_option("--socket,--port", options.transport.port,
                                         "Connect to the editor on this local port");
  command.add_option("--pipe", options.transport.pipe, "Connect to the editor on this named socket")
      ->type_name("PATH")
      ->excludes(standard, port->excludes(standard));
  command.add_option("--clientProcessId", options.client_process_id, "Exit when this process ends");
  command.add_option("--log-file", options.log_file, "Log here instead of to standard error")
      ->type_name("PATH");
  command.add_option("--log-level", options.log_level, "The least that is logged (default: info)")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}));
}

template <typename Options>
void add_command(CLI::App& app, const std::string& name, const std::string& help, Command& chosen) {
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand(name, help);
  describe(command, *options);
  command.callback([options, &chosen] {
    validate(*options);
    chosen = *options;
  });
}

}  // namespace

Command parse_command_line(int argument_count, const char* const* arguments) {
  CLI::App app("Shows the shapes of tensors in Python code, and their faults, without running it.",
               "tensorls");
  app.set_version_flag("--version", "tensorls " TENSORLS_VERSION);
  app.require_subcommand(0, 1);
  Command chosen;
  add_command<CheckOptions>(app, "check", "Report the faults in files and folders", chosen);
  add_command<ShapesOptions>(app, "shapes", "Print a file with the shapes of its tensors", chosen);
  add_command<SummaryOptions>(app, "summary", "Print each model's layers, shapes and parameter counts",
                              chosen);
  add_command<EvalOptions>(app, "eval", "Run some lines of a file, and describe their values", chosen);
  add_command<RuleOptions>(app, "rule", "List the rules, or explain one", chosen);
  add_command<ServerOptions>(app, "server", "Speak the Language Server Protocol", chosen);
  try {
    app.parse(argument_count, arguments);
  } catch (const CLI::CallForHelp&) {
    return Information{app.help()};
  } catch (const CLI::CallForVersion& version) {
    return Information{std::string(version.what()) + "\n"};
  } catch (const CLI::ParseError& error) {
    throw UserError(std::string(error.what()) + " (see --help)");
  }
  if (app.get_subcommands().empty()) throw UserError("a command is needed, such as `check` (see --help)");
  return chosen;
}

}  // namespace tensorls::server
